"""The page in Chromium, against a server on loopback."""

import math
import shutil
import time
from collections.abc import Iterator

import httpx
import numpy as np
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.files import noisy_file
from benchmarks.measure import duration, table
from tests.browser.lab import BROWSERS, Lab, link_to
from tests.serving import Server

FRAME = 1 / 60
LAPTOP = {"width": 1440, "height": 900}

# For each pointer move: the time until the end of the first frame that shows an answer to a
# request made after it. Also the time of the first frame that shows any ground.
PROBE = """
const probe = window.probe = { path: null, layer: "ground", moves: [], delays: [], answered: -1 };
const afterFrame = (action) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = action;
  port2.postMessage(0);
});
addEventListener("pointermove", (event) => probe.path && probe.moves.push(event.timeStamp), true);
const fetched = fetch;
window.fetch = async (url, options) => {
  const asked = performance.now(), reply = await fetched(url, options);
  if (probe.path && url.endsWith(probe.path)) {
    const read = reply.arrayBuffer.bind(reply);
    reply.arrayBuffer = () => read().finally(() => probe.answered = asked);
  }
  return reply;
};
for (const name of ["stroke", "drawImage"]) {
  const draw = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...values) {
    if (this.canvas.classList?.contains(probe.layer)) {
      const shown = probe.moves.filter((time) => time <= probe.answered);
      probe.moves = probe.moves.slice(shown.length);
      if (shown.length || !probe.first) afterFrame(() => {
        probe.first ??= performance.now();
        probe.delays.push(...shown.map((time) => performance.now() - time));
      });
    }
    return draw.apply(this, values);
  };
}
afterFrame(() => probe.blank = performance.now());
"""
FRAMES = """async (scrub) => {
  const gaps = [], slider = document.querySelector(".transport input[type=range]");
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 180;) {
    if (scrub) {
      slider.value = slider.max * (0.5 + 0.5 * Math.sin(gaps.length / 9));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def _open(browser: Browser, url: str) -> Page:
    """With an empty cache."""
    page = browser.new_page(viewport=LAPTOP)
    page.add_init_script(PROBE)
    page.goto(url)
    return page


def _in_frames(what: str, milliseconds: list[float], goal: int) -> list[str]:
    median, high = np.percentile(milliseconds, [50, 95]) / 1000
    missed = f" (goal {goal})" * int(high > (goal + 0.05) * FRAME)
    return [what, duration(median), f"{duration(high)}, {high / FRAME:.1f} frames{missed}"]


def _drag(lab: Lab, handle: Locator, path: str, layer: str, radius: float) -> list[float]:
    x, y = lab.centre(handle)
    lab.hold_and_move((x, y), (x + 6, y))
    lab.page.evaluate(
        "([path, layer]) => Object.assign(probe, {path, layer, moves: [], delays: []})",
        [path, layer],
    )
    for move in range(300):
        lab.page.mouse.move(
            x + radius * math.sin(move / 11), y - radius * (1 - math.cos(move / 17))
        )
    delays: list[float] = lab.page.evaluate("probe.path = null, probe.delays")
    lab.page.mouse.up()
    assert len(delays) > 200
    return delays


def _first_frames(browser: Browser, url: str) -> list[str]:
    def first(address: str, mark: str) -> float:
        page = _open(browser, address)
        while not (moment := page.evaluate(f"probe.{mark}")):
            time.sleep(0.05)
        page.close()
        return float(moment) / 1000

    extra = [first(url, "first") - first(f"{url}/healthz", "blank") for _ in range(9)]
    missed = " (goal 250 ms)" * int(np.median(extra) > 0.25)
    return [
        "First plot with an empty cache, after a blank page",
        duration(float(np.median(extra))) + missed,
        "",
    ]


def _rows(browser: Browser, url: str, random: np.random.Generator) -> Iterator[list[str]]:
    yield _first_frames(browser, url)
    lab = Lab(_open(browser, url)).settle()
    yield _in_frames(
        "Dragging the start, to the painted path",
        _drag(lab, lab.handle, "/api/train", "path", 120),
        2,
    )
    point = lab.settle().page.get_by_role("switch", name="Row 2:")
    yield _in_frames(
        "Dragging a row, to the new surface", _drag(lab, point, "/api/surface", "ground", 15), 3
    )
    lab.page.close()

    trap = httpx.get(f"{url}/api/presets").json()[0]
    long = trap["experiment"] | {"steps": 100_000, "batch_size": 1, "stop_early": False}
    lab = Lab(_open(browser, f"{url}/{link_to(long, window=trap['window'])}")).settle()
    yield _in_frames("A frame, scrubbing 100,000 steps", lab.page.evaluate(FRAMES, True), 1)
    lab.button("Go to the start").click()
    lab.button("Play").click()
    yield _in_frames("A frame, playing them", lab.page.evaluate(FRAMES, False), 1)
    lab.page.close()

    for count in (10_000, 100_000):
        lab = Lab(_open(browser, url)).settle()
        data, began = noisy_file(random, count)[0], time.perf_counter()
        lab.offer("data.csv", data)
        lab.train_on_offer().expect_status("global_minimum")
        yield [
            f"From a file of {count:,} rows to its fit",
            duration(time.perf_counter() - began),
            "",
        ]
        lab.page.close()


def page(random: np.random.Generator) -> None:
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)))
        )
        table("The page", ["What", "Median", "95th percentile"], _rows(browser, server.url, random))
