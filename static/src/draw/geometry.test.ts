import assert from "node:assert/strict";
import { downhillArrows } from "./arrows.ts";
import { cellAt } from "./basins.ts";
import { curveThrough } from "./curve.ts";
import { boxAround, overlap, placeLabels } from "./labels.ts";
import { type Point, project, wholePlane, zoomed } from "./projection.ts";
import { clip, traceTrail } from "./trail.ts";

const view = project(wholePlane(["a", "b"]), [[0, 2], [0, 2]], { width: 400, height: 200 });

Deno.test("both axes have one scale, and the frame is centred", () => {
  assert.deepEqual(view.window, [[-1, 3], [0, 2]]);
  assert.deepEqual(view.toScreen([0, 0]), [100, 200]);
  assert.deepEqual(view.toScreen([1, 1]), [200, 100]);
  assert.deepEqual(view.toWeights([233.3, 50]), [1.33, 1.5]);
});

Deno.test("zooming keeps its anchor in place", () => {
  const closer = project(view.plane, zoomed([[0, 2], [0, 2]], [0.5, 1.5], 2), view);
  assert.deepEqual(closer.toScreen([0.5, 1.5]), view.toScreen([0.5, 1.5]));
  assert.equal(closer.window[1][1] - closer.window[1][0], 1);
});

Deno.test("a step to the far distance is cut at the edge, in the right direction", () => {
  const [, [x, y]] = clip([200, 100], [1e300, 2.5e299], view)!;
  assert.deepEqual([Math.round(x), Math.round(y)], [408, 152]);
  assert.deepEqual(clip([1e300, 2.5e299], [200, 100], view), [[x, y], [200, 100]]);
  assert.equal(clip([1e20, 1e20], [-2e20, -2e20], view), null);
  assert.equal(clip([-50, -50], [900, -20], view), null);
});

Deno.test("a run that cycles for 100,000 steps costs a few segments", () => {
  const { segments, dots } = traceTrail(
    Array.from({ length: 100_000 }, (_, n) => [n % 2, 1]),
    view,
  );
  assert.ok(segments.length >= 1 && segments.length < 6);
  assert.equal(dots.length, 2);
});

Deno.test("a slow smooth run is thinned without gaps", () => {
  const weights = Array.from({ length: 100_000 }, (_, n) => [n / 5e4, 1 + Math.sin(n / 2e4) / 2]);
  const { segments } = traceTrail(weights, view);
  assert.ok(segments.length < 250);
  segments.slice(1).forEach(({ from }, n) => assert.deepEqual(from, segments[n].to));
  assert.ok(Math.abs(segments.at(-1)!.to[0] - 300) < 2);
});

Deno.test("labels in a crowd stay apart and inside, or are left out", () => {
  const points = Array.from(
    { length: 25 },
    (_, n): Point => [20 + 30 * (n % 5), 20 + 30 * Math.floor(n / 5)],
  );
  const boxes = points.map((point) => boxAround(point, 7));
  const labels = points.map((at) => ({ at, width: 70, height: 18 }));
  const placed = placeLabels(labels, { boxes, points: [] }, view).filter((box) => box !== null);
  assert.ok(placed.length >= 5 && placed.length < 25);
  for (const box of placed) {
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= 400 && box.y + box.height <= 200);
    assert.ok([...boxes, ...placed].every((other) => other === box || !overlap(box, other)));
  }
});

Deno.test("a label moves off the path", () => {
  const path = Array.from({ length: 20 }, (_, n): Point => [200 + 5 * n, 100]);
  const [box] = placeLabels([{ at: [200, 100], width: 60, height: 18 }], {
    boxes: [],
    points: path,
  }, view);
  assert.ok(box!.x + box!.width < 200);
});

Deno.test("thinning a curve keeps a spike that lasts one step", () => {
  const line = curveThrough(100_000, (n) => [n / 1000, n === 54_321 ? 7 : 50]);
  assert.ok(line.includes("L54,7L"));
  assert.ok(line.split("L").length < 110);
});

Deno.test("a point on a basin map picks the measured cell whose colour shows there", () => {
  const map = {
    x: [0, 1, 2],
    y: [0, 1],
    label: [[0, 0, 1], [0, 1, 1]],
  };
  assert.deepEqual(cellAt(map, [0.1, 0.1]), [0, 0]);
  assert.deepEqual(cellAt(map, [0.9, 0.9]), [1, 1]);
  assert.deepEqual(cellAt(map, [2, 0]), [2, 0]);
  assert.equal(cellAt(map, [2.1, 0]), null);
});

Deno.test("an arrow points against the gradient", () => {
  const field = { x: [1], y: [1], dE_dx: [[3]], dE_dy: [[4]] };
  // Downhill is to the left and down, and the screen's y grows downwards.
  assert.ok(downhillArrows(field, view).startsWith("M206.0,92.0L194.0,108.0"));
});
