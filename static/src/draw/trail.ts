/** A run's path on the screen, thinned so that drawing it costs no more than the ink it leaves. */
import { clamp, contains, type Point, type Projection, type Size } from "./projection.ts";

export interface Trail {
  /** `index` is that of the recorded step at which the segment ends. */
  segments: { index: number; from: Point; to: Point }[];
  dots: { index: number; at: Point }[];
}

interface TrailStyle {
  colour: string;
  halo: string;
  width: number;
}

const SHORTEST_SEGMENT = 1.5;
const DOT_SPACING = 5;
const FAR = 1e6;

/** Remembers which cells of the screen are inked. The function inks one and says if it was new. */
function inkMap({ width, height }: Size, cell: number): (x: number, y: number) => boolean {
  const [columns, rows] = [Math.ceil(width / cell) + 1, Math.ceil(height / cell) + 1];
  const inked = new Uint8Array(columns * rows);
  return (x, y) => {
    const at = clamp(Math.floor(y / cell), 0, rows - 1) * columns +
      clamp(Math.floor(x / cell), 0, columns - 1);
    const fresh = inked[at] === 0;
    inked[at] = 1;
    return fresh;
  };
}

/** The part of a segment that is on screen (Liang and Barsky). A canvas drops lines to 1e300. */
export function clip(from: Point, to: Point, size: Size): [Point, Point] | null {
  if (contains(size, from) && contains(size, to)) return [from, to];
  // Measured from a far end, the crossing of the screen would be lost in rounding.
  const [remoteFrom, remoteTo] = [from, to].map(([x, y]) => Math.hypot(x, y));
  if (!(Math.min(remoteFrom, remoteTo) < FAR)) return null;
  if (remoteFrom > remoteTo) return clip(to, from, size)?.reverse() as [Point, Point] ?? null;
  let [enter, leave] = [0, 1];
  for (const [axis, extent] of [size.width, size.height].entries()) {
    const run = to[axis] - from[axis];
    const [a, b] = [(-8 - from[axis]) / run, (extent + 8 - from[axis]) / run];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  if (!(enter < leave)) return null;
  const at = (
    t: number,
  ): Point => [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])];
  return [at(enter), at(leave)];
}

export function traceTrail(weights: readonly number[][], projection: Projection): Trail {
  const trail: Trail = { segments: [], dots: [] };
  if (weights.length === 0) return trail;
  const inkLine = inkMap(projection, 2);
  const inkDot = inkMap(projection, DOT_SPACING);
  let pen = projection.toScreen(weights[0]);
  let previous = pen;
  let drawing = true;
  for (let index = 1; index < weights.length; index++) {
    const at = projection.toScreen(weights[index]);
    // Where steps are closer than this, dots would only thicken the line.
    const spaced = Math.hypot(at[0] - previous[0], at[1] - previous[1]) >= DOT_SPACING;
    if (spaced && contains(projection, at) && inkDot(at[0], at[1])) trail.dots.push({ index, at });
    previous = at;

    if (Math.hypot(at[0] - pen[0], at[1] - pen[1]) < SHORTEST_SEGMENT) continue;
    const visible = clip(pen, at, projection);
    pen = at;
    if (!visible) continue;
    const [from, to] = visible;
    const probes = Math.min(12, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 2));
    let fresh = false;
    for (let probe = 1; probe <= probes; probe++) {
      const t = probe / probes;
      if (inkLine(from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1]))) fresh = true;
    }
    // A short segment may end in the cell where it began; leaving it out would nick a smooth line.
    if (fresh || drawing) trail.segments.push({ index, from, to });
    drawing = fresh;
  }
  return trail;
}

type Pen = Pick<Path2D, "moveTo" | "lineTo">;

function traceLine(pen: Pen, { segments }: Trail, until: number): void {
  let last: Point | null = null;
  for (const { index, from, to } of segments) {
    if (index > until) break;
    if (from !== last) pen.moveTo(...from);
    pen.lineTo(...to);
    last = to;
  }
}

const beadsOf = ({ dots }: Trail, until: number) => dots.filter(({ index }) => index <= until);
const BEAD = 1.1;

/** The same line and dots as `drawTrail` paints, as SVG paths. */
export function trailPaths(trail: Trail, until: number, width: number) {
  let line = "";
  const write = (command: string) => (x: number, y: number) =>
    line += `${command}${x.toFixed(2)},${y.toFixed(2)}`;
  traceLine({ moveTo: write("M"), lineTo: write("L") }, trail, until);
  const r = (BEAD * width).toFixed(2);
  const beads = beadsOf(trail, until).map(({ at: [x, y] }) =>
    `M${x.toFixed(2)},${y.toFixed(2)}m${r},0a${r},${r} 0 1 0 0,0.01z`
  );
  return { line, beads: beads.join("") };
}

/** The whole trail as a thin line, to show where a run is heading. */
export function drawAhead(context: CanvasRenderingContext2D, trail: Trail, colour: string): void {
  const line = new Path2D();
  traceLine(line, trail, Infinity);
  Object.assign(context, { lineJoin: "round", lineWidth: 1.25, strokeStyle: colour });
  context.stroke(line);
}

/** Draw the trail as far as the recorded step `until`. */
export function drawTrail(
  context: CanvasRenderingContext2D,
  trail: Trail,
  until: number,
  { colour, halo, width }: TrailStyle,
): void {
  const [line, beads] = [new Path2D(), new Path2D()];
  traceLine(line, trail, until);
  const radius = BEAD * width;
  for (const { at: [x, y] } of beadsOf(trail, until)) {
    beads.moveTo(x + radius, y);
    beads.arc(x, y, radius, 0, 2 * Math.PI);
  }

  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = halo;
  context.lineWidth = width + 2;
  context.stroke(line);
  context.lineWidth = 2;
  context.stroke(beads);
  context.strokeStyle = context.fillStyle = colour;
  context.lineWidth = width;
  context.stroke(line);
  context.fill(beads);
}
