"""What a stranger sees first, and when the expert figures come forward."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout import PHONE

EXPERT = re.compile("λmax|Condition number|Shift inputs|Whiten|Proved")
ROWS = {-1.5: 0.05, -1: 0.1, -0.5: 0.3, 0: 0.55, 0.5: 0.8, 1: 0.9, 1.5: 0.95, 10: 0.25}


def outputs_on(lab, curve):
    """The heights of a curve in the fit chart at each row, in the targets' units."""
    dots = [
        [float(part) for part in re.findall(r"[\d.]+", dot.get_attribute("transform"))]
        for dot in lab.page.locator(".row-point").all()
    ]
    drawn = lab.page.locator(curve).get_attribute("d")
    points = [(float(x), float(y)) for x, y in re.findall(r"([\d.]+),([\d.]+)", drawn)]
    per_pixel = (0.95 - 0.05) / (dots[6][1] - dots[0][1])
    heights = [min(points, key=lambda point: abs(point[0] - x))[1] for x, _ in dots]
    return [0.05 + (height - dots[0][1]) * per_pixel for height in heights]


def logistic(w, b):
    return pytest.approx([1 / (1 + math.exp(-w * x - b)) for x in ROWS], abs=0.03)


def test_the_trap_is_seen_as_a_flat_line_and_the_way_out_as_an_s_curve(open_lab, post):
    lab = open_lab("")
    lab.expect_status("local_minimum")
    for part in [".fit-chart", ".plot-area", ".verdict"]:
        expect(lab.page.locator(part)).to_be_in_viewport(ratio=1)
    assert outputs_on(lab, ".output") == logistic(0.001034, -0.051300)
    assert outputs_on(lab, "path.better") == logistic(2.189435, 0.205960)
    expect(lab.page.locator(".plot-margins")).to_contain_text(re.compile("weight.*bias"))
    assert not EXPERT.search(lab.page.locator("main").inner_text())
    assert lab.violations() == []

    lab.button("Try momentum").click()
    lab.settle().expect_status("global_minimum")
    assert outputs_on(lab, ".output") == logistic(2.189435, 0.205960)
    arrival = post("train", **lab.experiment())["outcome"]["arrival"]
    expect(lab.page.locator(".arrival")).to_have_text(f"arrived by step {arrival}")


def test_expert_figures_come_forward_when_they_explain_the_verdict(open_lab):
    lab = open_lab("")
    lab.open_preset("ravine")
    expect(lab.page.locator(".condition")).to_have_text("40,006")
    lab.button("Shift inputs by 100").click()
    expect(lab.page.locator(".condition")).to_have_text("1")

    lab.open_preset("dead_relu")
    expect(lab.page.locator(".condition, .slider-mark")).to_have_count(0)
    lab.field("Activation").select_option("linear")
    lab.type("Learning rate", "5")
    lab.expect_status("diverged")
    expect(lab.page.locator(".slider-mark")).to_contain_text("2/λmax")


def test_a_phone_lists_the_examples_by_name_and_group(open_lab, client):
    lab = open_lab("", **PHONE)
    assert lab.page.evaluate("scrollY") == 0
    lab.page.locator(".example-menu").tap()
    expect(lab.page.get_by_role("group", name="Ravines").get_by_role("button")).to_have_text(
        ["The ravine", "Unequal scales"]
    )
    titles = {preset["title"] for preset in client.get("/api/presets").json()}
    assert set(lab.page.locator(".example").all_inner_texts()) == titles
