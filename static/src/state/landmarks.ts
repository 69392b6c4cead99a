/** The minima, saddles and peaks in view: found at once, and then proved. */
import { computed } from "@preact/signals";
import * as api from "../api/endpoints.ts";
import type { CriticalPoints, Problem } from "../api/types.ts";
import type { Window } from "../draw/projection.ts";
import { problem } from "./experiment.ts";
import { groundIsMoving } from "./gesture.ts";
import { type Resource, resource } from "./resource.ts";
import { projection } from "./viewport.ts";

interface Question {
  problem: Problem;
  window: Window;
  prove: boolean;
}

export const landmarks: Resource<Question, CriticalPoints> = resource({
  question: () =>
    projection.value &&
    { problem: problem.value, window: projection.value.window, prove: !groundIsMoving.value },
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
});

export const bestIsProven = computed(() => landmarks.answer.value?.best.proven ?? false);
