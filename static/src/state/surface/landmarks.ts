/** The minima, saddles and peaks in view: found at once, and then proved. */
import { computed } from "@preact/signals";
import * as api from "../../api/endpoints.ts";
import type { CriticalPoints, Problem } from "../../api/types.ts";
import type { Window } from "../../draw/projection.ts";
import { problem, weightCount, wholeSurface } from "../experiment/experiment.ts";
import { surfaceIsMoving } from "../screen/gesture.ts";
import { type Resource, resource } from "../server/resource.ts";
import { same } from "../same.ts";
import { overview } from "./overview.ts";
import { projection } from "./viewport.ts";

interface Question {
  problem: Problem;
  window: Window;
  prove: boolean;
}

export const landmarks: Resource<Question, CriticalPoints> = resource({
  question: () =>
    projection.value && wholeSurface.value
      ? { problem: problem.value, window: projection.value.window, prove: !surfaceIsMoving.value }
      : null,
  subject: ({ problem }) => problem,
  async ask(request, signal, publish) {
    const known = landmarks.asked.peek()?.problem === request.problem
      ? landmarks.answer.peek()
      : null;
    const found = await api.criticalPoints({ ...request, prove: false }, signal);
    // That a minimum is global does not depend on the view, so panning must not unprove it.
    if (known?.best.proven) found.best = known.best;
    if (!request.prove) return found;
    publish(found);
    return api.criticalPoints(request, signal);
  },
  interrupt: (running) => running.prove,
  patient: () => true,
});

/** Null on a slice: what looks like a basin there need not be one. */
export const knownLandmarks = computed(() => {
  const found = landmarks.answer.value;
  return wholeSurface.value && found?.best.weights.length === weightCount.value ? found : null;
});

/** Whether the landmarks were looked for in the present view, and not only on the present surface. */
export const landmarksAreOfView = computed(() =>
  landmarks.current.value && same(landmarks.asked.value?.window, projection.value?.window)
);

/** A network's run is `no_minimum` only with every row on its target's side. */
export const lowest = computed(() => ({
  proven: landmarks.fresh.value?.best.proven ?? false,
  fitsEveryRow: problem.value.hidden.length > 0 || overview.answer.value?.best.loss === 0,
}));
