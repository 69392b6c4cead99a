/** The lessons to choose from, and the instructor's files that could not be used. */
import { sum } from "d3-array";
import type { ComponentChildren } from "preact";
import type { Lesson, LessonPlace } from "../../api/lessons.ts";
import { plural } from "../../draw/format.ts";
import { addressOf } from "../../state/lessons/address.ts";
import { library } from "../../state/lessons/library.ts";
import { forgetProgress, stepsLeft } from "../../state/lessons/progress.ts";
import { Icon } from "../../ui/icon.tsx";
import { Failure } from "../../ui/panel.tsx";

interface ListProps {
  /** A presenter starts each lesson from its first step, whatever they have done before. */
  presenting?: boolean;
  onOpen(place: LessonPlace): void;
  children?: ComponentChildren;
}

function Entry(
  { lesson, number, presenting, onOpen }: ListProps & { lesson: Lesson; number: number },
) {
  const { name, title, summary, minutes, steps } = lesson;
  const left = presenting ? [...steps.keys()] : stepsLeft(lesson);
  const place = { name, step: left[0] ?? 0 };
  function open(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(place);
  }
  const done = steps.length - left.length;
  return (
    <li>
      <a class={`lesson-entry ${left.length ? "" : "done"}`} href={addressOf(place)} onClick={open}>
        <span class="lesson-number">{left.length ? number : <Icon name="check" />}</span>
        <h3>{title}</h3>
        <p>{summary}</p>
        <p class="lesson-state">
          {minutes} min ·{" "}
          {left.length === 0
            ? "Done"
            : `${done ? `${done} of ` : ""}${plural(steps.length, "step")}`}
        </p>
      </a>
    </li>
  );
}

function Faults() {
  const faults = library.answer.value?.faults ?? [];
  if (faults.length === 0) return null;
  return (
    <section class="lesson-faults" aria-labelledby="lesson-faults">
      <h3 id="lesson-faults">Lesson files that could not be used</h3>
      <ul>
        {faults.map(({ file, field, message }, n) => (
          <li key={n}>
            <code>{file}</code>
            {field && (
              <>
                , at <code>{field}</code>
              </>
            )}: {message}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function LessonList({ presenting, onOpen, children }: ListProps) {
  const [lessons, failure] = [library.answer.value?.lessons, library.failure.value];
  const begun = lessons?.some((lesson) => stepsLeft(lesson).length < lesson.steps.length);
  return (
    <main class="lesson-list">
      <h2>Why learning gets stuck, and how it gets out</h2>
      <p class="lead">
        {presenting
          ? "Choose a lesson. Each step that you show goes to the phones."
          : "Predict what a neuron will do, watch it run, then try it yourself."}
        {lessons && ` ${plural(lessons.length, "lesson")}, ${
          plural(sum(lessons, ({ minutes }) => minutes), "minute")
        } in all.`}
      </p>
      {children}
      {failure && <Failure text={failure} onRetry={library.retry} />}
      {!lessons && !failure && <p class="quiet">Loading…</p>}
      <ol>
        {lessons?.map((lesson, n) => (
          <Entry key={lesson.name} {...{ lesson, presenting, onOpen }} number={n + 1} />
        ))}
      </ol>
      <Faults />
      {begun && !presenting && (
        <p class="quiet">
          Progress is kept in this browser.{" "}
          <button type="button" class="link" onClick={forgetProgress}>Forget it</button>
        </p>
      )}
    </main>
  );
}
