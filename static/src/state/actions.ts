/** Actions that reach across several parts of the state. */
import { batch, computed, signal } from "@preact/signals";
import type { Experiment, Preset, Problem } from "../api/types.ts";
import type { Point, Window } from "../draw/projection.ts";
import { measuredCell } from "./basins.ts";
import { chooseOptimizer, editProblem, problem, setExperiment, setStart } from "./experiment.ts";
import { setLogLoss, setOpen } from "./layout.ts";
import { present, seek } from "./playhead.ts";
import { presets } from "./presets.ts";
import { enterOptimizers, pin, setRivals } from "./race.ts";
import { forgetWaysOut, measureWaysOut } from "./remedies.ts";
import { same } from "./same.ts";
import { frameMinima, projection, setFrame } from "./viewport.ts";

const opened = signal<Preset | null>(presets[0]);

/** The preset that the experiment began as, however it has been edited since. */
export const preset = computed(() => opened.value);

/** Begin afresh with another experiment. Without a window, the minima are framed. */
export function openExperiment(next: Experiment, window: Window | null = null): void {
  batch(() => {
    opened.value = null;
    setRivals([]);
    forgetWaysOut();
    setExperiment(next);
    if (window) setFrame(window);
    else frameMinima();
  });
  present();
}

export function openPreset(next: Preset): void {
  batch(() => {
    openExperiment(next.experiment, next.window as Window | null);
    opened.value = next;
    // In a ravine the first step removes nearly all the error, and a linear chart shows no more.
    setLogLoss(next.group === "scaling");
  });
}

export function resetView(): void {
  const home = opened.peek();
  if (home?.window && same(home.experiment.problem, problem.peek())) {
    setFrame(home.window as Window);
  } else frameMinima();
}

/** For a change that can move the minima far from where the user is looking. */
export function reshapeProblem(change: Partial<Problem>): void {
  batch(() => {
    editProblem(change);
    resetView();
  });
}

/** Start from a pixel of the plot, and show the whole path from there. */
export function startFrom(pixel: Point): void {
  const view = projection.peek();
  if (!view) return;
  // A basin map speaks only for the starts that it measured, so those are the ones on offer.
  const cell = measuredCell(view.screenToPlane(pixel));
  batch(() => {
    setStart(cell ? view.plane.lift(cell.point) : view.toWeights(pixel));
    seek(Infinity);
  });
}

export function tryMomentum(): void {
  batch(() => {
    pin({ sharesStart: true });
    chooseOptimizer("momentum");
  });
  present();
}

export function raceOptimizers(): void {
  enterOptimizers();
  setOpen("race", true);
  present();
}

export function showWaysOut(): void {
  setOpen("ways-out", true);
  measureWaysOut();
}
