/** Many runs played together: where each ball is, when it comes to rest, and the pile it joins. */
import type { Paths } from "../../api/room/types.ts";
import type { Status } from "../../api/types.ts";
import type { Plane, Point, Window } from "../projection.ts";

export interface Ball {
  member: number;
  name: string;
  status: Status;
  points: Point[];
  /** The index of `points` from which it stays put, as far as the eye can tell. */
  rest: number;
  /** Its pile, if it ends in a minimum, and how many came to rest there before it. */
  pile: Pile | null;
  seat: number;
}

interface Pile {
  status: Status;
  at: Point;
  /** In the order of their arrival. */
  balls: Ball[];
}

export interface Drop {
  round: number;
  step: number[];
  balls: Ball[];
  piles: Pile[];
  /** The index at which the last ball is at rest. */
  length: number;
}

/** Points closer than this share of the window's width look like one. */
const NEAR = 0.012;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function gather({ round, step, paths }: Paths, plane: Plane, [across]: Window): Drop {
  const reach = NEAR * (across[1] - across[0]);
  const near = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]) <= reach;
  const balls = paths.map(({ weights, ...run }): Ball => {
    const points = weights.map(plane.flatten);
    const rest = points.findLastIndex((point) => !near(point, points.at(-1)!)) + 1;
    return { ...run, points, rest, pile: null, seat: 0 };
  }).sort((a, b) => a.rest - b.rest);

  const piles: Pile[] = [];
  for (const ball of balls) {
    const { status, points } = ball;
    if (status !== "global_minimum" && status !== "local_minimum") continue;
    ball.pile = piles.find((pile) => pile.status === status && near(pile.at, points.at(-1)!)) ??
      piles[piles.push({ status, at: points.at(-1)!, balls: [] }) - 1];
    ball.seat = ball.pile.balls.push(ball) - 1;
  }
  return { round, step, balls, piles, length: Math.max(1, balls.at(-1)?.rest ?? 0) };
}

/** Where a ball is at an index that need not be whole. */
export function positionAt({ points }: Ball, index: number): Point {
  const whole = Math.floor(index);
  if (whole >= points.length - 1) return points.at(-1)!;
  const [[x0, y0], [x1, y1]] = [points[whole], points[whole + 1]];
  return [x0 + (x1 - x0) * (index - whole), y0 + (y1 - y0) * (index - whole)];
}

/** How far from its pile's centre a seat is, in ball radii. */
export function seatDistance(seat: number): number {
  return seat && 1.12 * Math.sqrt(seat + 1.6);
}

/** Seats lie like a sunflower's seeds (Vogel's spiral), so a pile's area shows its count. */
export function seatOffset(seat: number): Point {
  const [distance, angle] = [seatDistance(seat), seat * GOLDEN_ANGLE];
  return [distance * Math.cos(angle), distance * Math.sin(angle)];
}

/** How many of the balls that are at rest by `index` ended in each way. */
export function tally(balls: Ball[], index: number): Map<Status, number> {
  const counts = new Map<Status, number>();
  for (const { status, rest } of balls) {
    if (rest <= index) counts.set(status, (counts.get(status) ?? 0) + 1);
  }
  return counts;
}
