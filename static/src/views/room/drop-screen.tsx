/** Everyone drops a ball, on the projector. */
import { sum } from "d3-array";
import { useEffect, useState } from "preact/hooks";
import type { Status } from "../../api/types.ts";
import { formatCount, formatShare, plural } from "../../draw/format.ts";
import { contains, type Projection } from "../../draw/projection.ts";
import { ballRadius, paintBalls } from "../../draw/room/balls.ts";
import { type Drop, tally } from "../../draw/room/drop.ts";
import { switched } from "../../state/experiment/experiment.ts";
import {
  drop,
  fallen,
  paths,
  playFall,
  watchForRelease,
  wholeIndex,
} from "../../state/room/drop.ts";
import { mapView, roundBasins } from "../../state/room/map.ts";
import { beginDrop, endRound } from "../../state/room/presenting.ts";
import { members, revealed, round, runs } from "../../state/room/session.ts";
import { palette } from "../../state/screen/theme.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { Swatch } from "../../ui/marker.tsx";
import { Failure } from "../../ui/panel.tsx";
import { statusColour } from "../../ui/words.ts";
import { Button } from "./controls.tsx";
import { Fall } from "./fall.tsx";
import { SmallInvitation } from "./invitation.tsx";
import { Basins, RoomMap, Slice, Tag } from "./map.tsx";
import { describeOptimizer, fate } from "./words.ts";

/** So many of the latest picks wear their owner's name. */
const NAMED = 8;

function drawPicks(context: CanvasRenderingContext2D): void {
  const view = mapView.value;
  if (!view) return;
  const { token } = palette.value;
  const centres = runs.value.map(({ start }) => view.toScreen(start));
  paintBalls(context, centres, ballRadius(centres.length, view), token("run-0"), token("paper"));
}

function Picks({ view }: { view: Projection }) {
  const gap = ballRadius(runs.value.length, view) + 4;
  const latest = runs.value.slice(-NAMED).filter(({ start }) =>
    contains(view, view.toScreen(start))
  );
  return (
    <>
      <Canvas class="layer balls" size={view} draw={drawPicks} />
      {latest.map(({ member, name, start }) => (
        <Tag
          key={`${member} ${start}`}
          class="pick"
          at={view.toScreen(start)}
          view={view}
          gap={gap}
        >
          {name}
        </Tag>
      ))}
    </>
  );
}

function Gathering() {
  const count = runs.value.length;
  return (
    <>
      <p class="lead">Tap a start on your phone. Will your ball find the lowest point?</p>
      <p class="picked">
        <b>{formatCount(count)}</b> of {formatCount(members.value.length)} ready
      </p>
      {!revealed.value && (
        <Button primary disabled={count === 0} onClick={endRound}>Release the balls</Button>
      )}
      {revealed.value && count === 0 && <p>This drop ended with no ball in it.</p>}
      {revealed.value && count > 0 && (
        paths.failure.value
          ? <Failure text={paths.failure.value} onRetry={paths.retry} />
          : <p class="lead">Here they go…</p>
      )}
      <SmallInvitation />
    </>
  );
}

const ending = (balls: Drop["balls"], kind: Status) =>
  balls.filter(({ status }) => status === kind).length;

/** The good end and the bad. A network often has no minimum to find, and is stuck on a plateau. */
function mainFates(balls: Drop["balls"]): [Status, Status] {
  const commoner = (usual: Status, other: Status) =>
    ending(balls, other) > ending(balls, usual) ? other : usual;
  return [commoner("global_minimum", "no_minimum"), commoner("local_minimum", "plateau")];
}

function Tally({ drop: { balls, step, length } }: { drop: Drop }) {
  const counts = tally(balls, wholeIndex.value);
  const statuses = [...new Set<Status>([...mainFates(balls), ...counts.keys()])];
  const rolling = balls.length - sum(counts.values());
  return (
    <div class="tally" aria-live="polite" aria-busy={!fallen.value}>
      <ul>
        {statuses.map((status) => (
          <li key={status} data-fate={status}>
            <b>{formatCount(counts.get(status) ?? 0)}</b>
            <span>
              <Swatch colour={statusColour(status)} /> {fate(status)}
            </span>
          </li>
        ))}
      </ul>
      <div class="tally-bar">
        {statuses.map((status) => (
          <span
            key={status}
            style={{
              width: `${100 * (counts.get(status) ?? 0) / balls.length}%`,
              background: statusColour(status),
            }}
          />
        ))}
      </div>
      <p class="tally-note">
        {fallen.value
          ? plural(balls.length, "ball")
          : `Step ${formatCount(step[Math.min(wholeIndex.value, length, step.length - 1)])}: ${
            formatCount(rolling)
          } still rolling`}
      </p>
    </div>
  );
}

function Moral({ drop: { balls } }: { drop: Drop }) {
  const ends = roundBasins.current.value && roundBasins.answer.value?.ends;
  const [, kind] = mainFates(balls);
  const [were, place] = kind === "plateau" ? ["stranded", "a plateau"] : ["trapped", "a trap"];
  const stuck = ending(balls, kind);
  const share = ends && sum(ends, (end) => end.status === kind ? end.share : 0);
  return (
    <p class="lead moral">
      <strong>
        {stuck ? `${formatShare(stuck / balls.length)} of you were` : "Nobody was"} {were}.
      </strong>{" "}
      {typeof share === "number" &&
        `Each start on the map is coloured by its fate, and ${
          share ? formatShare(share) : "none"
        } lead to ${place}.`}
      {roundBasins.failure.value}
    </p>
  );
}

export function DropScreen() {
  useEffect(watchForRelease, []);
  const [wantsBasins, setWantsBasins] = useState(true);
  const { optimizer } = round.value!.experiment;
  const released = drop.value;
  const overBasins = fallen.value && wantsBasins;
  return (
    <main class="arena" data-phase={fallen.value ? "fallen" : released ? "falling" : "picking"}>
      <RoomMap>
        {(view) => (
          <>
            <Basins view={view} shown={overBasins} />
            {released
              ? <Fall view={view} drop={released} overBasins={overBasins} />
              : <Picks view={view} />}
          </>
        )}
      </RoomMap>
      <div class="arena-side">
        <hgroup>
          <h2>Everyone drops a ball</h2>
          <p>{describeOptimizer(optimizer)}</p>
          {round.value!.plane && (
            <p>
              <Slice />
            </p>
          )}
        </hgroup>
        {released ? <Tally drop={released} /> : <Gathering />}
        {released && fallen.value && <Moral drop={released} />}
        {(fallen.value || revealed.value && runs.value.length === 0) && (
          <div class="buttons arena-actions">
            {optimizer.name === "descent" && (
              <Button onClick={() => beginDrop({ optimizer: switched(optimizer, "momentum") })}>
                Again, with momentum
              </Button>
            )}
            <Button onClick={beginDrop}>Pick again</Button>
            {released && <Button onClick={playFall}>Replay</Button>}
            {released && (
              <Checkbox label="Basins" checked={wantsBasins} onChange={setWantsBasins} />
            )}
          </div>
        )}
      </div>
    </main>
  );
}
