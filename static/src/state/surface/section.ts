/** The error along a straight line through weight space. */
import { computed, signal } from "@preact/signals";
import * as api from "../../api/endpoints.ts";
import { problem, weightCount } from "../experiment/experiment.ts";
import { isOpen } from "../screen/layout.ts";
import { resource } from "../server/resource.ts";
import { outcome, shownStart } from "../run/run.ts";
import { same } from "../same.ts";

export interface Line {
  start: number[];
  end: number[];
}

// A line drawn across one table's surface means nothing on another's.
const drawn = signal<{ line: Line; inputs: unknown } | null>(null);

export const ownLine = computed(() => {
  const { line, inputs } = drawn.value ?? {};
  return inputs === problem.value.inputs && line?.start.length === weightCount.value ? line : null;
});

/** Unless one is set: from a trap to the better minimum, or else from the run's start to its end. */
export const sectionLine = computed<Line | null>(() => {
  if (ownLine.value) return ownLine.value;
  const [from, ended] = [shownStart.value, outcome.value];
  if (!from || !ended) return null;
  if (ended.better && ended.status === "local_minimum") {
    return { start: ended.weights, end: ended.better.weights };
  }
  const travelled = ended.status !== "diverged" && !same(from, ended.weights);
  return { start: from, end: travelled ? ended.weights : from.map((weight) => weight + 1) };
});

export const sectionIsShown = computed(() => isOpen("curvature") && isOpen("section"));

/** Null returns to the line that follows the run. */
export function setSection(line: Line | null): void {
  drawn.value = line && { line, inputs: problem.peek().inputs };
}

/** The error along whichever line `line` gives. */
export function sectionAlong(line: () => Line | null) {
  return resource({
    question() {
      const ends = line();
      return ends && { problem: problem.value, ...ends, resolution: 241 };
    },
    ask: api.section,
  });
}

export const section = sectionAlong(() => sectionLine.value);
