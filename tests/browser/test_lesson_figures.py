"""Every built-in step is played, and each figure that it quotes is read off its own panel."""

import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab

REMEDIES = {
    "baseline": "As it is",
    "momentum": "Momentum",
    "noise": "Noise",
    "restarts": "Restarts",
    "small_start": "Small",
}
# For a figure's name, where the screen shows it.
PLACES = {
    r"loss": lambda: ".verdict, .present-loss",
    r"now\.loss": lambda: ".present-loss",
    r"best": lambda: ".label:has-text('Global')",
    r"steps": lambda: ".step-count b",
    r"rate": lambda: ".lesson-settings, .measurements input[type=text]",
    r"arrival": lambda: ".arrival",
    r"correct": lambda: ".verdict",
    r"condition|stable_rate": lambda: ".panel:has(h2:text-is('Curvature'))",
    r"share\.local_minimum": lambda: ".basin-legend:has(.basin-count) .headline",
    r"remedy\.(\w+)": lambda name: f".measurements button:has-text('{REMEDIES[name]}')",
    r"width\.(\d+)": lambda units: f".widths button:has-text('{units} units') b",
    r"race\.(\d)\.loss": lambda run: f"table.race tr:nth-child({int(run) + 1}) td",
    r"now\.layer_gradient\.(\d)": lambda layer: f".layer-gradients tbody tr:nth-child({layer})",
    r"now\..+": lambda: ".inspector",
}
TEXTS = """places => places.flatMap(place => {
    const texts = [place.value ?? ""];
    const walk = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (walk.nextNode()) texts.push(walk.currentNode.data);
    return texts;
}).filter(Boolean).join("|").replaceAll("−|", "−")"""


def numbers(text):
    found = re.findall(r"-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?", text.replace("−", "-"))
    return [Decimal(number.replace(",", "")) for number in found]


def agree(quoted, shown):
    """They are one number, rounded to as many digits or to two at least."""
    coarse, fine = sorted((quoted, shown), key=lambda one: -one.as_tuple().exponent)
    half_digit = Decimal(5).scaleb(coarse.as_tuple().exponent - 1)
    rounded = len(coarse.as_tuple().digits) >= 2 and coarse != coarse.to_integral_value()
    return quoted == shown or ((rounded or abs(coarse) > 1e6) and abs(coarse - fine) <= half_digit)


def expect_figures(page, step):
    for name, text in step["figures"].items():
        (quoted,) = numbers(text)
        if name == "count.minimum":
            expect(page.locator(".label", has_text="minimum")).to_have_count(int(quoted))
            continue
        pattern = next(pattern for pattern in PLACES if re.fullmatch(pattern, name))
        place = page.locator(PLACES[pattern](*re.fullmatch(pattern, name).groups()))
        expect(place.first, f"{step['title']}: {name}").to_be_visible()
        Lab(page).settle()
        shown = place.evaluate_all(TEXTS)
        assert any(agree(quoted, one) for one in numbers(shown)), (step["title"], name, text, shown)


@pytest.fixture(scope="module")
def lessons(client):
    return client.get("/api/lessons").json()["lessons"]


def is_question(step):
    return step["kind"] in ("predict", "calculate")


def test_every_lesson_can_be_completed_and_quotes_what_is_on_show(new_page, server, lessons):
    lab = Lab(page := new_page())
    page.goto(f"{server}/lessons")
    expect(page.locator(".lesson-picture img")).to_have_count(len(lessons))
    page.get_by_role("link", name=lessons[0]["title"]).click()
    predicted = False
    for step in (step for lesson in lessons for step in lesson["steps"]):
        expect(page.locator(".lesson-card h2")).to_have_text(step["title"])
        expect(page.get_by_text("You were right")).to_have_count(int(predicted))
        lab.settle()
        expect(page.locator(".failure")).to_have_count(0)
        if is_question(step):
            expect(page.locator(".verdict:visible, .landmark:visible")).to_have_count(0)
        else:
            expect_figures(page, step)
        if predicted := step["kind"] == "predict":
            page.locator(".option").nth(step["answer"]).click()
        elif step["kind"] == "calculate":
            lab.type("Your answer", step["number"]["text"])
            expect(page.locator(".task-check")).to_have_text("Right.")
        elif step["kind"] == "try":
            lab.button("Show me").click()
            expect(page.locator(".task-check")).to_have_text("Solved.")
        page.locator(".lesson-steps .primary").click()
    page.reload()
    expect(page.locator(".lesson-number.done")).to_have_count(len(lessons))


def test_questions_quote_what_their_hidden_panels_would_show(new_page, server, lessons):
    steps = [
        step
        | {"kind": "explain", "panel": "inspector", "at": 0}
        | {"layer": "basins" if "share.local_minimum" in step["figures"] else "loss"}
        for lesson in lessons
        for step in lesson["steps"]
        if is_question(step) and step["figures"]
    ]
    unveiled = {"lessons": [lessons[0] | {"steps": steps}], "faults": []}
    page = new_page()
    page.route("**/api/lessons", lambda route: route.fulfill(json=unveiled))
    page.goto(f"{server}/lessons?lesson={lessons[0]['name']}")
    for step in steps:
        expect(page.locator(".lesson-card h2")).to_have_text(step["title"])
        expect_figures(page, step)
        page.locator(".lesson-steps .primary").click()
