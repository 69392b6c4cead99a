import { Icon } from "../../ui/icon.tsx";

/** A lesson's place in its list, which gives way to a tick once it is done. */
export function LessonNumber({ number, done }: { number: number; done: boolean }) {
  return (
    <span class={`lesson-number ${done ? "done" : ""}`}>
      {done ? <Icon name="check" /> : number}
    </span>
  );
}
