/** A frame with two axes that fills its box. Its children draw with the scales they are given. */
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, type Range, type Size } from "../draw/projection.ts";
import { type AxisSpec, BottomAxis, LeftAxis, makeScale, type Scale, ticksOf } from "./axis.tsx";
import { pointWithin, rem, useResize } from "./measure.ts";

export interface Scales extends Size {
  x: Scale;
  y: Scale;
}

interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  description: string;
  x: AxisSpec & { title: string };
  y: AxisSpec;
  /** Called with the x under the pointer while it is pressed. */
  onPick?(x: number): void;
  children(scales: Scales): ComponentChildren;
}

export function Chart(props: ChartProps) {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useResize(box, setSize);
  return <div class="chart" ref={box}>{size && <Frame {...props} size={size} />}</div>;
}

function Frame({ description, x, y, onPick, children, size }: ChartProps & { size: Size }) {
  const unit = rem();
  const [left, right, top, bottom] = [3 * unit, 0.9 * unit, 0.6 * unit, 2.2 * unit];
  const [width, height] = [size.width - left - right, size.height - top - bottom];
  const [across, up]: Range[] = [[0, width], [height, 0]];
  const scales = { x: makeScale(x, across), y: makeScale(y, up), width, height };

  function pick(event: TargetedPointerEvent<SVGSVGElement>) {
    const svg = event.currentTarget;
    if (event.type === "pointerdown") svg.setPointerCapture(event.pointerId);
    if (!svg.hasPointerCapture(event.pointerId)) return;
    onPick?.(scales.x.invert(clamp(pointWithin(svg, event)[0] - left, 0, width)));
  }

  return (
    <svg
      role="img"
      aria-label={description}
      class={onPick && "pickable"}
      onPointerDown={pick}
      onPointerMove={pick}
    >
      <g transform={`translate(${left},${top})`}>
        <LeftAxis ticks={ticksOf(y, up, 2.2 * unit)} grid={width} />
        <BottomAxis ticks={ticksOf(x, across, 4 * unit)} y={height} />
        <line class="baseline" x2={width} y1={height} y2={height} />
        <text class="axis-title" x={width / 2} y={height + bottom - 3} text-anchor="middle">
          {x.title}
        </text>
        {children(scales)}
      </g>
    </svg>
  );
}

/** A domain for errors, which may be zero on a log scale and astronomical on a linear one. */
export function errorDomain(low: number, high: number, log: boolean): Range {
  if (!(high > 0)) return log ? [1e-3, 1] : [0, 1];
  if (!log) return [0, high * 1.05];
  const floor = Math.max(low, high * 1e-16, 1e-300);
  const air = Math.max(1.05, (high / floor) ** 0.05);
  return [floor / air, high * air];
}
