/** The error surface of a drop or a challenge. It is apart from the lab, which may hold other work. */
import { computed, signal } from "@preact/signals";
import * as api from "../../api/endpoints.ts";
import type { Basins } from "../../api/types.ts";
import { chooseLevels } from "../../draw/levels.ts";
import { cutAlong, planeOf } from "../../draw/plane.ts";
import { project, type Size, squared, type Window } from "../../draw/projection.ts";
import { weightsOf } from "../../draw/weights.ts";
import { resource } from "../server/resource.ts";
import { onReconnection, round } from "./session.ts";

const BANDS = 22;

const side = signal(0);

/** Square, so that the projector and every phone show the very same window. */
export const roundMap = computed(() => {
  if (!round.value?.window || round.value.activity === "explore") return null;
  const { experiment, experiment: { problem, start }, window, plane: cut } = round.value;
  const [across, up] = [...start!.keys()].filter((n) => (problem.held?.[n] ?? null) === null);
  const whole = cut ?? cutAlong([across, up], start!);
  const weights = weightsOf(problem);
  function name(axis: number[], otherwise: string): string {
    const [only, another] = [...axis.keys()].filter((n) => axis[n] !== 0);
    const isWeight = another === undefined && axis[only] === 1 && whole.origin[only] === 0;
    return isWeight ? weights[only].symbol : otherwise;
  }
  return {
    experiment,
    window: squared(window as Window),
    /** Null unless the map is a slice through more than two weights. */
    cut,
    plane: planeOf(whole, [name(whole.x_axis, "u"), name(whole.y_axis, "v")]),
  };
});

export function setMapSize({ width }: Size): void {
  side.value = width;
}

export const mapView = computed(() => {
  const size = { width: side.value, height: side.value };
  return roundMap.value && side.value
    ? project(roundMap.value.plane, roundMap.value.window, size)
    : null;
});

/** Two sizes only, so that a phone gets few bytes and turning it asks for nothing new. */
const large = computed(() => side.value > 480);

export const roundSurface = resource({
  question() {
    if (!roundMap.value || !side.value) return null;
    const { experiment, window, cut: plane } = roundMap.value;
    const resolution = large.value ? 360 : 96;
    return { problem: experiment.problem, plane, window, resolution, within_seconds: 0.05 };
  },
  async ask(request, signal) {
    const grid = await api.surface(request, signal);
    return { grid, levels: chooseLevels(grid.values, BANDS) };
  },
});

/** Of more than two weights only the best is known, and a network has too many copies of that. */
export const minima = resource({
  question() {
    if (!roundMap.value) return null;
    const { experiment: { problem }, window, cut } = roundMap.value;
    return cut && problem.hidden?.length ? null : { problem, window: cut ? null : window };
  },
  async ask({ problem, window }, signal) {
    if (!window) {
      const { best } = await api.overview({ problem }, signal);
      return [{ weights: best.weights, best: true }];
    }
    const { points } = await api.criticalPoints({ problem, window, prove: false }, signal);
    return points.filter(({ kind }) => kind === "minimum");
  },
});

/** It sharpens while a class picks its starts, so it can take as long as the lab's. */
export const roundBasins = resource({
  question() {
    if (!roundMap.value) return null;
    const { experiment, window, cut: plane } = roundMap.value;
    return { experiment, plane, window, resolution: 480, within_seconds: 8 };
  },
  ask: (request, signal, publish: (map: Basins) => void) =>
    api.streamBasins(request, signal, (_, map) => map && publish(map)),
  interrupt: () => true,
});

onReconnection(() => [roundSurface, minima, roundBasins].forEach(({ retry }) => retry()));
