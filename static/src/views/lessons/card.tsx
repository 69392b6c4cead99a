/** What a step says, and what it asks. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { LessonPlace, Step } from "../../api/lessons.ts";
import { lessonNamed, stepAt } from "../../state/lessons/library.ts";
import { guessAt, markDone } from "../../state/lessons/progress.ts";
import { departed, goToStep } from "../../state/lessons/staging.ts";
import { paragraphs, parts, plainText } from "../../state/lessons/text.ts";
import { Options } from "../room/poll.tsx";

const KINDS: Record<Step["kind"], string> = {
  predict: "Predict",
  run: "Run",
  explain: "Explain",
  try: "Try it yourself",
};

export function Prose({ text }: { text: string }) {
  return paragraphs(text).map((paragraph, n) => (
    <p key={n}>
      {parts(paragraph.replace(/ ([−=]) /g, "\u00a0$1\u00a0")).map((part, k) =>
        k % 2 ? <em key={k}>{part}</em> : part
      )}
    </p>
  ));
}

/** The answer to the step before, if that was a prediction. */
function Answer({ place: { name, step } }: { place: LessonPlace }) {
  const before = { name, step: step - 1 };
  const asked = stepAt(before);
  if (asked?.kind !== "predict") return null;
  const guess = guessAt(before);
  const option = (n: number) => `“${plainText(asked.options[n])}”`;
  const right = guess === asked.answer;
  return (
    <p class={`lesson-answer ${right ? "right" : ""}`}>
      {right
        ? "You were right:"
        : `${guess === null ? "" : `You said ${option(guess)}. `}The answer:`}{" "}
      <strong>{plainText(asked.options[asked.answer!])}</strong>
    </p>
  );
}

export function Guess({ place }: { place: LessonPlace }) {
  return (
    <Options
      poll={{ options: stepAt(place)!.options.map(plainText) }}
      chosen={guessAt(place)}
      onChoose={(choice) => markDone(place, choice)}
    />
  );
}

export function Card({ place, children }: { place: LessonPlace; children?: ComponentChildren }) {
  const lesson = lessonNamed(place.name)!;
  const { kind, title, text } = lesson.steps[place.step];
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    card.current!.parentElement!.scrollTo(0, 0);
    scrollTo(0, 0);
  }, [place]);
  return (
    <article class="lesson-card" data-kind={kind} ref={card}>
      <div class="lesson-text" aria-live="polite">
        <p class="lesson-kicker">
          <b>{KINDS[kind]}</b> {lesson.title}, {place.step + 1} of {lesson.steps.length}
        </p>
        <h2>{title}</h2>
        <Answer place={place} />
        <Prose text={text} />
      </div>
      {children}
      {departed.value && kind !== "try" && (
        <button
          type="button"
          class="link"
          onClick={() => goToStep(place)}
        >
          Put back what the text describes
        </button>
      )}
    </article>
  );
}
