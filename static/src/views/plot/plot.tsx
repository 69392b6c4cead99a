/** The plot is a stack of layers, each of which places weights through the one projection. */
import { useRef } from "preact/hooks";
import { formatFixed } from "../../draw/format.ts";
import type { Projection } from "../../draw/projection.ts";
import { projection, setPlotSize } from "../../state/viewport.ts";
import { useResize } from "../../ui/measure.ts";
import { Arrows } from "./arrows.tsx";
import { Axes } from "./axes.tsx";
import { ColourBar } from "./colour-bar.tsx";
import { useGestures } from "./gestures.ts";
import { Ground } from "./ground.tsx";
import { Landmarks } from "./landmarks.tsx";
import { PathKey } from "./path-key.tsx";
import { Heads, Paths } from "./paths.tsx";
import { Readout } from "./readout.tsx";
import { StartHandle } from "./start-handle.tsx";

function describe({ plane, window }: Projection): string {
  const [x, y] = window.map(([low, high], axis) => {
    const fine = (high - low) / 20;
    return `${plane.names[axis]} from ${formatFixed(low, fine)} to ${formatFixed(high, fine)}`;
  });
  return `A contour map of the error, for ${x} and ${y}, with the path of the run on it.`;
}

export function Plot() {
  const area = useRef<HTMLDivElement>(null);
  useResize(area, setPlotSize);
  useGestures(area);
  const view = projection.value;
  return (
    <div class="plot">
      <div class="plot-area" ref={area}>
        {view && (
          <>
            <Ground view={view} />
            <svg class="layer" aria-hidden="true">
              <Arrows view={view} />
            </svg>
            <Paths view={view} />
            <svg class="layer" role="img" aria-label={describe(view)}>
              <Heads view={view} />
              <Landmarks view={view} />
            </svg>
            <PathKey />
            <StartHandle view={view} />
            <Readout view={view} />
          </>
        )}
      </div>
      {view && (
        <svg class="plot-margins" aria-hidden="true">
          <Axes view={view} />
          <ColourBar view={view} />
        </svg>
      )}
    </div>
  );
}
