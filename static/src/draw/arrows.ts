/** Arrows that point downhill. */
import { bisectRight } from "d3-array";
import type { Gradients } from "../api/types.ts";
import { contains, type Point, type Projection } from "./projection.ts";

const [SHORTEST, LONGEST] = [4, 20];

/** One SVG path for the whole field. Length follows the slope's rank, as slopes span many powers. */
export function downhillArrows({ x, y, dE_dx, dE_dy }: Gradients, projection: Projection): string {
  const arrows = y.flatMap((py, iy) =>
    x.map((px, ix) => ({
      at: projection.planeToScreen([px, py]),
      slope: Math.hypot(dE_dx[iy][ix], dE_dy[iy][ix]),
      // Downhill is minus the gradient, and the screen's y runs downwards.
      angle: Math.atan2(dE_dy[iy][ix], -dE_dx[iy][ix]),
    }))
  ).filter(({ at, slope }) => slope > 0 && contains(projection, at, 6));
  const slopes = Float64Array.from(arrows, ({ slope }) => slope).sort();

  return arrows.map(({ at: [cx, cy], slope, angle }) => {
    const length = SHORTEST + (LONGEST - SHORTEST) * bisectRight(slopes, slope) / slopes.length;
    const head = 1.8 + length / 9;
    const point = (along: number, across: number) =>
      `${(cx + along * Math.cos(angle) - across * Math.sin(angle)).toFixed(1)},` +
      (cy + along * Math.sin(angle) + across * Math.cos(angle)).toFixed(1);
    const tip = length / 2;
    return `M${point(-tip, 0)}L${point(tip, 0)}` +
      `M${point(tip - head, -0.6 * head)}L${point(tip, 0)}L${point(tip - head, 0.6 * head)}`;
  }).join("");
}

/** An SVG path for one arrow, whose head is `head` pixels long. */
export function arrow(from: Point, [x, y]: Point, head: number): string {
  const angle = Math.atan2(y - from[1], x - from[0]);
  const barb = (
    turn: number,
  ) => [x - head * Math.cos(angle + turn), y - head * Math.sin(angle + turn)];
  return `M${from}L${x},${y}M${barb(0.5)}L${x},${y}L${barb(-0.5)}`;
}
