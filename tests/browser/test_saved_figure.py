"""A saved figure, opened with no network."""

import pytest
from playwright.sync_api import expect

import error_surface as es
from tests.browser.lab import TRAP, TRAP_WINDOW, Figure, link_to
from tests.figures.saved import HOSTILE


@pytest.fixture
def open_saved(new_page, tmp_path):
    asked = []

    def open_saved(text, **options):
        (tmp_path / "figure.html").write_text(text, "utf-8")
        page = new_page(offline=True, **options)
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "figure.html").as_uri())
        return page

    yield open_saved
    assert all(address.endswith("/figure.html") for address in asked)


def test_a_page_saved_from_the_lab_has_both_basins_offline(open_lab, open_saved):
    mine = {"slot": 6, "name": "<i>mine", "step": [0, 7000], "weights": [[2, -2], [2, 0]]}
    lab = open_lab(link_to(TRAP | {"steps": 5000}, window=TRAP_WINDOW, paths=[mine]))
    lab.button("Try momentum").click()
    lab.settle().field("Optimiser").select_option("descent")
    lab.settle().button("Share").click()
    page = open_saved(lab.download("Save as a web page").decode())
    figure = Figure(page).settle()
    expect(page.locator(".path-key")).to_contain_text("Plain descent, pinned")
    expect(page.locator(".path-key")).to_contain_text("<i>mine")
    expect(figure.step).to_have_text("7,000")
    first, curve = figure.verdict.text_content(), page.locator(".fit-chart .output").last
    flat = curve.get_attribute("d")
    for _ in range(2):
        figure.click_at(2.5, -1)
        figure.expect_status("global_minimum")
        expect(curve).not_to_have_attribute("d", flat)
        figure.click_at(-1, 1)
        figure.expect_status("local_minimum")

    window, (across, down) = figure.window(), figure.centre(figure.handle)
    page.mouse.wheel(0, 300)
    figure.hold_and_move(figure.spot(0.8, 0.8), figure.spot(0.5, 0.8))
    page.mouse.up()
    figure.handle.press("ArrowRight")
    assert figure.settle().window() == window
    assert figure.centre(figure.handle)[0] > across + 10
    assert figure.centre(figure.handle)[1] == pytest.approx(down, abs=1)

    figure.button("Back to the first run").click()
    expect(figure.verdict).to_have_text(first)
    figure.button("Go to the start").click()
    expect(figure.step).to_have_text("0")
    figure.button("Play").click()
    expect(figure.step).not_to_have_text("0")
    assert figure.violations() == []


def test_two_figures_in_a_notebook_keep_to_themselves_and_names_stay_text(open_saved):
    problem = es.Problem(**TRAP["problem"], names=HOSTILE[:1], target_name=HOSTILE[1])
    run = es.train(problem, start=TRAP["start"], learning_rate=1, steps=5000)
    paths = es.figure(run, paths={name: [[0, n], [1, 1]] for n, name in enumerate(HOSTILE)})
    cells = paths._repr_html_() + run._repr_html_()
    page = open_saved(f'<meta charset="utf-8"><body data-jp-theme-light="false">{cells}')
    first, second = (Figure(page, page.locator("iframe").nth(n).content_frame) for n in range(2))
    for name in HOSTILE:
        expect(first.root.locator(".path-key")).to_contain_text(name)
    expect(first.root.locator(".fit-chart")).to_contain_text(HOSTILE[0][:12])
    first.click_at(2.5, -1)
    first.expect_status("global_minimum")
    second.expect_status("local_minimum")
    assert not any(frame.evaluate("'hit' in window") for frame in page.frames)


SHAPES = {
    "one weight": {"bias": False},
    "a held weight": {"inputs": [[x, x * x / 9] for (x,) in TRAP["problem"]["inputs"]]}
    | {"held": [None, 0.5, None]},
    "a network": {"hidden": [{"units": 3, "activation": "tanh"}]},
    "four weights": {"inputs": [[x, x * x / 9, x % 1] for (x,) in TRAP["problem"]["inputs"]]},
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_click_starts_a_run_whatever_the_model_on_a_phone(open_saved, name):
    problem = es.Problem(**TRAP["problem"] | SHAPES[name])
    page = open_saved(es.figure(problem, steps=200).html, viewport={"width": 390, "height": 800})
    figure, curve = Figure(page).settle(), page.get_by_role("img", name="The error goes from")
    before = curve.get_attribute("aria-label")
    page.locator(".plot").click(position={"x": 110, "y": 70})
    expect(curve).not_to_have_attribute("aria-label", before)
    expect(figure.settle().alert).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_stuck_network_shows_its_fork_and_a_click_finds_the_way_out(open_saved):
    page = open_saved(es.figure(es.preset("xor_stuck")).html)
    figure = Figure(page).settle()
    expect(page.locator(".fit-note")).not_to_contain_text("4 of 4")
    expect(figure.plot).to_contain_text("Stuck")
    fit = page.locator(".fit-chart").screenshot()
    page.mouse.click(*figure.centre(page.locator(".plot .marker.best")))
    expect(page.locator(".fit-note")).to_contain_text("4 of 4")
    assert page.locator(".fit-chart").screenshot() != fit


def colours_of(page):
    return page.locator(".path-key > span").evaluate_all(
        "names => names.map(it => [it.textContent, getComputedStyle(it.firstChild).background])"
    )


def test_a_saved_page_keeps_the_labs_colours(open_lab, open_saved):
    paths = [
        {"slot": slot, "name": name, "step": [0, 1], "weights": [[2, -2], [slot / 4, 0]]}
        for slot, name in [(7, '"$&" mine'), (10, "1")]
    ]
    rivals = [
        {"slot": slot, "training": {"optimizer": {"name": name}}, "sharesStart": True}
        for slot, name in [(2, "adam"), (5, "newton")]
    ]
    lab = open_lab(link_to(TRAP, window=TRAP_WINDOW, paths=paths, rivals=rivals))
    expect(lab.page.locator(".path-key > span")).to_have_count(5)
    lab.button("Share").click()
    page = open_saved(lab.download("Save as a web page").decode())
    Figure(page).settle()
    assert colours_of(page) == colours_of(lab.page)


def test_a_narrow_frame_shows_the_key_the_plot_and_the_fit_apart(open_saved):
    paths = {f"Attempt number {n}": [[0, n / 3], [1, 1]] for n in range(4)}
    saved = es.figure(es.preset("flat_trap"), paths=paths).html
    for width, height in [(390, 540), (560, 560), (700, 540)]:
        page = open_saved(saved, viewport={"width": width, "height": height})
        plot = Figure(page).settle().plot.bounding_box()
        key = page.locator(".path-key").bounding_box()
        assert key["y"] + key["height"] <= plot["y"]
        assert min(plot["width"], plot["height"]) >= 160
        for part in [".path-key", ".plot-area", ".fit-chart", ".verdict", ".transport"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
