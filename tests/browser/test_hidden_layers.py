"""Networks in the lab: from XOR on one neuron to backpropagation."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import link_to, number, scene_in
from tests.browser.test_layout import OVERFLOW, PHONE

XOR = {"inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [0, 1, 1, 0], "bias": True}


def by_hand(weights, x, target):
    """A 2-2-1 network of tanh units and a logistic output: its output, and each layer's δ."""
    first, last = np.reshape(weights[:6], (2, 3)), np.array(weights[6:])
    hidden = np.tanh(first @ [*x, 1])
    y = 1 / (1 + np.exp(-last @ [*hidden, 1]))
    delta = (y - target) * y * (1 - y)
    return y, (1 - hidden**2) * delta * last[:2], delta


def result_of(lab, equation):
    shown = lab.page.locator(f"[data-equation='{equation}'] .result").text_content()
    return number(shown.replace("×10", "e"))


def test_xor_goes_from_one_neuron_through_a_stuck_pair_to_four_rows_right(lab):
    fit = lab.page.locator(".fit-note")
    lab.open_preset("xor_one_neuron")
    expect(fit).to_contain_text("no better than a constant")
    expect(lab.page.locator(".network")).to_have_count(0)

    lab.page.locator(".settings").get_by_role("button", name="Add a hidden layer").click()
    expect(lab.page.get_by_role("img", name="A 2-2-1 network, with 9 weights.")).to_be_visible()
    # Two starts in five get stuck, and the seeds are always the same.
    for _ in range(12):
        if lab.settle().verdict.get_attribute("data-status") == "plateau":
            break
        lab.button("New random start").click()
    lab.expect_status("plateau")
    expect(lab.page.locator(".labels")).to_contain_text(re.compile("Stuck.*Better"))
    expect(fit).not_to_contain_text("4 of 4")

    for _ in range(2):
        lab.button("Add a unit to layer 1").click()
    expect(lab.settle().page.locator(".weight")).to_have_count(17)
    expect(fit).to_contain_text("4 of 4 right")

    lab.page.reload()
    expect(fit).to_contain_text("4 of 4 right")
    lab.button("Remove the last").click()
    assert lab.experiment()["problem"]["hidden"] == []
    lab.button("Undo").click()
    assert lab.saved()["experiment"]["problem"]["hidden"] == [{"units": 4, "activation": "tanh"}]


def test_the_diagram_follows_the_playhead_and_its_weights_choose_the_slice(lab, post):
    experiment = lab.open_preset("xor_solved").experiment()
    lines = lab.page.locator(".weight path:last-child")
    expect(lines).to_have_count(9)
    for weights in [post("train", **experiment)["outcome"]["weights"], experiment["start"]]:
        widths = [float(line.get_attribute("stroke-width")) for line in lines.all()]
        assert np.all(np.diff(np.take(widths, np.argsort(np.abs(weights)))) >= 0)
        expect(lab.page.locator(".weight.negative")).to_have_count(sum(w < 0 for w in weights))
        lab.button("Go to the start").click()

    for weight in [6, 0]:
        lines.nth(weight).dispatch_event("click")
    assert scene_in(lab.address())["slice"] == [6, 0]
    expect(lab.page.locator(".weight.chosen")).to_have_count(2)


def test_the_fit_shades_each_row_as_the_network_classes_it(lab):
    lab.open_preset("xor_solved")
    expect(lab.page.locator(".shading.stale")).to_have_count(0)
    for dot, target in zip(lab.page.locator(".row-point").all(), XOR["targets"], strict=True):
        red, green, *_ = lab.colour("shading", lab.centre(dot))
        assert (green > red) == target


def test_the_inspector_backpropagates_as_one_would_by_hand(lab):
    start = lab.open_preset("xor_stuck").experiment()["start"]
    lab.button("Go to the start").click()
    lab.unfold("This step")
    lab.field("More digits").check()
    lab.type("Row", "3")
    expect(lab.page.locator(".inspector[data-step='0']:not(.stale)")).to_be_attached()
    y, hidden, output = by_hand(start, [1, 0], 1)
    expected = {"y": y, "δ⁽²⁾₁": output, "δ⁽¹⁾₁": hidden[0], "δ⁽¹⁾₂": hidden[1], "dE_dw": hidden[0]}
    assert {name: result_of(lab, name) for name in expected} == pytest.approx(expected, rel=1e-7)

    lab.unfold("Gradient by layer")
    rows = zip(XOR["inputs"], XOR["targets"], strict=True)
    first = np.mean([np.outer(by_hand(start, x, t)[1], [*x, 1]) for x, t in rows], axis=0)
    shown = number(lab.page.locator(".layer-gradients b").first.inner_text())
    assert shown == pytest.approx(np.linalg.norm(first), rel=0.05)


