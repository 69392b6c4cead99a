"""The page on different screens, in both themes, and for those who do not use a mouse."""

import gzip
import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
OVERFLOW = "each => [each.scrollWidth - each.clientWidth, each.scrollHeight - each.clientHeight]"


def overlap(a, b):
    sides = [("x", "width"), ("y", "height")]
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1366, 768)])
def test_a_laptop_needs_no_scrolling(open_lab, width, height):
    lab = open_lab("", viewport={"width": width, "height": height})
    for part in ["html", ".settings", ".stage", ".measurements", ".verdict"]:
        assert lab.page.locator(part).evaluate(OVERFLOW) == [0, 0], part


def test_a_phone_shows_the_surface_first_and_keeps_it_in_sight(open_lab):
    lab = open_lab(**PHONE)
    assert lab.page.locator("html").evaluate(OVERFLOW)[0] == 0
    expect(lab.plot).to_be_in_viewport(ratio=1)
    expect(lab.verdict).to_be_in_viewport(ratio=1)
    lab.page.touchscreen.tap(*lab.spot(0.2, 0.5))
    lab.expect_status("global_minimum")

    lab.field("Steps").tap()
    expect(lab.field("Steps")).to_be_in_viewport()
    expect(lab.plot).to_be_in_viewport(ratio=1)


def test_every_preset_runs_and_its_labels_do_not_collide(lab, client):
    presets = client.get("/api/presets").json()
    lab.page.locator(".example-menu").click()
    expect(lab.page.locator(".thumbnail img")).to_have_count(len(presets))
    assert lab.violations() == []
    lab.button("Close").click()
    for preset in presets:
        lab.open_preset(preset["name"])
        expect(lab.page.locator(".example-menu")).to_contain_text(preset["title"])
        labels = [label.bounding_box() for label in lab.page.locator(".label rect").all()]
        assert labels, preset["name"]
        assert not any(overlap(a, b) for a, b in itertools.combinations(labels, 2)), preset["name"]


def test_the_theme_repaints_the_surface_and_is_remembered(lab):
    place = lab.spot(0.9, 0.9)
    light = lab.colour("surface", place)
    lab.button("Use the dark theme").click()
    assert sum(lab.colour("surface", place)[:3]) < 0.6 * sum(light[:3])
    lab.page.reload()
    expect(lab.button("Use the light theme")).to_be_visible()


def test_with_reduced_motion_the_whole_path_is_shown_at_once(lab):
    assert lab.step.inner_text() == "1,000"
    assert lab.button("Play").is_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violations(open_lab, theme):
    lab = open_lab(color_scheme=theme)
    lab.button("Try momentum").click()
    for title in ["Scaling of", "Regul", "Minima", "Batches", "Race", "Rate sweep", "Ways out"]:
        lab.unfold(title)
    lab.button("Measure the ways out").click()
    lab.map_basins()
    for part in [".remedies", ".sweep-line"]:
        expect(lab.page.locator(part)).to_be_attached()
    for title in ["Edit as", "This step", "Curvature", "Raw and", "Cross-section"]:
        lab.unfold(title)
    for part in [".inspector", ".comparison", ".section-finding", ".basin-count"]:
        expect(lab.page.locator(part)).to_be_attached()
    assert lab.violations() == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violations_in_dialogs_slices_or_3d(open_lab, theme):
    lab = open_lab(color_scheme=theme)
    for tool, copy in [("Share", "Copy the link"), ("Export", "Copy the code")]:
        lab.button(tool).click()
        expect(lab.button(copy)).to_be_enabled()
        assert lab.violations() == []
        lab.page.keyboard.press("Escape")
        expect(lab.button(tool)).to_be_focused()
    lab.offer("plots.csv", b"plot,a,b,ill\nn,1,2,no\ns,2,1,yes\ne,3,5,no\nw,4,3,no\nx,0,1,no\n")
    expect(lab.button("Train on these rows")).to_be_enabled()
    assert lab.violations() == []

    lab.train_on_offer().unfold("Weights per step")
    lab.field("3D").check()
    for part in [".weights-chart", ".floor", ".fitted:not(.stale)"]:
        expect(lab.page.locator(part)).to_be_attached()
    assert lab.violations() == []


def test_projector_mode_enlarges_the_type_and_still_fits(lab):
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    usual = lab.verdict.evaluate(size)
    lab.button("Projector mode").click()
    assert lab.settle().verdict.evaluate(size) >= 1.25 * usual
    for part in ["html", ".stage"]:
        assert lab.page.locator(part).evaluate(OVERFLOW) == [0, 0], part


def test_the_first_page_is_small_and_comes_from_this_server_alone(new_page, server):
    page = new_page()
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(server)
    Lab(page).settle()
    assert all(response.url.startswith((server, "data:")) for response in responses)
    code = [each for each in responses if each.request.resource_type in {"script", "stylesheet"}]
    assert 10_000 < sum(len(gzip.compress(each.body())) for each in code) <= 100_000


def test_on_a_phone_the_key_of_a_race_is_clear_of_the_plot(open_lab):
    lab = open_lab(**PHONE)
    lab.unfold("Race")
    lab.button("Race optimisers").tap()
    expect(lab.page.locator(".path-key > span")).to_have_count(6)
    key = lab.settle().page.locator(".path-key").bounding_box()
    assert key["y"] + key["height"] <= lab.plot.bounding_box()["y"]
