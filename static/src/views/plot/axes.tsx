import type { Projection } from "../../draw/projection.ts";
import { BottomAxis, LeftAxis, ticksOf } from "../../ui/axis.tsx";
import { rem } from "../../ui/measure.ts";

/** A weight's name, its subscript set as one: the fonts' own subscript digits are too small. */
export function WeightName({ text }: { text: string }) {
  const [, letter, digits] = text.match(/^(.*?)([₀-₉]*)$/su)!;
  return (
    <>
      {letter}
      {digits && <tspan dy="0.3em">{digits.normalize("NFKD")}</tspan>}
    </>
  );
}

export function Axes({ view: { window, width, height, plane } }: { view: Projection }) {
  const unit = rem();
  const spacing = Math.min(5.5 * unit, Math.min(width, height) / 4);
  // Each name takes the place of the last tick on its axis, which spares the plot two margins.
  const across = ticksOf({ domain: window[0] }, [0, width], spacing).filter(({ at }) =>
    at < width - 2.4 * unit
  );
  const up = ticksOf({ domain: window[1] }, [height, 0], spacing).filter(({ at }) =>
    at > 1.7 * unit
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
    </>
  );
}
