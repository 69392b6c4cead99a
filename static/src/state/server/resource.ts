/**
 * An answer from the server that follows a question about the state.
 *
 * At most one request is in flight, and the next one is for the newest question only, so a late
 * answer cannot overwrite a newer one. The old answer stays until there is a better one. Nothing is
 * asked while nobody reads the resource, which is why a folded panel costs nothing.
 *
 * `answer` is for drawing, together with `stale`. An action may use only `fresh`.
 */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { describeFailure, isFinal, isPassing, retryDelay } from "../../api/failure.ts";
import { gesture } from "../screen/gesture.ts";
import { same } from "../same.ts";

/** Shows part of the answer while the rest is on its way. */
export type Publish<Answer> = (partial: Answer) => void;

interface ResourceOptions<Question, Answer> {
  /** Reads signals. Null means that there is nothing to ask. */
  question(): Question | null;
  ask(question: Question, signal: AbortSignal, publish: Publish<Answer>): Promise<Answer>;
  /** What the answer is about, if the rest of the question only says how finely or where to look. */
  subject?(question: Question): unknown;
  /** Whether to abandon this request once it is out of date. Quick ones are better left to land. */
  interrupt?(running: Question): boolean;
  /** Whether to leave most of a drag's time to answers that the hand is waiting for. */
  patient?(): boolean;
}

export interface Resource<Question, Answer> {
  /** The last answer, whichever question it was for. */
  answer: ReadonlySignal<Answer | null>;
  /** The answer, but only while it is `current`. */
  fresh: ReadonlySignal<Answer | null>;
  /** Whether `answer` must be marked as out of date. In a drag, answers always lag, and are not. */
  stale: ReadonlySignal<boolean>;
  /** The question that `answer` belongs to. */
  asked: ReadonlySignal<Question | null>;
  /** Whether `answer`, whole or in part, is about the present subject. */
  current: ReadonlySignal<boolean>;
  pending: ReadonlySignal<boolean>;
  /** Why the present question has no answer, in words. */
  failure: ReadonlySignal<string | null>;
  /** Whether the failure is the question's own fault, so that a retry cannot help. */
  refused: ReadonlySignal<boolean>;
  retry(): void;
  /** The whole answer to the present question, or null if it fails or the question changes. */
  answered(): Promise<Answer | null>;
}

interface State<Question, Answer> {
  asked: Question | null;
  answer: Answer | null;
  /** The last question to be answered in full or refused. */
  settled: Question | null;
  failure: string | null;
  refused?: boolean;
}

const MOST_RETRIES = 5;
/** Milliseconds after which a request that is out of date may no longer hold up the next. */
const LONGEST_WAIT = 3000;
/** Milliseconds: a little over a frame. */
const NEXT_MOVE = 20;
/** A patient resource rests this many times as long as it last took, up to so many milliseconds. */
const [PATIENCE, LONGEST_REST] = [15, 300];

let gap = 0;

/** During a drag, begin each resource's requests at least this far apart, to spare a shared server. */
export function setRequestGap(milliseconds: number): void {
  gap = milliseconds;
}

const cutOff = signal<ReadonlySet<() => void>>(new Set());

/** Whether any question went unanswered through the network's or the server's fault. */
export const outage = computed(() => cutOff.value.size > 0);

/** Ask those questions again, where they are still open. */
export function resume(): void {
  const retries = cutOff.peek();
  cutOff.value = new Set();
  for (const retry of retries) retry();
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      resolve();
    });
  });
}

