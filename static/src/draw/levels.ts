/** Where to put the contours. */
import { bisectLeft, bisectRight } from "d3-array";

export interface Levels {
  low: number;
  high: number;
  /** Ascending values at which one band gives way to the next. */
  edges: number[];
}

const SAMPLES = 6000;
/** Ranks show shallow basins, which a linear scale hides; the linear part keeps cliffs steep. */
const RANK_SHARE = 0.68;
/** Above 1, contours gather towards the bottom, where a basin covers little area. */
const DEPTH_BIAS = 1.45;

export function chooseLevels(values: ArrayLike<number>, bands: number): Levels {
  let low = Infinity, high = -Infinity;
  for (let n = 0; n < values.length; n++) {
    low = Math.min(low, values[n]);
    high = Math.max(high, values[n]);
  }
  const span = high - low;
  if (!(span > 1e-12 * Math.abs(high))) return { low, high, edges: [] };

  // Golden-ratio steps cover the grid evenly, where a fixed stride could keep to a few columns.
  const sorted = new Float64Array(SAMPLES);
  for (let n = 0; n < SAMPLES; n++) {
    const turns = n * 0.6180339887498949;
    sorted[n] = values[Math.floor((turns - Math.floor(turns)) * values.length)];
  }
  sorted.sort();
  const height = (value: number) =>
    RANK_SHARE * bisectRight(sorted, value) / SAMPLES + (1 - RANK_SHARE) * (value - low) / span;

  const edges: number[] = [];
  for (let band = 1; band < bands; band++) {
    const edge = solve(height, (band / bands) ** DEPTH_BIAS, low, high);
    const previous = edges.at(-1) ?? low;
    // A contour on a level surface would trace rounding error, and so would two that nearly coincide.
    const near = 1e-4 * (edge - low) + 1e-9 * span;
    const level = bisectRight(sorted, edge + near) - bisectLeft(sorted, edge - near) > SAMPLES / 50;
    if (!level && edge - previous > 0.002 * (edge - low) + 1e-6 * span) edges.push(edge);
  }
  return { low, high, edges };
}

/** Bisection for the place where a rising function reaches `goal`. */
function solve(rising: (x: number) => number, goal: number, low: number, high: number): number {
  for (let round = 0; round < 48; round++) {
    const middle = (low + high) / 2;
    if (rising(middle) < goal) low = middle;
    else high = middle;
  }
  return high;
}
