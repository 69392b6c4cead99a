import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../draw/projection.ts";
import { pixelDensity } from "./measure.ts";

interface CanvasProps {
  class: string;
  size: Size;
  /** Draws in CSS pixels on a cleared canvas, and again whenever a signal that it read changes. */
  draw(context: CanvasRenderingContext2D): void;
}

export function Canvas({ class: name, size: { width, height }, draw }: CanvasProps) {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = element.current!;
    const [across, down] = [width, height].map((size) => Math.round(size * pixelDensity()));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    const context = canvas.getContext("2d")!;
    return effect(() => {
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.save();
      context.scale(canvas.width / width, canvas.height / height);
      draw(context);
      context.restore();
    });
  }, [width, height, draw]);
  return <canvas class={name} ref={element} />;
}
