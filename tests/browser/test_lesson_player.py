"""Lessons, for someone on their own."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.room import PHONE
from tests.serving import Server


@pytest.fixture(scope="module")
def lessons(client):
    return client.get("/api/lessons").json()["lessons"]


@pytest.fixture
def open_step(new_page, server, lessons):
    """Opens the step that has this title."""

    def open_step(title, **options):
        (address,) = [
            f"{server}/lessons?lesson={lesson['name']}&step={number}"
            for lesson in lessons
            for number, step in enumerate(lesson["steps"], 1)
            if step["title"] == title
        ]
        page = new_page(**options)
        page.goto(address)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        return Lab(page).settle()

    return open_step


def expect_check(lab, text):
    expect(lab.page.locator(".task-check")).to_contain_text(text)


def test_a_prediction_does_not_run_until_the_next_step(new_page, server, lessons):
    lab = Lab(page := new_page())
    lengths = []
    page.on(
        "request",
        lambda sent: "/api/train" in sent.url and lengths.append(sent.post_data_json["steps"]),
    )
    lesson = next(each for each in lessons if each["name"] == "5-trap")
    page.goto(f"{server}/lessons?lesson={lesson['name']}")
    page.get_by_role("button", name="At the best fit").click()
    lab.settle()
    assert set(lengths) == {0}
    expect(page.locator(".verdict")).to_be_hidden()

    lab.button("Find out").click()
    expect(page.locator(".lesson-answer")).to_have_text(
        "You said “At the best fit”. The answer: At a worse fit that it cannot leave"
    )
    lab.expect_status("local_minimum")


def test_the_place_survives_reload_and_back(open_step):
    lab = open_step("About right")
    lab.button("Next").click()
    lab.page.reload()
    expect(lab.page.locator(".lesson-card h2")).to_have_text("Bolder still")
    lab.page.go_back()
    expect(lab.page.locator(".lesson-card h2")).to_have_text("About right")
    lab.button("All lessons").click()
    expect(lab.page.get_by_role("link", name="The learning rate")).to_contain_text("1 of 6 steps")


def test_a_task_is_checked_as_it_is_tried(open_step):
    lab = open_step("Find the sweet spot")
    lab.type("Learning rate", "0.3")
    expect_check(lab, "Not yet: it arrives, but only after")
    lab.button("Hint").click()
    expect(lab.page.locator(".task-hint")).to_contain_text("overshoots")
    lab.page.mouse.click(*lab.spot(0.5, 0.4))
    expect_check(lab, "leave the start as given")
    lab.button("Start again").click()
    lab.type("Learning rate", "0.75")
    expect_check(lab, "Solved")
    lab.page.reload()
    expect_check(lab, "Solved")


@pytest.mark.parametrize(
    ("title", "solve"),
    [
        ("Round the bowl", lambda lab: lab.type("Shift inputs", "100")),
        ("Remove the trap", lambda lab: lab.page.get_by_role("checkbox", name="row 6").uncheck()),
        ("Escape", lambda lab: lab.field("Optimiser").select_option("momentum")),
    ],
)
def test_a_task_has_its_controls_at_hand_on_a_phone(open_step, title, solve):
    lab = open_step(title, **PHONE)
    solve(lab)
    expect_check(lab, "Solved")
    assert lab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_check_recovers_after_an_outage(open_step, failed_loads):
    lab = open_step("Find the sweet spot")
    lab.page.context.set_offline(True)
    lab.type("Learning rate", "0.75")
    expect(lab.page.locator(".lesson-task .failure")).to_be_visible()
    lab.page.context.set_offline(False)
    expect_check(lab, "Solved")


def test_progress_of_version_1_stays_with_its_steps(new_page, server):
    """Lesson 1 then had four steps, and began with its prediction. Lesson 5 ended at its fifth."""
    progress = {"1-landscape": {"0": 2, "1": True}, "5-trap": {"4": True}}
    page = new_page()
    page.add_init_script(f"localStorage['error-surface.progress'] = '{json.dumps(progress)}'")
    page.goto(f"{server}/lessons?lesson=1-landscape&step=4")
    expect(page.locator(".lesson-answer")).to_contain_text("You said “Along a contour”")
    expect(page.locator(".lesson-steps ol button")).to_have_class(["", "", "done", "done", "", ""])
    page.goto(f"{server}/lessons?lesson=5-trap")
    expect(page.get_by_role("button", name="done")).to_have_accessible_name(
        "Step 6, done: Remove the trap"
    )


def test_a_faulty_file_is_reported_by_file_and_field(new_page, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'title = "Mine"\nsummary = "Short."\nminutes = "soon"\n'
        '[[step]]\nkind = "run"\ntitle = "Go"\ntext = "Look."\npreset = "first_trap"\n'
    )
    page = new_page()
    with Server(lessons=tmp_path) as server:
        page.goto(f"{server.url}/lessons?lesson=mine")
        expect(page.locator(".lesson-faults")).to_contain_text("mine.toml, at minutes")
        expect(page.get_by_role("alert")).to_contain_text("no lesson called “mine”")
        expect(page.get_by_role("link", name="Scaling the inputs")).to_be_visible()
        page.close()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violations(open_step, theme):
    lab = open_step("A trend and an outlier", color_scheme=theme)
    lab.page.get_by_role("button", name="At the best fit").click()
    assert lab.violations() == []
    lab.button("Step 6").click()
    lab.button("Hint").click()
    lab.button("Show me").click()
    expect(lab.page.locator(".task-check[aria-busy=false]")).to_contain_text("Solved")
    assert lab.settle().violations() == []
    lab.button("All lessons").click()
    assert lab.violations() == []


def test_the_backpropagation_lesson_names_things_as_the_screen_does(open_step):
    page = open_step("From δ to the gradient").page
    expect(page.locator(".weight-name text")).to_have_text(["w(1)", "w(2)"])
    expect(page.locator("[data-equation=dE_dw]")).to_be_attached()
    written, shown = (
        {"".join(name.split()) for name in page.locator(f"{part} msup").all_text_contents()}
        for part in (".lesson-card", ".inspector")
    )
    assert written == {"w(1)", "w(2)", "δ(1)", "δ(2)", "y(1)"}
    assert written <= shown
