/** Lines for charts. */
import type { Point } from "./projection.ts";

/** Several times quicker than `toFixed`. */
const tenths = (pixels: number) => Math.round(10 * pixels) / 10;

/**
 * An SVG path through `count` points whose x never falls. Each pixel column keeps only its first,
 * highest, lowest and last point, which draws the same picture as all of them.
 */
export function curveThrough(count: number, point: (index: number) => Point): string {
  let path = "";
  for (let index = 0; index < count;) {
    const [x, first] = point(index++);
    let low = first, high = first, last = first;
    for (; index < count; index++) {
      const [nextX, y] = point(index);
      if (Math.floor(nextX) !== Math.floor(x)) break;
      low = Math.min(low, y), high = Math.max(high, y), last = y;
    }
    let before = NaN;
    for (const y of [first, low, high, last]) {
      if (tenths(y) !== before) path += `${path ? "L" : "M"}${tenths(x)},${before = tenths(y)}`;
    }
  }
  return path;
}
