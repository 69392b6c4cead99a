/** The plot is a stack of layers, each of which places weights through the one projection. */
import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Projection } from "../../draw/projection.ts";
import { in3d, isOpen } from "../../state/screen/layout.ts";
import { sectionIsShown } from "../../state/surface/section.ts";
import { projection, setPlotSize } from "../../state/surface/viewport.ts";
import { useResize } from "../../ui/measure.ts";
import { Arrows } from "./arrows.tsx";
import { Axes } from "./axes.tsx";
import { ColourBar } from "./colour-bar.tsx";
import { describePlot } from "./description.ts";
import { useGestures } from "./gestures.ts";
import { Surface } from "./surface.tsx";
import { HessianAxes } from "./hessian-axes.tsx";
import { Landmarks } from "./landmarks.tsx";
import { Heads, Paths } from "./paths.tsx";
import { RowGradients } from "./row-gradients.tsx";
import { Readout } from "./readout.tsx";
import { SectionLine } from "./section-line.tsx";
import { StartHandle } from "./start-handle.tsx";
import { Trough } from "./trough.tsx";

function FlatMap({ view }: { view: Projection }) {
  return (
    <>
      <Surface view={view} />
      <svg class="layer" aria-hidden="true">
        <Arrows view={view} />
        <Trough />
      </svg>
      <Paths view={view} />
      <svg class="layer" role="img" aria-label={describePlot(view)}>
        {isOpen("curvature") && <HessianAxes view={view} />}
        {isOpen("chain-rule") && <RowGradients view={view} />}
        <Heads view={view} />
        <Landmarks view={view} />
      </svg>
      {sectionIsShown.value && <SectionLine view={view} />}
      <StartHandle view={view} />
      <Readout view={view} />
    </>
  );
}

/** `Relief` takes the map's place in 3D. The children are its key. */
export function Plot(
  { Relief, children }: { Relief?: ComponentType; children?: ComponentChildren },
) {
  const area = useRef<HTMLDivElement>(null);
  useResize(area, setPlotSize);
  // The observer reports only with the first frame, by when the surface could already be here.
  useLayoutEffect(() => {
    const { width, height } = area.current!.getBoundingClientRect();
    setPlotSize({ width, height });
  }, []);
  useGestures(area);
  const view = projection.value;
  const raised = Relief && in3d.value;
  return (
    <div class="plot">
      <div class="plot-area" ref={area}>
        {view && (raised ? <Relief /> : <FlatMap view={view} />)}
      </div>
      {children}
      {view && (
        <svg class="plot-margins" aria-hidden="true">
          {!raised && <Axes view={view} />}
          <ColourBar view={view} />
        </svg>
      )}
    </div>
  );
}
