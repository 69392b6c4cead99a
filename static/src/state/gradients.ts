/** The slope of the error on a square lattice over the view. */
import * as api from "../api/endpoints.ts";
import { clamp, type Window } from "../draw/projection.ts";
import { problem } from "./experiment.ts";
import { layer } from "./layout.ts";
import { resource } from "./resource.ts";
import { projection } from "./viewport.ts";

const SPACING = 30;

export const gradients = resource({
  question() {
    const view = projection.value;
    if (!view || layer.value !== "gradient") return null;
    const resolution = clamp(Math.ceil(Math.max(view.width, view.height) / SPACING), 2, 96);
    const [near, far] = [SPACING / 2, (resolution - 0.5) * SPACING];
    const [left, top] = view.screenToPlane([near, near]);
    const [right, bottom] = view.screenToPlane([far, far]);
    return { problem: problem.value, window: [[left, right], [bottom, top]] as Window, resolution };
  },
  ask: api.gradients,
});
