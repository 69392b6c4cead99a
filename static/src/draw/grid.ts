/** Values sampled over a window, and the smooth surface through them. */
import { clamp, type Point, type Window } from "./projection.ts";

export interface Grid {
  window: Window;
  columns: number;
  rows: number;
  /** Row by row, from the bottom of the window up. */
  values: ArrayLike<number>;
}

/** Four neighbouring samples and their weights, for each position along an axis. */
interface Taps {
  index: Int32Array;
  weight: Float64Array;
}

/**
 * Catmull-Rom weights at `positions`, counted in samples. The spline reproduces any quadratic, so a
 * valley narrower than the grid comes out unbroken, where bilinear interpolation gives beads.
 */
function taps(positions: number[], samples: number): Taps {
  const index = new Int32Array(4 * positions.length);
  const weight = new Float64Array(4 * positions.length);
  positions.forEach((position, n) => {
    const cell = clamp(Math.floor(position), 0, samples - 2);
    const t = position - cell;
    let a = ((2 - t) * t - 1) * t / 2;
    let b = ((3 * t - 5) * t * t + 2) / 2;
    let c = ((4 - 3 * t) * t + 1) * t / 2;
    let d = (t - 1) * t * t / 2;
    // A sample beyond the edge is the parabola through the nearest three: 3p₀ − 3p₁ + p₂.
    if (cell === 0) [a, b, c, d] = [0, b + 3 * a, c - 3 * a, d + a];
    else if (cell === samples - 2) [a, b, c, d] = [a + d, b - 3 * d, c + 3 * d, 0];
    weight.set([a, b, c, d], 4 * n);
    for (let k = 0; k < 4; k++) index[4 * n + k] = clamp(cell - 1 + k, 0, samples - 1);
  });
  return { index, weight };
}

/** The surface at one point, or null outside the window. */
export function valueAt({ window, columns, rows, values }: Grid, point: Point): number | null {
  const [u, v] = window.map(([low, high], axis) => (point[axis] - low) / (high - low));
  if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return null;
  const across = taps([u * (columns - 1)], columns);
  const up = taps([v * (rows - 1)], rows);
  let sum = 0;
  for (let j = 0; j < 4; j++) {
    for (let i = 0; i < 4; i++) {
      sum += up.weight[j] * across.weight[i] * values[up.index[j] * columns + across.index[i]];
    }
  }
  return sum;
}

/** A reader that fills `line` with the surface along pixel row `y` of an image, top row first. */
export function scanLines({ columns, rows, values }: Grid, width: number, height: number) {
  const centres = (pixels: number, samples: number) =>
    Array.from({ length: pixels }, (_, n) => (n + 0.5) / pixels * (samples - 1));
  const across = taps(centres(width, columns), columns);
  const up = taps(centres(height, rows).reverse(), rows);

  // The spline is separable: widening each row of samples once leaves four taps a pixel, not 16.
  const wide = Array.from({ length: rows }, (_, row) => {
    const line = new Float64Array(width);
    const { index, weight } = across;
    const base = row * columns;
    for (let x = 0, k = 0; x < width; x++, k += 4) {
      line[x] = weight[k] * values[base + index[k]] + weight[k + 1] * values[base + index[k + 1]] +
        weight[k + 2] * values[base + index[k + 2]] + weight[k + 3] * values[base + index[k + 3]];
    }
    return line;
  });

  return (y: number, line: Float64Array): void => {
    const { index, weight } = up;
    const k = 4 * y;
    const p = wide[index[k]],
      q = wide[index[k + 1]],
      r = wide[index[k + 2]],
      s = wide[index[k + 3]];
    const a = weight[k], b = weight[k + 1], c = weight[k + 2], d = weight[k + 3];
    for (let x = 0; x < width; x++) line[x] = a * p[x] + b * q[x] + c * r[x] + d * s[x];
  };
}
