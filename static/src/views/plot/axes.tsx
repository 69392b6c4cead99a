import { scriptsOf } from "../../draw/format.ts";
import type { Projection } from "../../draw/projection.ts";
import { BottomAxis, LeftAxis, ticksOf } from "../../ui/axis.tsx";
import { rem } from "../../ui/measure.ts";

/** A weight's name, with true scripts: the fonts' own small digits are too small. */
export function WeightName({ text }: { text: string }) {
  const [letters, upper, lower] = scriptsOf(text);
  return (
    <>
      {letters}
      {upper && <tspan dy="-0.5em">{upper}</tspan>}
      {lower && <tspan dx={upper ? "-1.1em" : 0} dy={upper ? "0.9em" : "0.3em"}>{lower}</tspan>}
    </>
  );
}

/** What the letters of the simplest neuron stand for, since a newcomer meets those first. */
const MEANINGS: Record<string, string | undefined> = { w: "weight", b: "bias" };

export function Axes({ view: { window, width, height, plane } }: { view: Projection }) {
  const unit = rem();
  const spacing = Math.min(5.5 * unit, Math.min(width, height) / 4);
  const [meaningAcross, meaningUp] = plane.names.map((name) => MEANINGS[name]);
  // Each name takes the place of the last tick on its axis, which spares the plot two margins.
  const across = ticksOf({ domain: window[0] }, [0, width], spacing).filter(({ at }) =>
    at < width - (meaningAcross ? 4.6 : 2.4) * unit
  );
  const up = ticksOf({ domain: window[1] }, [height, 0], spacing).filter(({ at }) =>
    at > (meaningUp ? 2.4 : 1.7) * unit
  );
  return (
    <>
      <BottomAxis ticks={across} y={height} />
      <LeftAxis ticks={up} />
      <g class="weight-name" text-anchor="end">
        <text x={width} y={height + unit}>
          <WeightName text={plane.names[0]} />
        </text>
        <text x="-7" y={0.6 * unit}>
          <WeightName text={plane.names[1]} />
        </text>
      </g>
      <g class="axis-title" text-anchor="end">
        {meaningAcross && <text x={width - 1.1 * unit} y={height + unit}>{meaningAcross}</text>}
        {meaningUp && <text x="-7" y={1.5 * unit}>{meaningUp}</text>}
      </g>
    </>
  );
}
