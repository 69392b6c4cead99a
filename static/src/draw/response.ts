/** A model's response, read off the transform and the sampled curves that the server sends. */
import { bisectRight, extent } from "d3-array";
import type { Overview, Schemas } from "../api/types.ts";
import { clamp, type Point, type Projection } from "./projection.ts";
import { clip } from "./trail.ts";
import { weigh } from "./weights.ts";

interface Model extends Pick<Overview, "transform" | "hidden_curves"> {
  /** As `widthsOf` gives them. */
  widths: number[];
  bias: boolean;
}

/**
 * A row in the table's own units, passed forward: the inputs as they are seen, each hidden layer's
 * outputs, and the output unit's net. Each call writes over the lists that the last one gave.
 */
export function forwardFor(
  { transform: { offset, matrix }, hidden_curves, widths, bias }: Model,
  weights: readonly number[],
): (row: readonly number[]) => Float64Array[] {
  const stages = widths.map((width) => new Float64Array(width));
  return (row) => {
    const seen = stages[0];
    for (let to = 0; to < seen.length; to++) seen[to] = 0;
    for (let from = 0; from < seen.length; from++) {
      const line = matrix[from], value = row[from] - offset[from];
      for (let to = 0; to < seen.length; to++) seen[to] += value * line[to];
    }
    for (let layer = 0, at = 0; layer < widths.length - 1; layer++) {
      const values = stages[layer + 1], curve = hidden_curves[layer];
      at = weigh(weights, at, bias, stages[layer], values);
      for (let n = 0; curve && n < values.length; n++) values[n] = outputAt(curve, values[n]);
    }
    return stages;
  };
}

/** The output unit's net, as a function of a row in the table's own units. */
export function netFor(
  model: Model,
  weights: readonly number[],
): (row: readonly number[]) => number {
  const [forward, last] = [forwardFor(model, weights), model.widths.length - 1];
  return (row) => forward(row)[last][0];
}

export function outputAt({ net, y }: Schemas["Curve"], at: number): number {
  // Written out, as it runs for every unit at every pixel: `bisectRight` calls a comparator.
  let n = net.length - 1;
  for (let low = 1; low < n;) {
    const middle = (low + n) >> 1;
    if (net[middle] > at) n = middle;
    else low = middle + 1;
  }
  return y[n - 1] + (y[n] - y[n - 1]) * (at - net[n - 1]) / (net[n] - net[n - 1]);
}

/** The net at which a rising curve passes `output`, if it does. */
export function netAt({ net, y }: Schemas["Curve"], output: number): number | null {
  const n = clamp(bisectRight(y, output), 1, y.length - 1);
  const found = net[n - 1] + (net[n] - net[n - 1]) * (output - y[n - 1]) / (y[n] - y[n - 1]);
  return Number.isFinite(found) ? found : null;
}

/** Whether a rising curve gives all these nets one output, to a billionth of `span`. */
export function isConstant(curve: Schemas["Curve"], nets: Iterable<number>, span: number): boolean {
  const [low, high] = (extent(nets) as number[]).map((net) => outputAt(curve, net));
  return high - low < 1e-9 * span;
}

/** The visible part of the line on which `height`, a linear function of the weights, is zero. */
export function zeroLine(
  height: (weights: number[]) => number,
  view: Projection,
): [Point, Point] | null {
  const [cx, cy] = [view.width / 2, view.height / 2];
  const at = (pixel: Point) => height(view.plane.lift(view.screenToPlane(pixel)));
  const middle = at([cx, cy]);
  const [dx, dy] = [(at([2 * cx, cy]) - middle) / cx, (at([cx, 2 * cy]) - middle) / cy];
  const slope = Math.hypot(dx, dy);
  if (!(slope > 0)) return null;
  const [x, y] = [cx - middle * dx / slope ** 2, cy - middle * dy / slope ** 2];
  const reach = (cx + cy) / slope;
  return clip([x - dy * reach, y + dx * reach], [x + dy * reach, y - dx * reach], view);
}
