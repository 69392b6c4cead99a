/** Where a row stands in the fit chart, which depends on how many inputs it has. */
import { computed } from "@preact/signals";
import { extent } from "d3-array";
import { ramp, toRgb } from "../../draw/colour.ts";
import { clamp, type Point, type Range, type Window } from "../../draw/projection.ts";
import { netFor } from "../../draw/response.ts";
import { countOpenings } from "../../state/experiment/actions.ts";
import { inputCount, problem, rowCount } from "../../state/experiment/experiment.ts";
import { gesture } from "../../state/screen/gesture.ts";
import { known } from "../../state/surface/overview.ts";
import { shownStep } from "../../state/run/playhead.ts";
import { steady } from "../../state/same.ts";
import { palette } from "../../state/screen/theme.ts";
import { padded } from "../../ui/chart.tsx";

/** More dots than this only blot each other out. */
const MOST_DOTS = 2500;

/** The rows that are drawn. Golden-ratio steps spread them evenly, whatever the table's rhythm. */
export const drawnRows = computed(() => {
  const count = rowCount.value;
  return count <= MOST_DOTS
    ? [...Array(count).keys()]
    : Array.from({ length: MOST_DOTS }, (_, n) => Math.floor(n * 0.6180339887498949 % 1 * count));
});

export const testRows = computed(() => new Set(known.value?.test_rows));

/** The net of a row, at the output unit, for the weights under the playhead. */
export const netOf = computed(() =>
  known.value && shownStep.value && netFor(known.value, shownStep.value.weights)
);

/** Input against target, input against input, or, with more inputs, net against target. */
export const placeOf = computed(() => {
  const { inputs, targets } = problem.value;
  const net = inputCount.value > 2 ? netOf.value : null;
  return (row: number): Point =>
    inputCount.peek() === 2
      ? [inputs![row][0], inputs![row][1]]
      : [inputCount.peek() === 1 ? inputs![row][0] : net?.(inputs![row]) ?? 0, targets![row]];
});

let last: { window: Window; opening: number } | null = null;

/** It stands still during a drag, and afterwards while it suits, or a point would seem to jump. */
export const fitWindow = computed<Window>(() => {
  const places = drawnRows.value.map(placeOf.value);
  if (gesture.value === "problem" && last) return last.window;
  const along = (axis: 0 | 1, air: number) => padded(places.map((place) => place[axis]), air);
  const suits = ([low, high]: Range, axis: number) => {
    const [least, most] = along(axis as 0 | 1, 0.02);
    return low <= least && most <= high && high - low < 4 * (most - least);
  };
  if (inputCount.value > 2 || last?.opening !== countOpenings() || !last.window.every(suits)) {
    last = { window: [along(0, 0.12), along(1, 0.12)], opening: countOpenings() };
  }
  return last.window;
});

const SHADES = 33;

const shadeColours = computed(() =>
  ramp(["low", "middle", "high"].map((stop) => palette.value.token(`output-${stop}`)), SHADES)
);

export const targetRange = steady<Range>(() => {
  const { activation, targets } = problem.value;
  const [low, high] = extent(targets!) as Range;
  if (activation === "logistic" || activation === "step") {
    return [Math.min(0, low), Math.max(1, high)];
  }
  if (activation === "tanh") return [Math.min(-1, low), Math.max(1, high)];
  return low < high ? [low, high] : [low - 1, high + 1];
});

/** One scale for targets and outputs alike, so that a row that fits melts into the shading. */
export const shades = computed(() => {
  const [low, high] = targetRange.value;
  const indexOf = (value: number) =>
    Math.round(clamp((value - low) / (high - low), 0, 1) * (SHADES - 1)) || 0;
  return { colours: shadeColours.value, indexOf };
});

/** Halfway between the targets, if they take just two values. */
export const threshold = computed(() => {
  const classes = [...new Set(problem.value.targets)];
  return classes.length === 2 ? (classes[0] + classes[1]) / 2 : null;
});

/** The same colours, each packed as an image holds it. */
export const pixelShades = computed(() =>
  new Uint32Array(Uint8Array.from(shadeColours.value.flatMap((one) => [...toRgb(one), 255])).buffer)
);
