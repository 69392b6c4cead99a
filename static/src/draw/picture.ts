/** A painted part of the plane, which can be moved and stretched until a better one arrives. */
import type { Projection, Size, Window } from "./projection.ts";

export interface Picture {
  window: Window;
  canvas: HTMLCanvasElement;
}

export function makePicture(
  window: Window,
  size: Size,
  paint: (image: ImageData) => void,
): Picture {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(size.width));
  canvas.height = Math.max(1, Math.round(size.height));
  const image = new ImageData(canvas.width, canvas.height);
  paint(image);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return { window, canvas };
}

export function drawPicture(
  context: CanvasRenderingContext2D,
  { window: [x, y], canvas }: Picture,
  projection: Projection,
): void {
  const [left, top] = projection.planeToScreen([x[0], y[1]]);
  const [right, bottom] = projection.planeToScreen([x[1], y[0]]);
  context.drawImage(canvas, left, top, right - left, bottom - top);
}
