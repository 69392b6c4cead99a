/** Lessons, and their automatic checks. */
import { postForJson } from "./http.ts";
import { requestJson } from "./room/request.ts";
import type { Experiment, Schemas } from "./types.ts";

export type Step = Omit<Schemas["Step"], "experiment" | "race" | "solution"> & {
  experiment: Experiment;
  race: Experiment[];
  solution: Experiment | null;
};
export type Lesson = Omit<Schemas["Lesson"], "steps"> & { steps: Step[] };
export type LessonPlace = Schemas["LessonPlace"];
/** A step, with all that is needed to show it. */
export type LessonPage = Omit<Schemas["RoomStep"], "step"> & { step: Step };

/** It has no time limit: the server may first have to compile, and to run every lesson. */
export function lessons(_question: unknown, signal: AbortSignal) {
  return requestJson<{ lessons: Lesson[]; faults: Schemas["LessonFault"][] }>(
    "GET",
    "/api/lessons",
    { signal },
  );
}

export function mark({ name, step }: LessonPlace, answer: Schemas["Answer"], signal: AbortSignal) {
  const path = `/api/lessons/${encodeURIComponent(name)}/steps/${step}/answer`;
  return postForJson<Schemas["Check"]>(path, answer, signal);
}
