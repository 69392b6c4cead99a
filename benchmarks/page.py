"""The page in Chromium, against a server on loopback."""

import base64
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
import numpy as np

from benchmarks.chromium import Chromium, chromium
from benchmarks.files import noisy_file
from benchmarks.measure import duration, table
from benchmarks.server import idle_server
from tests.browser.lab import link_to
from tests.rooms.hall import Hall
from tests.serving import wait_until

FRAME = 1 / 60
MOUSE_REPORTS = 125
SETTLED = "document.querySelector('#page:not([data-busy]) [data-status]')?.dataset.status"
WIDE_XOR = {
    "problem": {
        "inputs": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "targets": [0, 1, 1, 0],
        "hidden": [{"units": 4, "activation": "tanh"}],
        "activation": "logistic",
        "bias": True,
    },
    "optimizer": {"learning_rate": 2},
    "steps": 3000,
}

# For each pointer move: the time until the end of the first frame that shows an answer to a
# request made after it. Also the time of the first frame that shows any surface.
PROBE = """
const probe = window.probe = { path: null, layer: "surface", moves: [], delays: [], answered: -1 };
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
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([atob(text)], "data.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def _press(browser: Chromium, name: str) -> None:
    buttons = "[...document.querySelectorAll('button:enabled')]"
    button = f"{buttons}.find(it => (it.ariaLabel ?? it.textContent) === {name!r})"
    wait_until(lambda: browser.value(f"(it => (it?.click(), Boolean(it)))({button})"))


@contextmanager
def _lab(browser: Chromium, url: str) -> Iterator[None]:
    with browser.new_tab(PROBE):
        browser.call("Page.navigate", url=url)
        wait_until(lambda: browser.value(SETTLED))
        wait_until(lambda: browser.value("!document.querySelector('[aria-label=Pause]')"))
        yield


def _in_frames(what: str, milliseconds: list[float], goal: int) -> list[str]:
    median, high = np.percentile(milliseconds, [50, 95]) / 1000
    missed = f" (goal {goal})" * int(high > (goal + 0.05) * FRAME)
    return [what, duration(median), f"{duration(high)}, {high / FRAME:.1f} frames{missed}"]


def _drag(browser: Chromium, handle: str, path: str, layer: str, radius: float) -> list[float]:
    box = browser.value(f"document.querySelector({handle!r}).getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    browser.mouse("mousePressed", x, y)
    browser.mouse("mouseMoved", x + 6, y)
    browser.value(f"Object.assign(probe, {{path: {path!r}, layer: {layer!r}}})")
    began = time.perf_counter()
    for move in range(6 * MOUSE_REPORTS):
        time.sleep(max(0, began + move / MOUSE_REPORTS - time.perf_counter()))
        across, up = math.sin(move / 11), 1 - math.cos(move / 17)
        browser.mouse("mouseMoved", x + radius * across, y - radius * up)
    delays: list[float] = browser.value("probe.delays")
    assert len(delays) > 50
    return delays


def _first_plot(browser: Chromium, url: str) -> list[str]:
    def first(address: str, mark: str) -> float:
        with browser.new_tab(PROBE):
            time.sleep(1)  # The tab's own start is not the page's doing.
            browser.call("Page.navigate", url=address)
            time.sleep(0.5)
            return float(wait_until(lambda: browser.value(mark))) / 1000

    blank = f"{url}/healthz", "performance.getEntriesByType('paint')[0]?.startTime"
    extra = np.median([first(url, "probe.first") - first(*blank) for _ in range(9)])
    missed = " (goal 250 ms)" * int(extra > 0.25)
    return [
        "First plot with nothing in the browser's cache, after a blank page",
        duration(extra) + missed,
        "",
    ]


def _fall(browser: Chromium, url: str, random: np.random.Generator) -> list[float]:
    with Hall(url) as hall, browser.new_tab(""):
        trap = hall.client.get("/api/presets").json()[0]
        hall.presenter.do("POST", "/rounds", experiment=trap["experiment"], activity="drop")
        for number, start in enumerate(random.uniform(*np.transpose(trap["window"]), (300, 2))):
            hall.join(f"{number}").do("POST", "/runs", start=start.tolist())
        browser.call(
            "Page.navigate", url=f"{url}/workshop#resume={hall.code}.{hall.presenter.token}"
        )
        time.sleep(3)  # While a class picks its starts, the basin map is made ready.
        _press(browser, "Release the balls")
        wait_until(lambda: browser.value("Boolean(document.querySelector('[data-phase=falling]'))"))
        gaps: list[float] = browser.value(f"({FRAMES})(false)")
    return gaps


def _rows(browser: Chromium, url: str, random: np.random.Generator) -> Iterator[list[str]]:
    yield _first_plot(browser, url)
    with _lab(browser, url):
        delays = _drag(browser, ".start-handle", "/api/train", "path", 120)
    yield _in_frames("Dragging the start, to the painted path", delays, 2)
    with _lab(browser, f"{url}/{link_to(WIDE_XOR)}"):
        delays = _drag(browser, ".start-handle", "/api/train", "path", 120)
    yield _in_frames("Dragging the start of a 2-4-1 network", delays, 2)
    with _lab(browser, url):
        delays = _drag(browser, "[aria-label^='Row 2:']", "/api/surface", "surface", 15)
    yield _in_frames("Dragging a row, to the new surface", delays, 3)

    trap = httpx.get(f"{url}/api/presets").json()[0]
    long = trap["experiment"] | {"steps": 100_000, "batch_size": 1, "stop_early": False}
    with _lab(browser, f"{url}/{link_to(long, window=trap['window'])}"):
        yield _in_frames("A frame, scrubbing 100,000 steps", browser.value(f"({FRAMES})(true)"), 1)
        browser.value("document.querySelector('[aria-label=Play]').click()")
        yield _in_frames("A frame, playing them", browser.value(f"({FRAMES})(false)"), 1)

    yield _in_frames("A frame, as 300 balls fall", _fall(browser, url, random), 1)

    for count in (10_000, 100_000):
        with _lab(browser, url):
            text = base64.b64encode(noisy_file(random, count)[0]).decode()
            browser.value(f"({DROP})({text!r})")
            began = time.perf_counter()
            _press(browser, "Train on these rows")
            wait_until(lambda: browser.value(SETTLED) == "global_minimum")
            taken = duration(time.perf_counter() - began)
        yield [f"From a file of {count:,} rows to its fit", taken, ""]


def page(random: np.random.Generator) -> None:
    with idle_server() as server, chromium() as browser:
        table("The page", ["What", "Median", "95th percentile"], _rows(browser, server.url, random))
