/** The neuron's response, read off the transform and the sampled curve that the server sends. */
import { bisectRight } from "d3-array";
import type { Schemas } from "../api/types.ts";
import { clamp, type Point, type Projection } from "./projection.ts";
import { clip } from "./trail.ts";

/** The net as a function of a row in the table's own units. A weight past the inputs is the bias. */
export function netFor(
  { offset, matrix }: Schemas["Transform"],
  weights: readonly number[],
): (row: readonly number[]) => number {
  const slopes = matrix.map((line) => line.reduce((sum, entry, n) => sum + entry * weights[n], 0));
  const bias = weights[offset.length] ?? 0;
  return (row) => slopes.reduce((sum, slope, n) => sum + slope * (row[n] - offset[n]), bias);
}

export function outputAt({ net, y }: Schemas["Curve"], at: number): number {
  const n = clamp(bisectRight(net, at), 1, net.length - 1);
  return y[n - 1] + (y[n] - y[n - 1]) * (at - net[n - 1]) / (net[n] - net[n - 1]);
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
