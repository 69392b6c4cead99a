/** The released balls on the map: their tracks, themselves, and the piles that they make. */
import { effect } from "@preact/signals";
import { greatest } from "d3-array";
import { useLayoutEffect, useRef } from "preact/hooks";
import { statusToken } from "../../draw/colour.ts";
import { formatCount } from "../../draw/format.ts";
import { contains, type Projection } from "../../draw/projection.ts";
import { ballRadius, paintBalls, paintDrop, paintTracks } from "../../draw/room/balls.ts";
import { type Drop, seatDistance } from "../../draw/room/drop.ts";
import { drop, fallen, fallIndex, wholeIndex } from "../../state/room/drop.ts";
import { mapView } from "../../state/room/map.ts";
import { palette } from "../../state/screen/theme.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { pixelDensity } from "../../ui/measure.ts";
import { Tag } from "./map.tsx";
import { fate } from "./words.ts";

interface FallProps {
  view: Projection;
  drop: Drop;
}

/** Unlike other canvases this one is added to, as hundreds of whole paths would not fit a frame. */
function Tracks({ view, drop, colour }: FallProps & { colour: string }) {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = element.current!;
    canvas.width = canvas.height = Math.round(view.width * pixelDensity());
    const context = canvas.getContext("2d")!;
    context.scale(canvas.width / view.width, canvas.width / view.width);
    let drawn = 0;
    return effect(() => {
      if (fallIndex.value < drawn) {
        context.clearRect(0, 0, view.width, view.height);
        drawn = 0;
      }
      paintTracks(context, drop.balls, [drawn, fallIndex.value], view, colour);
      drawn = fallIndex.value;
    });
  }, [view, drop, colour]);
  return <canvas class="layer tracks" ref={element} />;
}

/** Once all is still, each start shows its fate too. */
function drawBalls(context: CanvasRenderingContext2D): void {
  const [all, view] = [drop.value, mapView.value];
  if (!all || !view) return;
  const { token } = palette.value;
  const radius = 0.55 * ballRadius(all.balls.length, view);
  for (const { points: [start], status } of fallen.value ? all.balls : []) {
    const colour = token(statusToken(status));
    paintBalls(context, [view.planeToScreen(start)], radius, colour, token("ink"));
  }
  paintDrop(context, all, fallIndex.value, view, palette.value);
}

/** The largest pile of each kind is named, one from above and one from below, so they never meet. */
function PileTags({ view, drop: { piles, balls } }: FallProps) {
  const named = (["global_minimum", "local_minimum"] as const).flatMap((kind) =>
    greatest(
      piles.filter(({ status, at }) => status === kind && contains(view, view.planeToScreen(at))),
      (pile) => pile.balls.length,
    ) ?? []
  ).sort((a, b) => b.at[1] - a.at[1]);
  const radius = ballRadius(balls.length, view);
  return named.map(({ status, at, balls: members }, n) => {
    const count = members.filter(({ rest }) => rest <= wholeIndex.value).length;
    // One trap's count among several would seem to contradict the tally.
    const alone = piles.filter((pile) => pile.status === status).length === 1;
    const gap = radius * (seatDistance(members.length - 1) + 1.5) + 6;
    return count > 0 && (
      <Tag
        key={status}
        class="pile"
        at={view.planeToScreen(at)}
        view={view}
        gap={gap}
        below={n > 0}
      >
        {fate(status)} {balls.length > 1 && alone && <b>{formatCount(count)}</b>}
      </Tag>
    );
  });
}

/** `overBasins` darkens the tracks, which would be lost on the warm colours of the traps. */
export function Fall({ view, drop, overBasins }: FallProps & { overBasins?: boolean }) {
  const colour = palette.value.token(overBasins ? "ink" : "run-0");
  return (
    <>
      <Tracks view={view} drop={drop} colour={colour} />
      <Canvas class="layer balls" size={view} draw={drawBalls} />
      <PileTags view={view} drop={drop} />
    </>
  );
}
