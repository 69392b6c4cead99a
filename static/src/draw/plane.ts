/** Flat cuts through weight space, of any number of dimensions. */
import type { Schemas } from "../api/types.ts";
import type { Plane } from "./projection.ts";

export type Cut = Schemas["Plane"];

const dot = (a: number[], b: number[]) => a.reduce((total, each, n) => total + each * b[n], 0);

/** Weights that are off the plane are flattened to its nearest point. */
export function planeOf(cut: Cut, names: [string, string]): Plane {
  const { origin, x_axis, y_axis } = cut;
  const [xx, xy, yy] = [dot(x_axis, x_axis), dot(x_axis, y_axis), dot(y_axis, y_axis)];
  const area = xx * yy - xy * xy;
  const flatten: Plane["flatten"] = (weights) => {
    let x = 0, y = 0;
    for (let n = 0; n < origin.length; n++) {
      const offset = (weights[n] ?? 0) - origin[n];
      x += offset * x_axis[n];
      y += offset * y_axis[n];
    }
    // With one weight, both axes are that weight.
    return area > 0 ? [(x * yy - y * xy) / area, (y * xx - x * xy) / area] : [x, y];
  };
  const lift: Plane["lift"] = ([x, y], from = origin) => {
    const [x0, y0] = flatten(from);
    // Subtracting first keeps a round coordinate round where an axis is a single weight.
    return from.map((weight, n) =>
      (weight - x0 * x_axis[n] - y0 * y_axis[n]) + x * x_axis[n] + y * y_axis[n]
    );
  };
  return { names, flatten, lift };
}

/** The cut along two weights, with the others as they are in `through`. */
export function cutAlong([across, up]: [number, number], through: readonly number[]): Cut {
  return {
    origin: through.map((weight, n) => n === across || n === up ? 0 : weight),
    x_axis: through.map((_, n) => Number(n === across)),
    y_axis: through.map((_, n) => Number(n === up)),
  };
}

export function distanceOff(plane: Plane, weights: readonly number[]): number {
  const foot = plane.lift(plane.flatten(weights));
  const distance = Math.hypot(...foot.map((weight, n) => weights[n] - weight));
  // Less than this is what rounding leaves of a point on the plane.
  return distance > 1e-12 * Math.hypot(...weights) ? distance : 0;
}
