/** Paint a basin map: a colour for each ending, paler where the run took longer. */
import type { Basins, End } from "../api/types.ts";
import { mix, type Palette, statusToken, toRgb } from "./colour.ts";
import type { Pixels } from "./contours.ts";
import { clamp, type Point, type Window } from "./projection.ts";

const TRAP_COLOURS = 9;
const SHADES = 64;
/** How far towards the paper's colour the slowest run is taken. */
const PALEST = 0.56;

/** The name of each ending's colour in tokens.css. The shallowest traps share the last. */
export function endTokens(ends: End[]): string[] {
  let traps = 0;
  return ends.map(({ status }) =>
    status === "local_minimum" ? `trap-${Math.min(traps++, TRAP_COLOURS - 1)}` : statusToken(status)
  );
}

export function windowOf({ x, y }: Pick<Basins, "x" | "y">): Window {
  return [[x[0], x.at(-1)!], [y[0], y.at(-1)!]];
}

/** The step counts that get the fullest and the palest shade, leaving out a few extremes. */
export function stepRange({ steps }: Basins): [number, number] {
  const stride = Math.ceil(steps.length / 64);
  const sorted = Float64Array.from(steps.filter((_, iy) => iy % stride === 0).flat()).sort();
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))];
  return [Math.max(1, at(0.005)), Math.max(1, at(0.995))];
}

export function shade(colour: string, slowness: number, palette: Palette): string {
  return mix(colour, palette.paper, PALEST * slowness);
}

const BLUR = [1, 4, 6, 4, 1].map((weight) => weight / 16);

/**
 * Roughly how far a cell is from its basin's border: by how much its own label's share of the cells
 * around differs from a half. A lone cell counts as far too, and so stays visible.
 */
function depthOf(label: number[][], ix: number, iy: number): number {
  let share = 0;
  for (let j = 0; j < BLUR.length; j++) {
    const row = label[clamp(iy + j - 2, 0, label.length - 1)];
    for (let i = 0; i < BLUR.length; i++) {
      if (row[clamp(ix + i - 2, 0, row.length - 1)] === label[iy][ix]) share += BLUR[i] * BLUR[j];
    }
  }
  return Math.abs(share - 0.5) + 0.01;
}

/**
 * Weighs the four cells around a position, counted in cells. Each cell's nearness is multiplied by a
 * high power of its label's total, which makes borders sharp. In that total a cell counts by its
 * depth, which makes them follow the trend of their cells, and not each step.
 */
function voter(label: number[][]) {
  const depths: Float32Array[] = [];
  const depth = (ix: number, iy: number) =>
    (depths[iy] ??= new Float32Array(label[iy].length))[ix] ||= depthOf(label, ix, iy);
  return (ix: number, iy: number, u: number, v: number, out: Float64Array): void => {
    const a = label[iy][ix], b = label[iy][ix + 1];
    const c = label[iy + 1][ix], d = label[iy + 1][ix + 1];
    out[0] = (1 - u) * (1 - v), out[1] = u * (1 - v), out[2] = (1 - u) * v, out[3] = u * v;
    if (a === b && a === c && a === d) return;
    const p = out[0] * depth(ix, iy), q = out[1] * depth(ix + 1, iy);
    const r = out[2] * depth(ix, iy + 1), s = out[3] * depth(ix + 1, iy + 1);
    for (const [corner, own] of [a, b, c, d].entries()) {
      out[corner] *= (+(own === a) * p + +(own === b) * q + +(own === c) * r + +(own === d) * s) **
        3;
    }
  };
}

/** The measured cell whose colour shows at `point`, as `[ix, iy]`, or null off the map. */
export function cellAt(
  map: Pick<Basins, "x" | "y" | "label">,
  point: Point,
): [number, number] | null {
  const [u, v] = windowOf(map).map(([low, high], axis) => (point[axis] - low) / (high - low));
  if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return null;
  const [x, y] = [u * (map.x.length - 1), v * (map.y.length - 1)];
  const ix = Math.min(Math.floor(x), map.x.length - 2),
    iy = Math.min(Math.floor(y), map.y.length - 2);
  const weights = new Float64Array(4);
  voter(map.label)(ix, iy, x - ix, y - iy, weights);
  const corner = weights.indexOf(Math.max(...weights));
  return [ix + (corner & 1), iy + (corner >> 1)];
}

function cellColours(map: Basins, palette: Palette): Uint8Array {
  const shades = endTokens(map.ends).map((token) => {
    const colour = palette.token(token);
    return Array.from(
      { length: SHADES },
      (_, n) => toRgb(shade(colour, n / (SHADES - 1), palette)),
    );
  });
  const [fewest, most] = stepRange(map);
  const colours = new Uint8Array(3 * map.x.length * map.y.length);
  map.label.forEach((row, iy) =>
    row.forEach((label, ix) => {
      const { status } = map.ends[label];
      // Only a run that arrives has a time worth showing; other endings keep their legend's colour.
      const timed = most > fewest && (status === "global_minimum" || status === "local_minimum");
      const slowness = timed ? Math.log(map.steps[iy][ix] / fewest) / Math.log(most / fewest) : 0;
      colours.set(
        shades[label][Math.round(clamp(slowness, 0, 1) * (SHADES - 1))],
        3 * (iy * row.length + ix),
      );
    })
  );
  return colours;
}

export function paintBasins({ width, height, data }: Pixels, map: Basins, palette: Palette): void {
  const colours = cellColours(map, palette);
  const [columns, rows] = [map.x.length, map.y.length];
  const [vote, w] = [voter(map.label), new Float64Array(4)];
  for (let py = 0, at = 0; py < height; py++) {
    const y = (1 - (py + 0.5) / height) * (rows - 1), iy = Math.floor(y);
    for (let px = 0; px < width; px++, at += 4) {
      const x = (px + 0.5) / width * (columns - 1), ix = Math.floor(x);
      vote(ix, iy, x - ix, y - iy, w);
      const total = w[0] + w[1] + w[2] + w[3];
      const low = 3 * (iy * columns + ix), high = low + 3 * columns;
      for (let k = 0; k < 3; k++) {
        data[at + k] = (w[0] * colours[low + k] + w[1] * colours[low + 3 + k] +
          w[2] * colours[high + k] + w[3] * colours[high + 3 + k]) / total;
      }
      data[at + 3] = 255;
    }
  }
}
