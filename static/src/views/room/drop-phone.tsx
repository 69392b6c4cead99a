/** Everyone drops a ball, on a phone: pick a start, and learn its fate after the release. */
import type { TargetedMouseEvent } from "preact";
import { useEffect } from "preact/hooks";
import type { Status } from "../../api/types.ts";
import { formatError, formatNumber } from "../../draw/format.ts";
import { clamp, contains, type Point, type Projection } from "../../draw/projection.ts";
import { entering, formerStart, ownRun, ownStart, pickStart } from "../../state/room/answers.ts";
import { drop, fallen, paths, watchForRelease } from "../../state/room/drop.ts";
import { mapView, roundMap } from "../../state/room/map.ts";
import { revealed } from "../../state/room/session.ts";
import { ARROWS } from "../../ui/drag.ts";
import { pointWithin } from "../../ui/measure.ts";
import { Failure } from "../../ui/panel.tsx";
import { statusColour } from "../../ui/words.ts";
import { Button } from "./controls.tsx";
import { Fall } from "./fall.tsx";
import { RoomMap, Slice } from "./map.tsx";

const FATES: Record<Status, [string, string]> = {
  global_minimum: ["You found the best minimum!", "Your ball came to rest at an error of"],
  local_minimum: ["You are trapped!", "Lower ground exists, but your ball is stuck at an error of"],
  saddle: ["You stopped on a saddle.", "Your ball is balanced at an error of"],
  plateau: ["You are stranded on a plateau.", "The ground is too flat to roll on, at an error of"],
  no_minimum: ["You are nearing the best fit!", "As your weights grow, your error has fallen to"],
  oscillating: ["You are still bouncing.", "Your ball cannot settle. Its error is now"],
  diverged: ["You flew off the map!", "Your ball's error grew to"],
  unfinished: ["You ran out of steps.", "Your ball was still rolling, at an error of"],
};

function pickAt(view: Projection, [x, y]: Point): void {
  pickStart(view.toWeights([clamp(x, 2, view.width - 2), clamp(y, 2, view.height - 2)]));
}

function pickAtRandom(): void {
  const view = mapView.peek();
  if (view) pickAt(view, [Math.random() * view.width, Math.random() * view.height]);
}

function Picker({ view }: { view: Projection }) {
  const [x, y] = ownStart.value ? view.toScreen(ownStart.value) : [view.width / 2, view.height / 2];
  // A click that a key made has no place of its own.
  const tap = (event: TargetedMouseEvent<HTMLElement>) =>
    pickAt(view, event.detail ? pointWithin(event.currentTarget, event) : [x, y]);
  function nudge(event: KeyboardEvent) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    pickAt(view, [x + view.width / 30 * direction[0], y + view.width / 30 * direction[1]]);
  }
  return (
    <button
      type="button"
      class="picker"
      aria-label="Pick your start. The arrow keys move it."
      disabled={revealed.value}
      onClick={tap}
      onKeyDown={nudge}
    >
      {ownStart.value && <span class="own-ball" style={{ left: `${x}px`, top: `${y}px` }} />}
    </button>
  );
}

function Waiting() {
  const [start, failure] = [ownStart.value, entering.failure.value];
  if (failure) return <Failure text={failure} onRetry={entering.retry} />;
  if (!start) {
    return (
      <p>
        Tap the map to place your ball. Darker is lower. <Slice />
      </p>
    );
  }
  if (entering.pending.value) return <p>Placing your ball…</p>;
  return (
    <p>
      <strong>Your ball is ready</strong> at{" "}
      ({roundMap.value!.plane.flatten(start).map((each) => formatNumber(each)).join(", ")}). You can
      move it until the release.
    </p>
  );
}

function Fate() {
  if (!ownRun.value) {
    return <p>The balls were released before you picked a start. Watch the big screen.</p>;
  }
  if (paths.failure.value) return <Failure text={paths.failure.value} onRetry={paths.retry} />;
  const run = paths.answer.value?.paths.at(0);
  if (!fallen.value || !run) return <p>Released! Watch the big screen.</p>;
  const [headline, detail] = FATES[run.status];
  return (
    <p class="fate" data-fate={run.status} style={{ "--status": statusColour(run.status) }}>
      <strong>{headline}</strong> {detail} {formatError(run.loss)}.
    </p>
  );
}

function Shortcuts() {
  const [former, view] = [formerStart.value, mapView.value];
  const onMap = former && view && contains(view, view.toScreen(former));
  return (
    <>
      {onMap && (
        <Button onClick={() => pickAt(view, view.toScreen(former))}>Same start as last time</Button>
      )}
      <Button onClick={pickAtRandom}>Pick for me</Button>
    </>
  );
}

export function DropPhone() {
  useEffect(watchForRelease, []);
  const released = drop.value;
  return (
    <main class="handset">
      <h2>Drop your ball</h2>
      <RoomMap>
        {(view) => released ? <Fall view={view} drop={released} /> : <Picker view={view} />}
      </RoomMap>
      <div class="handset-news" role="status">{revealed.value ? <Fate /> : <Waiting />}</div>
      {!revealed.value && <Shortcuts />}
    </main>
  );
}
