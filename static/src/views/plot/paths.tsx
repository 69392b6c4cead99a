/** The runs: each one's path so far, the rest of it faintly, and where it is now. */
import { contains, type Projection } from "../../draw/projection.ts";
import { drawTrail } from "../../draw/trail.ts";
import { setOpen } from "../../state/layout.ts";
import { indexAt, step } from "../../state/playhead.ts";
import { runners } from "../../state/race.ts";
import { palette } from "../../state/theme.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { Swatch } from "../../ui/marker.tsx";
import { OPTIMIZERS, runColour } from "../../ui/words.ts";
import { trails } from "./trails.ts";

function drawWhole(context: CanvasRenderingContext2D): void {
  for (const { slot, trail } of trails.value) {
    const colour = palette.value.token(`run-${slot}`);
    drawTrail(context, { ...trail, dots: [] }, Infinity, {
      colour,
      halo: "transparent",
      width: 1.25,
    });
  }
}

function drawPlayed(context: CanvasRenderingContext2D): void {
  const { token } = palette.value;
  for (const { slot, run, trail } of trails.value) {
    const style = {
      colour: token(`run-${slot}`),
      halo: token("halo"),
      width: slot === 0 ? 2.4 : 1.8,
    };
    drawTrail(context, trail, indexAt(run, step.value), style);
  }
}

export function Paths({ view }: { view: Projection }) {
  return (
    <>
      <Canvas class="layer path-ahead" size={view} draw={drawWhole} />
      <Canvas class="layer path" size={view} draw={drawPlayed} />
    </>
  );
}

export function Heads({ view }: { view: Projection }) {
  return (
    <g>
      {trails.value.map(({ slot, run }) => {
        const [x, y] = view.toScreen(run.weights[indexAt(run, step.value)]);
        return contains(view, [x, y], -8) &&
          (
            <circle
              key={slot}
              class="head"
              cx={x}
              cy={y}
              r={slot === 0 ? 9 : 7}
              fill={runColour(slot)}
            />
          );
      })}
    </g>
  );
}

/** Names the colours when there is more than one run, and leads to the full table. */
export function PathKey() {
  if (runners.value.length < 2) return null;
  return (
    <button
      type="button"
      class="path-key"
      title="Show the results"
      onClick={() => setOpen("race", true)}
    >
      {runners.value.map(({ slot, experiment: { optimizer } }) => {
        const twin = slot > 0 && optimizer.name === runners.value[0].experiment.optimizer.name;
        return (
          <span key={slot}>
            <Swatch colour={runColour(slot)} />
            {OPTIMIZERS[optimizer.name]}
            {twin && ", pinned"}
          </span>
        );
      })}
    </button>
  );
}
