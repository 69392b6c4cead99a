/** The plot as a height field: pixels of the map become places in space, with error for height. */
import { least } from "d3-array";
import { type Grid, valueAt } from "../../draw/grid.ts";
import type { Levels } from "../../draw/levels.ts";
import { contains, inside, type Point, type Projection } from "../../draw/projection.ts";
import type { Trail } from "../../draw/trail.ts";

export type Place = [east: number, up: number, south: number];

/** In units of the map's longer side. */
export const TALLEST = 0.32;
/** Pixels of the map between the points of a line that is laid over the surface. */
const STITCH = 3;

export interface HeightField {
  view: Projection;
  half: [east: number, south: number];
  at(pixel: Point): Place;
  pixelOf(east: number, south: number): Point;
}

/** Height is linear in the error, so that slopes are true. */
export function heightFieldOf(view: Projection, grid: Grid, { low, high }: Levels): HeightField {
  const side = Math.max(view.width, view.height);
  const lossAt = (pixel: Point) => {
    const point = view.screenToPlane(pixel).map((value, axis) =>
      Math.min(grid.window[axis][1], Math.max(grid.window[axis][0], value))
    );
    return valueAt(grid, point as Point) ?? low;
  };
  return {
    view,
    half: [view.width / side / 2, view.height / side / 2],
    at: (pixel) => [
      (pixel[0] - view.width / 2) / side,
      high > low ? TALLEST * (lossAt(pixel) - low) / (high - low) : 0,
      (pixel[1] - view.height / 2) / side,
    ],
    pixelOf: (east, south) => [east * side + view.width / 2, south * side + view.height / 2],
  };
}

export interface Drape {
  /** Both ends of each short piece. */
  positions: number[];
  /** The recorded step that each piece belongs to. */
  steps: number[];
}

export function drape({ view, at }: HeightField, segments: Trail["segments"]): Drape {
  const laid: Drape = { positions: [], steps: [] };
  for (const { index, from, to } of segments) {
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STITCH);
    const along = (
      n: number,
    ): Point => [from[0] + (to[0] - from[0]) * n / count, from[1] + (to[1] - from[1]) * n / count];
    for (let n = 0; n < count; n++) {
      if (!contains(view, along(n + 0.5))) continue;
      laid.positions.push(...at(inside(view, along(n))), ...at(inside(view, along(n + 1))));
      laid.steps.push(index);
    }
  }
  return laid;
}

/** Whether the surface comes between a place on it and the eye. */
export function isHidden({ view, at, pixelOf }: HeightField, place: Place, eye: Place): boolean {
  for (let share = 0.008; share < 0.5; share += 0.008) {
    const [east, up, south] = place.map((value, n) => value + share * (eye[n] - value));
    const pixel = pixelOf(east, south);
    if (up > TALLEST || !contains(view, pixel)) return false;
    if (at(pixel)[1] > up + 0.004) return true;
  }
  return false;
}

/** Radians east of south. The first keep the map's own left and right, so ties go to them. */
const BEARINGS = [0.45, -0.45, 0.8, -0.8, 1.2, -1.2, 2, -2, 2.7, -2.7];

function eyeAt(bearing: number): Place {
  return [1.65 * Math.sin(bearing), 2.05, 1.65 * Math.cos(bearing)];
}

/** Where to stand, so that the most of these pixels of the map can be seen. */
export function bestEye(heightField: HeightField, pixels: Point[]): Place {
  const places = pixels.map(heightField.at);
  const hiddenFrom = (eye: Place) =>
    places.filter((place) => isHidden(heightField, place, eye)).length;
  return least(BEARINGS.map(eyeAt), hiddenFrom)!;
}