def test_a_click_on_a_plane_of_basins_gives_the_run_that_was_measured(lab, open_lab):
    lab.open_preset("xor_stuck").type("Steps", "1500")
    lab.settle()
    asked = []

    def coarsely(route):
        asked.append(route.request.post_data_json | {"resolution": 6})
        route.continue_(post_data=asked[-1])

    lab.page.route("**/api/basins/stream", coarsely)
    lab.map_basins()
    expect(lab.page.locator(".legend")).to_contain_text("Fits every row as the weights keep")
    plane = {name: np.array(vector) for name, vector in asked[-1]["plane"].items()}
    cells = lab.page.request.post(lab.page.url.split("#")[0] + "api/basins", data=asked[-1]).json()
    for ix, iy in [(1, 1), (4, 3)]:
        lab.page.mouse.click(*lab.spot(ix / 5, 1 - iy / 5))
        x, y = cells["x"][ix], cells["y"][iy]
        start = plane["origin"] + x * plane["x_axis"] + y * plane["y_axis"]
        assert lab.experiment()["start"] == start.tolist()
        lab.expect_status(cells["ends"][cells["label"][iy][ix]]["status"])
    assert len(asked) == 1

    lab.field("Error").check()
    elsewhere = open_lab("#" + lab.address().partition("#")[2])
    assert elsewhere.saved()["fixed"]["plane"] == asked[0]["plane"]


def test_a_step_unit_needs_the_perceptron_rule_and_takes_it_away_again(lab):
    lab.open_preset("and_perceptron")
    expect(lab.page.locator(".fit-note")).to_contain_text("4 of 4 right")
    lab.button("Pin, to compare with the next run").click()
    lab.field("Optimiser").select_option("descent")
    lab.expect_status("plateau")
    lab.field("Optimiser").select_option("perceptron")
    lab.field("Activation").select_option("logistic")
    assert lab.experiment()["optimizer"]["name"] == "descent"
    expect(lab.alert).to_have_count(0)


def test_the_controls_stop_at_the_limits(open_lab):
    hidden = [{"units": units, "activation": "tanh"} for units in [16, 16, 10]]
    problem = XOR | {"activation": "logistic", "hidden": hidden}
    lab = open_lab(link_to({"problem": problem, "steps": 5}))
    expect(lab.page.locator(".weight")).to_have_count(501)
    expect(lab.button("At most 16 units a layer")).to_have_count(2)
    for button in lab.page.get_by_role("button", name="At most").all():
        expect(button).to_be_disabled()
    expect(lab.button("At most 512 weights")).to_have_count(2)


@pytest.mark.parametrize("screen", [{"color_scheme": "dark"}, PHONE], ids=["dark", "phone"])
def test_a_width_can_be_picked_from_its_chart_and_axe_finds_nothing(open_lab, screen):
    lab = open_lab(**screen).open_preset("xor_stuck")
    for title in ["Gradient by layer", "This step", "Width"]:
        lab.unfold(title)
    lab.page.get_by_role("button", name=re.compile(r"% 4 units")).click()
    assert lab.experiment()["problem"]["hidden"][0]["units"] == 4
    expect(lab.page.locator("[data-equation='δ⁽¹⁾₄']")).to_be_attached()
    expect(lab.page.locator(".stale")).to_have_count(0)
    assert lab.violations() == []
    assert lab.page.locator("html").evaluate(OVERFLOW)[0] == 0


def test_a_start_moved_among_more_units_is_not_kept_for_fewer(lab):
    def from_few_starts(route):
        route.continue_(post_data=route.request.post_data_json | {"starts": 10})

    lab.page.route("**/api/ways-out", from_few_starts)
    lab.open_preset("xor_stuck").button("Find a way out").click()
    lab.page.locator(".remedy", has_text="More hidden units").click()
    lab.settle().page.mouse.click(*lab.spot(0.3, 0.3))
    assert len(lab.experiment()["start"]) == 17
    lab.page.locator(".remedy", has_text="As it is").click()
    experiment = lab.experiment()
    assert (experiment["problem"]["hidden"][0]["units"], experiment["start"]) == (2, None)
