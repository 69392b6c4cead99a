/** The error over the visible window, and its contour levels. */
import { computed } from "@preact/signals";
import * as api from "../api/endpoints.ts";
import { chooseLevels } from "../draw/levels.ts";
import { affordableSide, MOST_WORK } from "./budget.ts";
import { problem, rowCount } from "./experiment.ts";
import { groundIsMoving } from "./gesture.ts";
import { resource } from "./resource.ts";
import { cut } from "./slice.ts";
import { projection } from "./viewport.ts";

const BANDS = 22;
/** Rows × points that a server gets through in a blink. */
const WORK = 4e7;

export const surface = resource({
  question() {
    const view = projection.value;
    if (!view) return null;
    const sharp = Math.max(view.width, view.height) / (groundIsMoving.value ? 5 : 2);
    // The server folds a linear neuron's rows into three, though its limit still counts them all.
    const work = problem.value.activation === "linear" ? MOST_WORK / 4 : WORK;
    const resolution = affordableSide(work, rowCount.value, 32, Math.min(sharp, 448));
    return { problem: problem.value, window: view.window, resolution, plane: cut.value };
  },
  ask: api.surface,
});

export const levels = computed(() =>
  surface.answer.value && chooseLevels(surface.answer.value.values, BANDS)
);
