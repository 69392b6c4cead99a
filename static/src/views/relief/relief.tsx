/** The surface in 3D. Markers, labels and axes are drawn flat on top, where they stay legible. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { contains, type Point } from "../../draw/projection.ts";
import { startFrom } from "../../state/experiment/actions.ts";
import { show3d } from "../../state/screen/layout.ts";
import { setNotice } from "../../state/screen/notice.ts";
import { indexAt, step } from "../../state/run/playhead.ts";
import { runners } from "../../state/run/race.ts";
import { outcome, shownStart } from "../../state/run/run.ts";
import { plotIsStale } from "../../state/server/connection.ts";
import { ticksOf } from "../../ui/axis.tsx";
import { ARROWS } from "../../ui/drag.ts";
import { Marker } from "../../ui/marker.tsx";
import { pointWithin } from "../../ui/measure.ts";
import { runColour } from "../../ui/words.ts";
import { WeightName } from "../plot/axes.tsx";
import { describePlot } from "../plot/description.ts";
import { Labels } from "../plot/landmarks.tsx";
import { sights } from "../plot/sights.ts";
import { alongPaths, follow, heightField } from "./follow.ts";
import { type HeightField, isHidden } from "./model.ts";
import { Stage } from "./stage.ts";

interface Seen {
  stage: Stage;
  mesh: HeightField;
}

function giveUp(text: string): void {
  show3d(false);
  setNotice({ kind: "fault", text });
}

function screenOf({ stage, mesh: { view, at } }: Seen, weights: number[] | undefined | null) {
  const pixel = weights && view.toScreen(weights);
  return pixel && contains(view, pixel, -1) ? stage.toScreen(at(pixel)) : null;
}

/** Scales along the two edges of the floor that face the viewer, and posts up to the surface. */
function Floor({ stage, mesh: { view, half, at, pixelOf } }: Seen) {
  const [east, south] = [stage.eye[0], stage.eye[2]].map((side, n) =>
    side < 0 ? -half[n] : half[n]
  );
  const floor = (x: number, z: number) => stage.toScreen([x, 0, z]);
  const corners: Point[] = [[-east, south], [east, south], [east, -south]];
  const out = (edge: number, by: number) => edge + Math.sign(edge) * by;
  const scales = [
    {
      range: [-half[0], half[0]],
      place: (along: number, by: number) => floor(along, out(south, by)),
    },
    {
      range: [half[1], -half[1]],
      place: (along: number, by: number) => floor(out(east, by), along),
    },
  ];
  return (
    <g class="axis floor" text-anchor="middle">
      <path d={`M${corners.map((corner) => floor(...corner)).join("L")}`} />
      {corners.map((corner, n) => (
        <path key={n} d={`M${floor(...corner)}L${stage.toScreen(at(pixelOf(...corner)))}`} />
      ))}
      {scales.map(({ range, place }, axis) => (
        <g key={axis}>
          {ticksOf({ domain: view.window[axis] }, range as Point, 0.22).map(({ at, text }) => (
            <g key={text}>
              <path d={`M${place(at, 0)}L${place(at, 0.012)}`} />
              <text
                transform={`translate(${place(at, Math.max(0.045, 22 / view.width))})`}
                dy="0.35em"
              >
                {text}
              </text>
            </g>
          ))}
          <text
            class="weight-name"
            transform={`translate(${place(0, Math.max(0.12, 66 / view.width))})`}
            dy="0.35em"
          >
            <WeightName text={view.plane.names[axis]} />
          </text>
        </g>
      ))}
    </g>
  );
}

function Heads(seen: Seen) {
  return (
    <g>
      {runners.value.toReversed().map(({ slot, run }) => {
        const at = screenOf(seen, run.weights[indexAt(run, step.value)]);
        return at && (
          <circle
            key={slot}
            class="head"
            cx={at[0]}
            cy={at[1]}
            r={slot ? 6 : 8}
            fill={runColour(slot)}
          />
        );
      })}
    </g>
  );
}

function Marks(seen: Seen) {
  const { stage, mesh } = seen;
  const raised = sights.value.map((sight) => ({
    ...sight,
    hidden: isHidden(mesh, mesh.at(sight.at), stage.eye),
    at: stage.toScreen(mesh.at(sight.at)),
  }));
  const [from, end] = [screenOf(seen, shownStart.value), screenOf(seen, outcome.value?.weights)];
  return (
    <>
      {from && <circle class="curve-start" cx={from[0]} cy={from[1]} r="6" />}
      <Heads {...seen} />
      {raised.toReversed().map(({ at: [x, y], shape, unproved, hidden }, n) => (
        <g key={n} opacity={hidden ? 0.35 : 1}>
          <Marker shape={shape} x={x} y={y} hollow={unproved} />
        </g>
      ))}
      <Labels
        area={mesh.view}
        sights={raised.filter(({ hidden, shape }) => !hidden || shape === "best")}
        from={from}
        end={end}
        path={alongPaths(120).map((pixel) => stage.toScreen(mesh.at(pixel)))}
        startHint=""
      />
    </>
  );
}

export function Relief() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pressed = useRef<Point>([0, 0]);
  const [stage, setStage] = useState<Stage | null>(null);
  const [turns, setTurns] = useState(0);

  useLayoutEffect(() => {
    const element = canvas.current!;
    // The drawing is kept, so that it can be exported as a picture.
    const context = element.getContext("webgl2", { antialias: true, preserveDrawingBuffer: true });
    if (!context) {
      return giveUp("3D needs WebGL, which this browser does not offer, so the plot stays in 2D.");
    }
    const made = new Stage(context, () => setTurns((count) => count + 1));
    const stop = follow(made);
    const lost = () =>
      giveUp("The browser took away the 3D view’s graphics, so the plot is back in 2D.");
    element.addEventListener("webglcontextlost", lost);
    setStage(made);
    return () => {
      element.removeEventListener("webglcontextlost", lost);
      stop();
      made.release();
    };
  }, []);

  const mesh = heightField.value;

  function click(event: MouseEvent) {
    const [x, y] = pointWithin(canvas.current!, event);
    const place = Math.hypot(x - pressed.current[0], y - pressed.current[1]) < 5 &&
      stage?.pick([x, y]);
    if (place && mesh) startFrom(mesh.pixelOf(place[0], place[2]));
  }

  function turn(event: KeyboardEvent) {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    stage?.turn(0.12 * direction[0], 0.08 * direction[1]);
  }

  // Counting the turns is what has the marks placed again.
  const seen = stage && mesh && { stage, mesh, turns };
  const look = plotIsStale.value ? "stale" : "";
  return (
    <>
      <svg class="layer" aria-hidden="true">{seen && <Floor {...seen} />}</svg>
      <canvas
        ref={canvas}
        class={`layer relief ${look}`}
        role="img"
        tabIndex={0}
        aria-label={`In 3D, which the arrow keys turn. ${mesh ? describePlot(mesh.view) : ""}`}
        onPointerDown={(event) => pressed.current = pointWithin(event.currentTarget, event)}
        onClick={click}
        onKeyDown={turn}
      />
      <svg class={`layer ${look}`} aria-hidden="true">{seen && <Marks {...seen} />}</svg>
    </>
  );
}
