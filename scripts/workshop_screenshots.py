"""Retake docs/images/workshop.png: `python -m scripts.workshop_screenshots`. Needs Chromium."""

import shutil

from playwright.sync_api import expect, sync_playwright

from scripts.screenshots import IMAGES
from tests.browser.lab import BROWSERS
from tests.browser.room import PROJECTOR, Presenter
from tests.serving import Server


def main() -> None:
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        raise SystemExit("Screenshots need Chromium on PATH: `apt install chromium`.")
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page(reduced_motion="reduce", **PROJECTOR)
        presenter = Presenter(page).open_room(server.url)
        presenter.begin_drop()
        presenter.crowd(300)
        presenter.button("Release the balls").click()
        expect(page.locator(".room-basins.shown")).to_be_visible(timeout=60_000)
        page.screenshot(path=IMAGES / "workshop.png", animations="disabled")
        browser.close()


if __name__ == "__main__":
    main()
