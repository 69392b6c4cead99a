/** The one mapping between weights and pixels. Every layer of the plot goes through it. */

export type Point = [x: number, y: number];
export type Range = [low: number, high: number];
export type Window = [x: Range, y: Range];

export interface Size {
  width: number;
  height: number;
}

/** The two directions of weight space that are on show. */
export interface Plane {
  names: [string, string];
  flatten(weights: readonly number[]): Point;
  /** The weights at a point: on the plane, or as far off it as `from` is. */
  lift(point: Point, from?: readonly number[]): number[];
}

export interface Projection extends Size {
  plane: Plane;
  /** The part of the plane that is visible. */
  window: Window;
  toScreen(weights: readonly number[]): Point;
  /** The weights at a pixel, with no more decimals than a pixel can tell apart. */
  toWeights(pixel: Point, from?: readonly number[]): number[];
  planeToScreen(point: Point): Point;
  screenToPlane(pixel: Point): Point;
}

/** The plane of a neuron that has exactly two weights. */
export function wholePlane(names: [string, string]): Plane {
  return { names, flatten: (weights) => [weights[0], weights[1]], lift: (point) => [...point] };
}

/**
 * Show all of `frame`, centred. Both axes get the same scale, so that steepest descent crosses the
 * contours at right angles and a round bowl looks round.
 */
export function project(plane: Plane, frame: Window, { width, height }: Size): Projection {
  const [[left, right], [bottom, top]] = frame;
  const scale = Math.min(width / (right - left), height / (top - bottom));
  const [cx, cy] = [(left + right) / 2, (bottom + top) / 2];
  const [dx, dy] = [width / 2 / scale, height / 2 / scale];
  const planeToScreen = ([x, y]: Point): Point => [
    width / 2 + (x - cx) * scale,
    height / 2 - (y - cy) * scale,
  ];
  const screenToPlane = ([x, y]: Point): Point => [
    cx + (x - width / 2) / scale,
    cy - (y - height / 2) / scale,
  ];
  const round = (value: number) =>
    Number(value.toFixed(clamp(Math.ceil(Math.log10(scale)), 0, 20)));
  return {
    plane,
    width,
    height,
    window: [[cx - dx, cx + dx], [cy - dy, cy + dy]],
    planeToScreen,
    screenToPlane,
    toScreen: (weights) => planeToScreen(plane.flatten(weights)),
    toWeights: (pixel, from) => plane.lift(screenToPlane(pixel).map(round) as Point, from),
  };
}

/** The smallest square window around `window`. */
export function squared(window: Window): Window {
  return project(wholePlane(["", ""]), window, { width: 1, height: 1 }).window;
}

export function contains({ width, height }: Size, [x, y]: Point, margin = 0): boolean {
  return x >= margin && x <= width - margin && y >= margin && y <= height - margin;
}

/** The nearest point that is just within an area. */
export function inside({ width, height }: Size, [x, y]: Point): Point {
  return [clamp(x, 2, width - 2), clamp(y, 2, height - 2)];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Magnify `window` by `factor`, keeping `anchor` where it is on the screen. */
export function zoomed(window: Window, anchor: Point, factor: number): Window {
  const along = (axis: 0 | 1) =>
    window[axis].map((end) => anchor[axis] + (end - anchor[axis]) / factor);
  return [along(0) as Range, along(1) as Range];
}

/** The smallest window that holds `window` and, with some air around them, `points`. */
export function including(window: Window, points: Point[]): Window {
  const along = (axis: 0 | 1): Range => {
    const values = points.map((point) => point[axis]);
    const [low, high] = window[axis];
    const air = 0.08 * (Math.max(high, ...values) - Math.min(low, ...values));
    return [Math.min(low, Math.min(...values) - air), Math.max(high, Math.max(...values) + air)];
  };
  return [along(0), along(1)];
}
