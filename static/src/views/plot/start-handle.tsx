/** The start of the run, moved by pointer or by the arrow keys. */
import { batch } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { formatNumber } from "../../draw/format.ts";
import { clamp, contains, type Point, type Projection } from "../../draw/projection.ts";
import { startFrom } from "../../state/actions.ts";
import { setStart } from "../../state/experiment.ts";
import { setGesture } from "../../state/gesture.ts";
import { seek } from "../../state/playhead.ts";
import { start } from "../../state/run.ts";
import { pointWithin } from "../../ui/measure.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function StartHandle({ view }: { view: Projection }) {
  /** Where on the handle it was grabbed, so that it does not jump to the pointer. */
  const grip = useRef<Point | null>(null);
  if (!start.value) return null;
  const [x, y] = view.toScreen(start.value);
  if (!contains(view, [x, y], -1)) return null;

  const inside = (
    [px, py]: Point,
  ): Point => [clamp(px, 2, view.width - 2), clamp(py, 2, view.height - 2)];
  const pointer = (event: TargetedPointerEvent<HTMLElement>) =>
    pointWithin(event.currentTarget.parentElement!, event);

  function grab(event: TargetedPointerEvent<HTMLElement>) {
    if (event.button !== 0) return;
    const [px, py] = pointer(event);
    grip.current = [px - x, py - y];
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function drag(event: TargetedPointerEvent<HTMLElement>) {
    if (!grip.current) return;
    const [px, py] = pointer(event);
    const to = inside([px - grip.current[0], py - grip.current[1]]);
    batch(() => {
      setGesture("start");
      startFrom(to);
    });
  }

  function release() {
    grip.current = null;
    setGesture(null);
  }

  function nudge(event: KeyboardEvent) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 40 : 8;
    // Not `startFrom`: on a coarse basin map, a small move would snap back to the same cell.
    setStart(view.toWeights(inside([x + pixels * direction[0], y + pixels * direction[1]])));
    seek(Infinity);
  }

  return (
    <button
      type="button"
      class="start-handle"
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label={`Start, at ${
        start.value.map((weight) => formatNumber(weight)).join(", ")
      }. The arrow keys move it.`}
      onPointerDown={grab}
      onPointerMove={drag}
      onLostPointerCapture={release}
      onKeyDown={nudge}
    />
  );
}
