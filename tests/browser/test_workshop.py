"""A presenter and their attendees, each in a browser profile of their own."""

import csv
import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.room import (
    PHONE,
    PROJECTOR,
    TOWARDS_THE_BEST,
    TOWARDS_THE_TRAP,
    Attendee,
    Presenter,
)
from tests.serving import Server

INKED = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, n) => n % 4 === 3 && value > 0).length / (data.length / 4);
}"""


def forgive(complaints, *failures):
    """The browser logs each request that fails, even one that the page expects to."""
    complaints[:] = [line for line in complaints if not any(each in line for each in failures)]


def test_a_whole_workshop_across_a_restart(new_page, admit, complaints):
    with Server() as server:
        presenter = Presenter(new_page()).open_room(server.url)
        screen = presenter.page
        otter, heron = admit(presenter, "Otter"), admit(presenter, "<b>Heron</b>")
        lynx = Attendee(new_page(**PHONE)).join(
            f"{server.url}/join", "Lynx", presenter.code.lower()
        )
        phones = [otter, heron, lynx.expect_name("Lynx")]
        expect(screen.locator(".arrivals li")).to_have_text(["Lynx", "<b>Heron</b>", "Otter"])

        presenter.show("Lab")
        presenter.open_preset("no_minimum").button("Send to the room").click()
        for phone in phones:
            phone.expect_status("no_minimum")

        presenter.open_preset("first_trap").begin_drop()
        otter.pick(*TOWARDS_THE_BEST)
        heron.pick(*TOWARDS_THE_TRAP)
        expect(screen.locator(".map-tag.pick")).to_have_text(["Otter", "<b>Heron</b>"])

        server.kill()
        for each in [presenter, *phones]:
            expect(each.page.get_by_text("Reconnecting")).to_be_visible()
        lynx.tap_map(*TOWARDS_THE_TRAP)
        expect(lynx.page.get_by_text("cannot be reached")).to_be_visible()
        server.start()
        otter.page.reload()
        for phone in phones:
            expect(phone.verdict).to_contain_text("Your ball is ready")
            expect(phone.page.locator("[data-fate]")).to_have_count(0)
        expect(screen.locator(".picked")).to_have_text("3 of 3 ready")

        presenter.button("Release the balls").click()
        expect(presenter.tally("global_minimum")).to_have_text("1")
        expect(presenter.tally("local_minimum")).to_have_text("2")
        expect(screen.locator(".room-basins.shown")).to_be_visible()
        expect(otter.verdict).to_contain_text("You found the best minimum")
        for phone in [heron, lynx]:
            expect(phone.verdict).to_contain_text("You are trapped")

        presenter.ask("Will momentum free everyone?", "Yes", "Only some", answer="b")
        otter.vote("Yes")
        heron.vote("Only some")
        lynx.vote("Only some")
        expect(screen.get_by_text("3 of 3 voted")).to_be_visible()
        expect(screen.locator(".option.right")).to_have_count(0)
        presenter.button("Reveal").click()
        expect(screen.locator(".option.right")).to_contain_text("67%")
        expect(otter.page.get_by_text("Not this time")).to_be_visible()
        expect(lynx.page.get_by_text("You were right")).to_be_visible()

        presenter.button("Challenge").click()
        otter.button("Run it").tap()
        expect(otter.verdict).to_contain_text("Trapped")
        steps = {"<b>Heron</b>": heron.race("momentum"), "Lynx": lynx.race("nesterov")}
        order = sorted(steps, key=steps.get)
        expect(screen.locator(".leaderboard bdi")).to_have_text(order)
        expect(screen.locator(".leaderboard td:last-child")).to_have_text(
            [str(steps[name]) for name in order]
        )
        presenter.button("End, and show the settings").click()
        expect(otter.page.locator(".leaderboard")).to_contain_text("Nesterov")

        presenter.manage()
        with screen.expect_download() as download:
            presenter.button("Download the results (CSV)").click()
        rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
        assert [row["activity"] for row in rows] == ["drop"] * 3 + ["poll"] * 3 + ["challenge"] * 3
        assert [row["best_optimizer"] for row in rows[-3:]] == ["", "momentum", "nesterov"]
        for each in [presenter, *phones]:
            each.page.close()
    forgive(complaints, "net::ERR_")


def test_an_attendee_explores_and_catches_up_and_loses_nothing(presenter, admit):
    phone = admit(presenter, "Otter")
    phone.button("Explore").tap()
    phone.field("Optimiser").select_option("adam")
    phone.type("Steps", "321")

    presenter.show("Lab")
    presenter.open_preset("no_minimum").button("Send to the room").click()
    expect(phone.page.get_by_text("The presenter has moved on")).to_be_visible()
    phone.page.reload()
    expect(phone.field("Steps")).to_have_value("321")

    phone.button("Catch up").tap()
    phone.expect_status("no_minimum")
    phone.page.touchscreen.tap(*phone.settle().spot(0.3, 0.3))
    expect(phone.page.get_by_text("Exploring")).to_be_visible()
    phone.field("My work").select_option(index=2)
    expect(phone.field("Optimiser")).to_have_value("adam")
    expect(phone.field("Steps")).to_have_value("321")


def test_work_on_other_rows_and_on_a_reopened_draft_is_kept_apart(presenter, admit):
    phone = admit(presenter, "Otter")
    phone.button("Explore").tap()
    phone.type("Learning rate", "2.5")
    phone.open_preset("tanh_trap").type("Learning rate", "0.33")
    phone.open_preset("egg_crate")
    drafts = phone.field("My work").locator("option:not([hidden])")
    expect(drafts).to_contain_text(["Egg crate", "0.33", "2.5"])
    phone.field("My work").select_option(index=3)
    phone.type("Learning rate", "0.7")
    expect(drafts).to_contain_text(["0.7", "Egg crate", "0.33", "2.5"])
    phone.page.reload()
    expect(phone.field("Learning rate")).to_have_value("0.7")


def test_the_presenter_loses_neither_picks_nor_unsent_work(presenter, admit):
    phone = admit(presenter, "Otter")
    presenter.begin_drop()
    phone.pick(*TOWARDS_THE_TRAP)
    presenter.show("Invite")
    presenter.begin_drop()
    expect(presenter.page.locator(".picked")).to_have_text("1 of 1 ready")

    presenter.show("Lab")
    presenter.open_preset("egg_crate").type("Steps", "432")
    presenter.settle().page.reload()
    expect(presenter.field("Steps")).to_have_value("432")


def test_a_phone_sees_itself_overtaken(presenter, admit):
    otter, heron = admit(presenter, "Otter"), admit(presenter, "Heron")
    presenter.button("Challenge").click()
    assert otter.race("momentum") > heron.race("nesterov")
    expect(otter.page.locator(".leaderboard bdi")).to_have_text(["Heron", "Otter"])


def test_an_early_answer_is_a_vote_and_going_on_shows_the_votes(presenter, admit):
    phone = admit(presenter, "Otter")
    presenter.open_lesson("A saturating neuron")
    phone.page.get_by_role("button", name="It never settles").tap()
    presenter.button("Ask the room").click()
    expect(presenter.page.get_by_text("1 of 1 voted")).to_be_visible()
    presenter.button("Find out").click()
    expect(phone.page.get_by_text("Not this time")).to_be_visible()
    presenter.button("Find out").click()
    phone.expect_status("local_minimum")


def test_a_second_drop_can_set_off_from_the_same_start(presenter, admit):
    phone = admit(presenter, "Otter")
    presenter.begin_drop()
    phone.pick(*TOWARDS_THE_TRAP)
    ready = phone.verdict.inner_text()
    presenter.button("Release the balls").click()
    presenter.button("Again, with momentum").click()
    expect(presenter.page.locator("hgroup")).to_contain_text("Momentum")
    phone.button("Same start as last time").tap()
    expect(phone.verdict).to_have_text(ready)
    expect(presenter.page.locator(".picked")).to_have_text("1 of 1 ready")
    presenter.button("Challenge").click()
    presenter.button("End it, and go on").click()
    expect(phone.field("Optimiser")).to_have_value("descent")


def test_a_phone_that_was_offline_catches_up(presenter, admit, complaints):
    phone = admit(presenter, "Otter").settle()
    phone.page.context.set_offline(True)
    expect(phone.page.get_by_text("Reconnecting")).to_be_visible()
    presenter.begin_drop()
    with phone.page.expect_request(re.compile(r"/events\?quiet=true")) as resumed:
        phone.page.context.set_offline(False)
    assert int(resumed.value.headers["last-event-id"]) > 0
    phone.pick(*TOWARDS_THE_BEST)
    forgive(complaints, "net::ERR_")


def test_a_silent_stream_is_replaced(presenter, new_page):
    page = new_page(**PHONE)
    page.clock.install()
    Attendee(page).join(presenter.invitation, "Otter").expect_name("Otter")
    with page.expect_request(re.compile("/events")):
        page.clock.fast_forward("00:40")
    presenter.begin_drop()
    expect(page.get_by_role("heading", name="Drop your ball")).to_be_visible()


def test_a_lesson_goes_to_the_phones_and_a_prediction_becomes_a_poll(presenter, admit):
    phone = admit(presenter, "Otter")
    presenter.open_lesson("A saturating neuron")
    expect(phone.page.locator(".lesson-card h2")).to_have_text("A trend and an outlier")
    expect(phone.page.locator(".verdict")).to_be_hidden()

    presenter.button("Ask the room").click()
    expect(phone.page.locator(".poll-card h2")).to_have_text("Where does descent end?")
    phone.vote("At a worse fit")
    presenter.page.reload()
    presenter.button("Reveal").click()
    expect(phone.page.get_by_text("You were right")).to_be_visible()

    presenter.button("Find out").click()
    phone.expect_status("local_minimum")
    expect(phone.page.locator(".poll-card")).to_have_count(0)


def test_lock_remove_and_delete_are_said_in_words(presenter, admit, new_page, complaints):
    otter, heron = admit(presenter, "Otter"), admit(presenter, "Heron")
    late = Attendee(new_page(**PHONE)).join(presenter.invitation, "otter")
    expect(late.page.get_by_role("alert")).to_contain_text("has that name already")
    presenter.manage()
    presenter.button("Lock the room").click()
    expect(presenter.button("Unlock the room")).to_be_visible()
    late.join(presenter.invitation, "Lynx")
    expect(late.page.get_by_role("alert")).to_contain_text("locked")

    presenter.button("Remove Otter").click()
    presenter.button("Remove, with results").click()
    expect(otter.page.get_by_role("alert")).to_contain_text("removed you")

    address = heron.page.url
    heron.page.goto("about:blank")
    presenter.button("Delete the room").click()
    presenter.button("Delete it for good").click()
    expect(presenter.page.get_by_role("alert")).to_contain_text("deleted")
    heron.page.goto(address)
    expect(heron.page.get_by_role("alert")).to_contain_text("deleted")
    forgive(complaints, "status of 403", "status of 404", "status of 409")


def test_the_private_link_resumes_the_room_and_is_never_on_show(presenter, new_page):
    presenter.begin_drop()
    presenter.manage()
    before = presenter.page.content() + presenter.page.url
    presenter.button("Show the private link").click()
    link = presenter.field("The private link").input_value()
    token = link.partition("#")[2].partition(".")[2]
    assert len(token) > 40
    assert token not in before

    other, addresses = new_page(), []
    other.on("request", lambda sent: addresses.append(sent.url))
    other.goto(link)
    expect(other.get_by_role("heading", name="Everyone drops a ball")).to_be_visible()
    assert not any(token in text for text in [other.url, other.content(), *addresses])
    other.reload()
    expect(other.get_by_role("heading", name="Everyone drops a ball")).to_be_visible()


def test_a_local_address_is_pointed_out_and_can_be_replaced(presenter):
    warning = presenter.page.get_by_text("Phones cannot reach this address")
    expect(warning).to_be_visible()
    pattern = presenter.page.locator(".qr path").get_attribute("d")
    presenter.type("Address for phones", "https://example.org/lab")
    expect(presenter.page.locator(".join-address")).to_have_text("https://example.org/lab/join")
    expect(warning).to_be_hidden()
    assert presenter.page.locator(".qr path").get_attribute("d") != pattern


def test_the_password_is_asked_for_only_when_there_is_one(new_page, complaints):
    presenter = Presenter(new_page())
    with Server(presenter_password="größer") as server:
        presenter.page.goto(f"{server.url}/workshop")
        expect(presenter.button("Open a room")).to_be_visible()
        expect(presenter.field("Presenter password")).to_have_count(0)
        presenter.button("Open a room").click()
        presenter.type("Presenter password", "kleiner")
        expect(presenter.page.get_by_role("alert")).to_contain_text("not this server's")
        presenter.type("Presenter password", "größer")
        expect(presenter.page.locator(".room-code")).to_be_visible()
        presenter.page.close()
    forgive(complaints, "status of 401")


def test_three_hundred_balls_fall_and_are_counted(new_page, server):
    page = new_page(**PROJECTOR, reduced_motion="no-preference")
    page.clock.install()
    presenter = Presenter(page).open_room(server)
    presenter.begin_drop()
    statuses = presenter.crowd(300)
    expect(page.locator(".picked")).to_have_text("300 of 300 ready")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    presenter.button("Release the balls").click()
    expect(page.locator(".tally-note")).to_contain_text("Step 0")
    page.clock.run_for(200)
    page.clock.fast_forward(3000)
    counted = int(presenter.tally("global_minimum").inner_text())
    assert 0 < counted < statuses.count("global_minimum")
    expect(page.locator(".room-basins.shown")).to_have_count(0)
    early = page.locator(".tracks").evaluate(INKED)

    page.clock.fast_forward(7000)
    page.clock.resume()
    for status in ["global_minimum", "local_minimum"]:
        expect(presenter.tally(status)).to_have_text(str(statuses.count(status)))
    expect(page.locator(".tally-note")).to_have_text("300 balls")
    expect(page.locator(".room-basins.shown")).to_be_visible()
    assert 0.01 < early < page.locator(".tracks").evaluate(INKED)
    assert page.evaluate("document.documentElement.scrollHeight") == 1080


def test_a_phone_that_joins_a_drop_loads_little(presenter, new_page):
    presenter.begin_drop()
    page, sizes = new_page(**PHONE), []
    page.on("requestfinished", lambda sent: sizes.append(sent))
    Attendee(page).join(presenter.invitation, "Otter").pick(*TOWARDS_THE_BEST)
    bodies = [sent.response().body() for sent in sizes if sent.resource_type != "font"]
    assert 20_000 < sum(len(gzip.compress(body)) for body in bodies) < 100_000


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violations(new_page, server, theme):
    presenter = Presenter(new_page(color_scheme=theme))
    phone = Attendee(new_page(**PHONE, color_scheme=theme))

    def check(on_screen, on_phone):
        for each, selector in [(presenter, on_screen), (phone, on_phone)]:
            expect(each.page.locator(selector).first).to_be_visible()
            assert each.violations() == [], selector

    presenter.page.goto(f"{server}/workshop")
    phone.page.goto(f"{server}/join")
    check(".room-form", ".room-form")
    phone.join(presenter.open_room(server).invitation, "Otter").settle()
    check(".arrivals li", ".verdict")
    presenter.begin_drop()
    phone.pick(*TOWARDS_THE_TRAP)
    check(".map-tag", ".own-ball")
    presenter.button("Release the balls").click()
    presenter.ask("Why?", "Luck", "The start", answer="B")
    phone.vote("Luck")
    presenter.button("Reveal").click()
    check(".option.right", ".option.right")
    presenter.button("Challenge").click()
    phone.race("momentum")
    check(".leaderboard", ".leaderboard")
    presenter.manage()
    check(".member-list", ".tuning")
    presenter.page.keyboard.press("Escape")
    presenter.api("PUT", "/homework", json={"lessons": ["5-trap"]})
    check(".progress-table", ".homework-entry")
    presenter.button("Change the lessons").click()
    phone.page.locator(".homework-entry").click()
    check(".homework-picks input", ".lesson-steps")


def test_a_room_drops_balls_on_a_networks_plane(presenter, admit, client):
    phone = admit(presenter, "Otter")
    presenter.show("Lab")
    presenter.open_preset("xor_stuck")
    with presenter.page.expect_request("**/api/basins/stream") as basins:
        presenter.begin_drop()
    phone.pick(0.3, 0.6)
    expect(presenter.page.get_by_text("a slice through 9 weights")).to_be_visible()
    room = presenter.room()
    own = client.post("/api/train", json=room["experiment"] | {"start": room["runs"][0]["start"]})
    statuses = [own.json()["outcome"]["status"], *presenter.crowd(12)]
    presenter.button("Release the balls").click()
    expect(phone.page.locator(".fate")).to_have_attribute("data-fate", statuses[0])
    expect(presenter.page.locator(".room-basins.shown")).to_be_visible()
    for status in set(statuses):
        expect(presenter.tally(status)).to_have_text(str(statuses.count(status)))
    # A border shows its steps once a cell is wider than about three pixels.
    cells = len(client.post("/api/basins", json=basins.value.post_data_json).json()["x"])
    assert presenter.page.locator(".room-basins").bounding_box()["width"] / cells < 3
    presenter.button("Pick again").click()
    expect(presenter.page.get_by_text("0 of 13 ready")).to_be_visible()
    assert presenter.room()["plane"] == room["plane"]
