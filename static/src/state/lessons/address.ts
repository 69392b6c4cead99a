/** The place in a lesson, kept in the address as `?lesson=trap&step=2`, counting from 1. */
import { computed, effect, signal, untracked } from "@preact/signals";
import type { LessonPlace } from "../../api/lessons.ts";
import { clamp } from "../../draw/projection.ts";
import { lessonNamed, library } from "./library.ts";
import { goToStep, leaveLesson } from "./staging.ts";

const query = signal(location.search);
const wanted = computed(() => new URLSearchParams(query.value));

/** The name in the address, if no lesson has it. */
export const unknownLesson = computed(() => {
  const name = wanted.value.get("lesson");
  return name && library.answer.value && !lessonNamed(name) ? name : null;
});

export function addressOf(place: LessonPlace | null): string {
  const search = place && new URLSearchParams({ lesson: place.name, step: `${place.step + 1}` });
  return location.pathname + (search ? `?${search}` : "");
}

/** Null is the list of lessons. */
export function visit(place: LessonPlace | null): void {
  history.pushState(null, "", addressOf(place));
  query.value = location.search;
}

export function followLessonAddress(): void {
  addEventListener("popstate", () => query.value = location.search);
  effect(() => {
    const lesson = lessonNamed(wanted.value.get("lesson") ?? "");
    const number = Number.parseInt(wanted.value.get("step") ?? "") || 1;
    document.title = `${lesson?.title ?? "Lessons"} · Error Surface`;
    untracked(() => {
      if (!lesson) return leaveLesson();
      goToStep({ name: lesson.name, step: clamp(number, 1, lesson.steps.length) - 1 });
    });
  });
}
