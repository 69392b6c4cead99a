/** The lessons to choose from, and the instructor's files that could not be used. */
import { groups, sum } from "d3-array";
import type { ComponentChildren } from "preact";
import type { Lesson, LessonPlace } from "../../api/lessons.ts";
import { plural } from "../../draw/format.ts";
import { addressOf } from "../../state/lessons/address.ts";
import { library } from "../../state/lessons/library.ts";
import { forgetProgress, stepsLeft } from "../../state/lessons/progress.ts";
import { PICTURE_SIDE, pictures } from "../../state/lessons/pictures.ts";
import { FirstStart } from "../../ui/first-start.tsx";
import { Failure } from "../../ui/panel.tsx";
import { Miniature } from "../header/miniature.tsx";
import { LessonNumber } from "./number.tsx";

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
  const grid = pictures.answer.value?.[name];
  const done = steps.length - left.length;
  return (
    <li>
      <a class="lesson-entry" href={addressOf(place)} onClick={open}>
        <span class="lesson-picture">
          {grid && <Miniature grid={grid} side={PICTURE_SIDE} bands={11} />}
          <LessonNumber number={number} done={left.length === 0} />
        </span>
        <h4>{title}</h4>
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
      <h2>How neural networks learn</h2>
      <p class="lead">
        {presenting
          ? "Choose a lesson. Each step that you show goes to the phones."
          : "Predict what a neuron will do, watch it run, then try it yourself."}
      </p>
      {children}
      {failure && <Failure text={failure} onRetry={library.retry} />}
      {!lessons && !failure && (
        <p class="quiet">
          Loading…<FirstStart />
        </p>
      )}
      {groups(lessons ?? [], ({ lecture }) => lecture ?? "More lessons").map(([title, group]) => (
        <section key={title} class="lecture">
          <h3>
            {title} <small>{plural(sum(group, ({ minutes }) => minutes), "minute")}</small>
          </h3>
          <ol>
            {group.map((lesson) => (
              <Entry
                key={lesson.name}
                {...{ lesson, presenting, onOpen }}
                number={lessons!.indexOf(lesson) + 1}
              />
            ))}
          </ol>
        </section>
      ))}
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
