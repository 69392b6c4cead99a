/** Which part of weight space is on show. */
import { batch, computed, effect, signal } from "@preact/signals";
import { subscript } from "../draw/format.ts";
import {
  including,
  type Point,
  project,
  type Size,
  wholePlane,
  type Window,
  zoomed,
} from "../draw/projection.ts";
import { experiment, inputCount, problem } from "./experiment.ts";
import { overview } from "./overview.ts";
import { presets } from "./presets.ts";

/** The window that must be visible. The plot shows more along one axis, to keep the scales equal. */
const held = signal((presets[0].window ?? [[-1, 1], [-1, 1]]) as Window);
const wantsFraming = signal(!presets[0].window);
const size = signal<Size | null>(null);

export const frame = computed(() => held.value);

const biasOnShow = computed(() => problem.value.bias && inputCount.value === 1);

export const plane = computed(() =>
  wholePlane(biasOnShow.value ? ["w", "b"] : [`w${subscript(1)}`, `w${subscript(2)}`])
);

/** Null until the plot has been laid out. */
export const projection = computed(() =>
  size.value && project(plane.value, held.value, size.value)
);

export function setPlotSize(next: Size): void {
  if (next.width > 0 && next.height > 0) size.value = next;
}

/** Show `window`, unless it is too small or too large for the numbers to stay meaningful. */
export function setFrame(window: Window): void {
  const usable = window.every(([low, high]) =>
    high - low > 1e-7 * Math.max(Math.abs(low), Math.abs(high), 1e-6) && high - low < 1e15
  );
  if (!usable) return;
  batch(() => {
    held.value = window;
    wantsFraming.value = false;
  });
}

/** Frame the minima and the start, as soon as the server has said where the minima are. */
export function frameMinima(): void {
  wantsFraming.value = true;
}

effect(() => {
  if (!wantsFraming.value || !overview.current.value) return;
  const window = overview.answer.value?.window as Window | null;
  const { start } = experiment.peek();
  if (window) setFrame(including(window, start ? [plane.peek().flatten(start)] : []));
});

export function reveal(weights: number[]): void {
  setFrame(including(held.peek(), [plane.peek().flatten(weights)]));
}

/** Magnify about a pixel of the plot, or about its middle. */
export function zoom(factor: number, pixel?: Point): void {
  const view = projection.peek();
  if (!view) return;
  const anchor = view.screenToPlane(pixel ?? [view.width / 2, view.height / 2]);
  setFrame(zoomed(held.peek(), anchor, factor));
}

/** Slide the ground by this many pixels. */
export function pan(by: Point): void {
  const view = projection.peek();
  if (!view) return;
  const [from, to] = [view.screenToPlane(by), view.screenToPlane([0, 0])];
  setFrame(
    held.peek().map((ends, axis) => ends.map((end) => end + to[axis] - from[axis])) as Window,
  );
}
