"""Retake the pictures in docs/images: `python -m scripts.screenshots`. Needs Chromium on PATH."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import BROWSERS, Lab
from tests.serving import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LAPTOP = {"viewport": {"width": 1440, "height": 900}, "device_scale_factor": 1.5}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


def escape(lab: Lab) -> None:
    lab.unfold("Race")
    lab.button("Try momentum").click()


def opening(lab: Lab) -> None:
    lab.expect_status("local_minimum")


def basins(lab: Lab) -> None:
    lab.field("Optimiser").select_option("momentum")
    lab.map_basins()


def race(lab: Lab) -> None:
    lab.unfold("Race")
    lab.button("Race optimisers").click()


def ways_out(lab: Lab) -> None:
    lab.field("Gradient").check()
    lab.unfold("Ways out")
    lab.button("Measure the ways out").click()
    expect(lab.page.locator(".remedies")).to_be_visible()


def chain_rule(lab: Lab) -> None:
    lab.unfold("This step")
    lab.field("Step").fill("230")
    expect(lab.page.locator(".inspector[data-step='230']")).to_be_in_viewport()
    lab.page.evaluate("document.fonts.ready")


def relief(lab: Lab) -> None:
    lab.button("Try momentum").click()
    lab.settle().field("3D").check()
    expect(lab.page.locator(".floor")).to_be_attached()


def irises(lab: Lab) -> None:
    lab.open_preset("irises").field("Path’s plane").check()
    expect(lab.page.locator(".variance")).to_be_visible()


SCENES: dict[str, tuple[Callable[[Lab], None], dict[str, Any]]] = {
    "lab": (escape, LAPTOP),
    "basins": (basins, LAPTOP),
    "race": (race, {**LAPTOP, "color_scheme": "dark"}),
    "ways-out": (ways_out, {**LAPTOP, "viewport": {"width": 1440, "height": 960}}),
    "chain-rule": (chain_rule, LAPTOP),
    "relief": (relief, {**LAPTOP, "color_scheme": "dark"}),
    "irises": (irises, LAPTOP),
    "phone": (opening, PHONE),
}


def main() -> None:
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        raise SystemExit("Screenshots need Chromium on PATH: `apt install chromium`.")
    expect.set_options(timeout=60_000)
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        for name, (arrange, options) in SCENES.items():
            page = browser.new_page(reduced_motion="reduce", **options)
            page.goto(server.url)
            lab = Lab(page).settle()
            expect(page.locator(".thumbnail:empty")).to_have_count(0)
            arrange(lab)
            page.mouse.move(0, 0)
            lab.settle()
            page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
            page.close()
        browser.close()


if __name__ == "__main__":
    main()
