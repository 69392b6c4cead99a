/** What the presenter has on the projector, and sends to the room. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { LessonPlace, Step } from "../../api/lessons.ts";
import * as api from "../../api/room/endpoints.ts";
import type { Experiment, Schemas } from "../../api/types.ts";
import { experiment } from "../experiment.ts";
import { library, stepAt } from "../lessons/library.ts";
import { goToStep, leaveLesson, lessonPlace, lessonStep } from "../lessons/staging.ts";
import { paragraphs, plainText } from "../lessons/text.ts";
import { same } from "../same.ts";
import { frame, framing } from "../viewport.ts";
import { attempt, hear, keys, poll, round } from "./session.ts";
import { showRound } from "./showing.ts";

export type Screen = "invitation" | "lab" | "lessons" | "activity";

const LONGEST_LINE = 400;

const shown = signal<Screen>("invitation");
/** Where the lesson was left, for coming back to it after a drop or a detour through the lab. */
let bookmark: LessonPlace | null = null;
let queue: Promise<unknown> = Promise.resolve();
let sending = 0;
/** The latest round that this tab knows of, as `round` holds it. */
let known: unknown = null;

export const screen = computed(() =>
  shown.value === "activity" && round.value?.activity === "explore" ? "lab" : shown.value
);

export function showScreen(next: Screen): void {
  batch(() => {
    if (next === "lab") leaveLesson();
    if (next === "lessons" && bookmark && !lessonStep.peek()) goToStep(bookmark);
    shown.value = next;
  });
}

/** One at a time, so that quick clicks reach the room in their order. */
function begin(next: Schemas["NewRound"]): void {
  const own = keys.peek()!;
  sending++;
  queue = queue.then(() =>
    attempt(async () => {
      const begun = await api.beginRound(own, next);
      batch(() => {
        hear({ type: "round", ...begun });
        known = round.peek();
        if (begun.activity !== "explore") shown.value = "activity";
      });
      if (poll.peek()) await api.dismissPoll(own, poll.peek()!.id);
    }).finally(() => sending--)
  );
}

/** A prediction keeps its run out of the lab, but a drop or a challenge needs it. */
function onShow(): Schemas["NewRound"] {
  if (screen.peek() === "activity") {
    const { experiment, window, lesson } = round.peek()!;
    return { experiment, lesson, window: window as Schemas["NewRound"]["window"] };
  }
  const step = lessonStep.peek();
  return {
    experiment: step?.kind === "predict" ? step.experiment : experiment.peek(),
    window: framing.peek() ? null : frame.peek(),
    lesson: lessonPlace.peek(),
  };
}

export const labIsSent = computed(() =>
  round.value?.activity === "explore" && !round.value.lesson &&
  same(round.value.experiment, experiment.value)
);

export const sendLab = () => begin(onShow());
export const beginChallenge = () => begin({ ...onShow(), activity: "challenge" });

export function beginDrop(change: Partial<Experiment> = {}): void {
  const base = onShow();
  begin({ ...base, experiment: { ...base.experiment, ...change }, activity: "drop" });
}

export const endRound = () => attempt(() => api.reveal(keys.peek()!));

/** Null goes back to the list of lessons. */
export function sendStep(lesson: LessonPlace | null): void {
  bookmark = lesson;
  if (!lesson) return leaveLesson();
  goToStep(lesson);
  const { experiment, window } = stepAt(lesson)!;
  begin({ experiment, window: window as Schemas["NewRound"]["window"], lesson });
}

export const askRoom = (next: Schemas["NewPoll"]) => attempt(() => api.ask(keys.peek()!, next));
export const revealPoll = () => attempt(() => api.revealPoll(keys.peek()!, poll.peek()!.id));
export const dismissPoll = () => attempt(() => api.dismissPoll(keys.peek()!, poll.peek()!.id));

/** A prediction's text ends with its question. */
export function askPrediction({ text, options, answer }: Step): void {
  const line = (words: string) => plainText(words).slice(0, LONGEST_LINE);
  const next = { question: line(paragraphs(text).at(-1)!), options: options.map(line), answer };
  queue = queue.then(() => askRoom(next));
}

/** Take up any round that this tab did not begin: after a reload, or from another device. */
export function followOwnRoom(): () => void {
  return effect(() => {
    const now = round.value;
    if (!now || now === known || sending || (now.lesson && !library.answer.value)) return;
    known = now;
    untracked(() => {
      bookmark = now.lesson && stepAt(now.lesson) ? now.lesson : null;
      if (bookmark) goToStep(bookmark);
      else showRound(now);
      const lab = now.round === 1 ? "invitation" : "lab";
      shown.value = now.activity !== "explore" ? "activity" : bookmark ? "lessons" : lab;
    });
  });
}
