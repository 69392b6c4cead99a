/** A self-paced room, for a member: the lessons that are set, and the way through one. */
import { useState } from "preact/hooks";
import type { OwnLesson } from "../../api/room/types.ts";
import { plural } from "../../draw/format.ts";
import { ownLink, returnToJoinForm } from "../../state/room/attendee.ts";
import {
  guessing,
  homework,
  lessonOnShow,
  opening,
  ownLessons,
  stepOnShow,
  visit,
} from "../../state/room/homework.ts";
import { keys } from "../../state/room/session.ts";
import { Copyable } from "../../ui/copyable.tsx";
import { Failure } from "../../ui/panel.tsx";
import { LessonNumber } from "../lessons/number.tsx";
import { Button } from "./controls.tsx";
import { isDone } from "./marks.tsx";

function Failures() {
  return [homework, opening].map(({ failure, retry }, n) =>
    failure.value && <Failure key={n} text={failure.value} onRetry={retry} />
  );
}

function Entry({ lesson, number }: { lesson: OwnLesson; number: number }) {
  const { edition, title, summary, minutes, steps } = lesson;
  const left = [...steps.keys()].filter((step) => !isDone(steps[step].state));
  const done = steps.length - left.length;
  return (
    <li>
      <button
        type="button"
        class="homework-entry"
        onClick={() => visit({ edition, step: left[0] ?? 0 })}
      >
        <LessonNumber number={number} done={left.length === 0} />
        <b>{title}</b>
        <span>{summary}</span>
        <span class="quiet">
          {minutes} min · {left.length ? `${done} of ${plural(steps.length, "step")}` : "Done"}
        </span>
      </button>
    </li>
  );
}

export function HomeworkList() {
  const [linked, setLinked] = useState(false);
  return (
    <main class="homework" aria-busy={opening.pending.value}>
      <h2>Your homework</h2>
      <p class="lead">
        Stop whenever you like: your work is saved as you go. Your teacher sees your answers, and
        whether you asked for a solution.
      </p>
      <Failures />
      <ol>
        {ownLessons.value?.map((lesson, n) => (
          <Entry key={lesson.edition} lesson={lesson} number={n + 1} />
        ))}
      </ol>
      <p class="quiet">
        This browser remembers you. To be sure of getting back, or to go on elsewhere, keep your own
        link. Whoever has it can answer as you.
      </p>
      {linked && <Copyable noun="own link" text={ownLink.value} rows={3} />}
      <div class="buttons">
        {!linked && <Button onClick={() => setLinked(true)}>Show my own link</Button>}
        <Button onClick={() => returnToJoinForm(keys.peek()!.code)}>I am someone else</Button>
      </div>
    </main>
  );
}

export function HomeworkSteps() {
  const [{ edition, step }, lesson] = [stepOnShow.value!, lessonOnShow.value];
  if (!lesson) return <Failures />;
  const { steps, last_open } = lesson;
  const isLast = step + 1 === steps.length;
  const text = isLast ? "Finish" : steps[step].kind === "predict" ? "Find out" : "Next";
  // Going on settles a prediction, so a change of mind must arrive first.
  const isShut = (n: number) => n > last_open || (n > step && guessing.pending.value);
  return (
    <>
      <Failures />
      <nav class="lesson-steps" aria-label="Steps">
        <ol>
          {steps.map(({ state }, n) => (
            <li key={n}>
              <button
                type="button"
                class={isDone(state) ? "done" : ""}
                aria-label={`Step ${n + 1}${isDone(state) ? ", done" : ""}`}
                aria-current={n === step ? "step" : undefined}
                disabled={isShut(n)}
                onClick={() => visit({ edition, step: n })}
              />
            </li>
          ))}
        </ol>
        <button type="button" class="link" onClick={() => visit(null)}>All lessons</button>
        <Button disabled={step === 0} onClick={() => visit({ edition, step: step - 1 })}>
          Back
        </Button>
        <Button
          primary
          disabled={!isLast && isShut(step + 1)}
          onClick={() => visit(isLast ? null : { edition, step: step + 1 })}
        >
          {text}
        </Button>
      </nav>
    </>
  );
}
