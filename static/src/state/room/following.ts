/** Keeps an attendee's lab on the presenter's round, or on their own draft. */
import { computed, effect, untracked } from "@preact/signals";
import type { Experiment } from "../../api/types.ts";
import { gesture } from "../gesture.ts";
import { library, stepAt } from "../lessons/library.ts";
import { markDone } from "../lessons/progress.ts";
import { goToStep, leaveLesson, lessonPlace, lessonStep } from "../lessons/staging.ts";
import { plainText } from "../lessons/text.ts";
import { seek } from "../playhead.ts";
import { same } from "../same.ts";
import { scene, showScene } from "../scene.ts";
import { ownVote } from "./answers.ts";
import { drafts, explore, keepDraft, newDraftId, openDraft } from "./drafts.ts";
import { poll, round } from "./session.ts";
import { showRound } from "./showing.ts";

/** A prediction must not be run while its lesson is still on the way. */
export const awaitingLesson = computed(() =>
  openDraft.value === null && Boolean(round.value?.lesson) && !library.answer.value
);

/** The experiment as it was handed out, and the draft in which changes to it are kept. */
let given: Experiment | null = null;
let draftId = 0;

function follow(): void {
  const now = round.peek()!;
  if (now.lesson && stepAt(now.lesson)) goToStep(now.lesson);
  else showRound(now);
  given = scene.peek().experiment;
  draftId = newDraftId();
}

function resume(id: number): void {
  const draft = drafts.peek().find((each) => each.id === id);
  leaveLesson();
  if (draft && !same(draft.scene, scene.peek())) {
    showScene(draft.scene);
    seek(Infinity);
  } else if (!draft && (given === null || round.peek()!.activity !== "explore")) {
    showRound(round.peek()!);
  }
  given = scene.peek().experiment;
  draftId = id;
}

/** Until the function that is returned is called. */
export function followRoom(): () => void {
  given = null;
  const stopShowing = effect(() => {
    const id = openDraft.value;
    if (id !== null) untracked(() => round.value && resume(id));
    else if (round.value && !awaitingLesson.value) untracked(follow);
  });
  const stopKeeping = effect(() => {
    const now = scene.value;
    const step = lessonStep.peek();
    if (gesture.value || given === null || step?.kind === "predict") return;
    const kept = drafts.peek().some(({ id }) => id === draftId);
    if (!kept && same(now.experiment, given)) return;
    keepDraft({ id: draftId, scene: now });
    // Playing with a lesson's step is following. Any other change is the start of exploring.
    if (openDraft.peek() === null && !step) explore(draftId);
  });
  // A vote on a prediction is the guess that the next step answers.
  const stopGuessing = effect(() => {
    const [step, choice] = [lessonStep.value, ownVote.value];
    const asked = step?.kind === "predict" &&
      same(poll.value?.options, step.options.map(plainText));
    if (asked && choice !== null) markDone(lessonPlace.peek()!, choice);
  });
  return () => {
    stopGuessing();
    stopShowing();
    stopKeeping();
    leaveLesson();
  };
}
