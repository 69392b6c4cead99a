/** Lines for charts. */
import type { Point } from "./projection.ts";

/**
 * An SVG path through `count` points whose x never falls. Each pixel column keeps only its first,
 * highest, lowest and last point, which draws the same picture as all of them.
 */
export function curveThrough(count: number, point: (index: number) => Point): string {
  const parts: string[] = [];
  for (let index = 0; index < count;) {
    const [x, first] = point(index++);
    let [low, high, last] = [first, first, first];
    for (; index < count; index++) {
      const [nextX, y] = point(index);
      if (Math.floor(nextX) !== Math.floor(x)) break;
      [low, high, last] = [Math.min(low, y), Math.max(high, y), y];
    }
    const heights = [first, low, high, last].map((y) => y.toFixed(1));
    for (const [n, y] of heights.entries()) {
      if (y !== heights[n - 1]) parts.push(`${x.toFixed(1)},${y}`);
    }
  }
  return parts.length ? `M${parts.join("L")}` : "";
}
