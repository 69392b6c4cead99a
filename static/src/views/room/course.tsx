/** A challenge on the map: its start, its goal, and some paths between them. */
import { useCallback } from "preact/hooks";
import { contains, type Projection } from "../../draw/projection.ts";
import { drawTrail, traceTrail } from "../../draw/trail.ts";
import { minima, roundMap } from "../../state/room/map.ts";
import { palette } from "../../state/screen/theme.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { Marker } from "../../ui/marker.tsx";
import { Tag } from "./map.tsx";

/** The first of `paths` lies on top, in the first colour of runs. */
export function Course({ view, paths }: { view: Projection; paths: number[][][] }) {
  const scale = Math.max(1, view.width / 520);
  const draw = useCallback((context: CanvasRenderingContext2D) => {
    const { token } = palette.value;
    for (const [slot, weights] of [...paths.entries()].reverse()) {
      const width = scale * (slot === 0 ? 2.2 : 1.4);
      const style = { colour: token(`run-${slot}`), halo: token("halo"), width };
      drawTrail(context, traceTrail(weights, view), Infinity, style);
    }
  }, [view, paths]);
  const marked = (minima.current.value && minima.answer.value || [])
    .map(({ weights, best }) => ({ at: view.toScreen(weights), best }));
  const goal = marked.find(({ best }) => best);
  const start = view.toScreen(roundMap.value!.experiment.start!);
  const startIsLower = !goal || start[1] > goal.at[1];
  return (
    <>
      <Canvas class="layer path" size={view} draw={draw} />
      <svg class="layer" aria-hidden="true">
        {marked.map(({ at, best }, n) => (
          <g key={n} transform={`translate(${at}) scale(${scale})`}>
            <Marker shape={best ? "best" : "trap"} x={0} y={0} />
          </g>
        ))}
        <circle class="course-start" r="7" transform={`translate(${start}) scale(${scale})`} />
      </svg>
      {goal && <Tag at={goal.at} view={view} gap={14 * scale} below={!startIsLower}>Goal</Tag>}
      {contains(view, start) && (
        <Tag at={start} view={view} gap={14 * scale} below={startIsLower}>Start</Tag>
      )}
    </>
  );
}
