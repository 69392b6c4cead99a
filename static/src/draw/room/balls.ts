/** Paint the balls of a drop, and the tracks that they leave. */
import { type Palette, statusToken } from "../colour.ts";
import { clamp, contains, type Point, type Projection } from "../projection.ts";
import { clip } from "../trail.ts";
import { type Ball, type Drop, positionAt, seatDistance, seatOffset } from "./drop.ts";

/** Indexes that a ball takes to roll from its minimum to its seat, as a share of the whole fall. */
export const SEATING = 0.03;

/** The more balls, the smaller, so that they never hide much of the surface. */
export function ballRadius(count: number, { width }: Projection): number {
  return Math.max(2.5, clamp(width * 0.1 / Math.sqrt(count), width / 220, Math.max(9, width / 64)));
}

export function paintBalls(
  context: CanvasRenderingContext2D,
  centres: Point[],
  radius: number,
  fill: string,
  rim: string,
): void {
  context.fillStyle = fill;
  context.strokeStyle = rim;
  context.lineWidth = clamp(radius / 4, 1, 2.5);
  // One path for each: a rasteriser is far quicker at a lone circle than at a path of hundreds.
  for (const [x, y] of centres) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/** A ball takes the colour of its fate only once it is at rest. */
export function paintDrop(
  context: CanvasRenderingContext2D,
  { balls, piles, length }: Drop,
  index: number,
  view: Projection,
  { token }: Palette,
): void {
  const radius = ballRadius(balls.length, view);
  // A dish under each pile sets it off from the basin of its own colour.
  for (const pile of piles) {
    const seated = pile.balls.filter(({ rest }) => rest < index).length;
    if (seated < 2) continue;
    const reach = radius * (seatDistance(seated - 1) + 1.5);
    paintBalls(context, [view.planeToScreen(pile.at)], reach, token("paper"), token("paper"));
  }
  const groups = new Map<string, Point[]>();
  for (const ball of balls) {
    const [x, y] = view.planeToScreen(positionAt(ball, index));
    const seated = ball.pile ? clamp((index - ball.rest) / (SEATING * length), 0, 1) : 0;
    const [pileX, pileY] = ball.pile ? view.planeToScreen(ball.pile.at) : [x, y];
    const [dx, dy] = seatOffset(ball.seat);
    const at: Point = [
      x + seated * (pileX + radius * dx - x),
      y + seated * (pileY + radius * dy - y),
    ];
    if (!contains(view, at, -radius)) continue;
    const colour = index > ball.rest ? statusToken(ball.status) : "run-0";
    if (!groups.get(colour)?.push(at)) groups.set(colour, [at]);
  }
  for (const [colour, centres] of groups) {
    paintBalls(
      context,
      centres,
      radius,
      token(colour),
      token(colour === "run-0" ? "paper" : "ink"),
    );
  }
}

/** Each ball's track between two indexes, so that a frame pays only for what is new in it. */
export function paintTracks(
  context: CanvasRenderingContext2D,
  balls: Ball[],
  [from, to]: [number, number],
  view: Projection,
  colour: string,
): void {
  context.strokeStyle = colour;
  context.lineJoin = "round";
  context.lineWidth = clamp(ballRadius(balls.length, view) / 3.5, 1, 3);
  context.globalAlpha = clamp(7 / Math.sqrt(balls.length), 0.3, 0.9);
  for (const ball of balls) {
    const end = Math.min(to, ball.rest);
    if (from >= end) continue;
    context.beginPath();
    let pen = view.planeToScreen(positionAt(ball, from));
    context.moveTo(...pen);
    for (let index = from; index < end;) {
      index = Math.min(end, Math.floor(index) + 1);
      const next = view.planeToScreen(positionAt(ball, index));
      const visible = clip(pen, next, view);
      if (visible && visible[0] !== pen) context.moveTo(...visible[0]);
      if (visible) context.lineTo(...visible[1]);
      pen = next;
    }
    context.stroke();
  }
}