export function resource<Question, Answer>(
  options: ResourceOptions<Question, Answer>,
): Resource<Question, Answer> {
  const question = computed(options.question);
  let flight: { question: Question; controller: AbortController; resting: boolean } | null = null;
  let stopFollowing: (() => void) | null = null;
  let watched = false;
  let begun = -Infinity;
  let rest = 0;
  let waiting: ReturnType<typeof setTimeout> | undefined;

  // Readers come and go in the middle of rendering, when no signal may be written.
  const watch = (isWatched: boolean) => () => {
    watched = isWatched;
    queueMicrotask(follow);
  };
  const state = signal<State<Question, Answer>>(
    { asked: null, answer: null, settled: null, failure: null },
    { watched: watch(true), unwatched: watch(false) },
  );
  const update = (change: Partial<State<Question, Answer>>) => {
    state.value = { ...state.peek(), ...change };
  };

  function follow(): void {
    if (watched) {
      stopFollowing ??= effect(() => {
        void [question.value, gesture.value];
        queueMicrotask(advance);
      });
    } else {
      stopFollowing?.();
      stopFollowing = null;
      advance();
    }
  }

  function advance(): void {
    const next = watched ? question.peek() : null;
    if (flight) {
      if (same(flight.question, next)) return;
      const left = gesture.peek() ? LONGEST_WAIT : begun + LONGEST_WAIT - performance.now();
      const disposable = next === null || flight.resting || options.interrupt?.(flight.question);
      clearTimeout(waiting);
      if (disposable || left <= 0) flight.controller.abort();
      else waiting = setTimeout(advance, left);
    } else if (next !== null && !same(next, state.peek().settled)) {
      const due = begun + Math.max(gap, options.patient?.() ? rest : 0);
      const early = gesture.peek() ? due - performance.now() : 0;
      clearTimeout(waiting);
      if (early > 0) waiting = setTimeout(advance, early);
      else void fly(next);
    }
  }

  async function fly(asked: Question): Promise<void> {
    begun = performance.now();
    const own = flight = {
      question: asked,
      controller: new AbortController(),
      resting: false as boolean,
    };
    const { signal } = own.controller;
    const show = (answer: Answer, settled: Question | null) => {
      if (!signal.aborted && flight === own) update({ asked, answer, settled, failure: null });
    };
    for (let attempt = 0; !signal.aborted; attempt++) {
      try {
        show(await options.ask(asked, signal, (part) => show(part, null)), asked);
        break;
      } catch (error) {
        if (signal.aborted || !same(asked, question.peek())) break;
        const delay = attempt < MOST_RETRIES ? retryDelay(error) : null;
        if (delay === null) {
          update({ settled: asked, failure: describeFailure(error), refused: isFinal(error) });
          if (isPassing(error)) cutOff.value = new Set(cutOff.peek()).add(retry);
          break;
        }
        own.resting = true;
        await pause(delay, signal);
        own.resting = false;
      }
    }
    rest = Math.min(PATIENCE * (performance.now() - begun), LONGEST_REST);
    flight = null;
    clearTimeout(waiting);
    // In a drag the next move is about to come. Asking now would keep every answer a move behind.
    if (gesture.peek()) waiting = setTimeout(advance, NEXT_MOVE);
    else advance();
  }

  function retry(): void {
    if (state.peek().failure === null) return;
    update({ settled: null, failure: null });
    advance();
  }

  const settled = computed(() => same(question.value, state.value.settled));
  const { subject = (whole: Question) => whole } = options;
  const current = computed(() => {
    const [now, { asked }] = [question.value, state.value];
    return now !== null && asked !== null && same(subject(now), subject(asked));
  });
  const answer = computed(() => state.value.answer);
  const pending = computed(() => !settled.value && question.value !== null);
  const failure = computed(() => settled.value ? state.value.failure : null);
  return {
    answer,
    current,
    pending,
    failure,
    fresh: computed(() => current.value ? answer.value : null),
    stale: computed(() =>
      answer.value !== null && !current.value && (!gesture.value || failure.value !== null)
    ),
    asked: computed(() => state.value.asked),
    refused: computed(() => state.value.refused ?? false),
    retry,
    answered() {
      const wanted = question.peek();
      return new Promise((resolve) => {
        effect(function () {
          const changed = question.value !== wanted;
          if (pending.value && !changed) return;
          resolve(changed || failure.value || wanted === null ? null : answer.value);
          this.dispose();
        });
      });
    },
  };
}
