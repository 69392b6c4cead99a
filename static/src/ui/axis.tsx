/** Ticks and their labels, for the plot and for charts. */
import { tickStep } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { formatCompact, formatFixed, formatNumber } from "../draw/format.ts";
import type { Range } from "../draw/projection.ts";

export interface AxisSpec {
  domain: Range;
  log?: boolean;
  /** The values are counts, so no tick falls between two of them. */
  whole?: boolean;
}

export type Scale = ReturnType<typeof makeScale>;

export function makeScale({ domain, log }: AxisSpec, range: Range) {
  return log ? scaleLog(domain, range) : scaleLinear(domain, range);
}

export interface Tick {
  at: number;
  text: string;
}

/** Round values about `spacing` pixels apart. */
export function ticksOf(spec: AxisSpec, range: Range, spacing: number): Tick[] {
  const [low, high] = spec.domain;
  const count = Math.max(2, Math.round(Math.abs(range[1] - range[0]) / spacing));
  const scale = makeScale(spec, range);
  const tick = (value: number, text: string) => ({ at: scale(value), text });
  if (spec.log && high / low > 30) {
    const powers = scaleLinear([Math.log10(low), Math.log10(high)], range).ticks(count);
    return powers.filter(Number.isInteger).map((power) =>
      tick(10 ** power, formatNumber(10 ** power))
    );
  }
  if (spec.log && high / low > 6) {
    const round = scale.ticks().filter((value) => /^[125]/.test(value.toExponential()));
    return round.map((value) => tick(value, formatNumber(value)));
  }
  const step = tickStep(low, high, count);
  const values = scaleLinear(spec.domain, range).ticks(count);
  if (spec.whole) {
    return values.filter(Number.isInteger).map((value) =>
      tick(value, high >= 1e4 ? formatCompact(value) : String(value))
    );
  }
  return values.map((value) => tick(value, formatFixed(value, step)));
}

export function BottomAxis({ ticks, y }: { ticks: Tick[]; y: number }) {
  return (
    <g class="axis" text-anchor="middle">
      {ticks.map(({ at, text }) => (
        <g key={at} transform={`translate(${at},${y})`}>
          <line y2="4" />
          <text y="6" dy="0.9em">{text}</text>
        </g>
      ))}
    </g>
  );
}

/** `grid` is the length of the rule that each tick draws across the chart. */
export function LeftAxis({ ticks, grid }: { ticks: Tick[]; grid?: number }) {
  return (
    <g class="axis" text-anchor="end">
      {ticks.map(({ at, text }) => (
        <g key={at} transform={`translate(0,${at})`}>
          {grid ? <line class="grid" x2={grid} /> : <line x2="-4" />}
          <text x="-7" dy="0.35em">{text}</text>
        </g>
      ))}
    </g>
  );
}
