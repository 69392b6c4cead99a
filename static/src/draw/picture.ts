/** A painted part of the plane, which can be moved and stretched until a better one arrives. */
import type { Projection, Size, Window } from "./projection.ts";

export interface Picture {
  window: Window;
  canvas: HTMLCanvasElement;
}

/** Paints every pixel of a picture. */
type Easel = (window: Window, size: Size, paint: (image: ImageData) => void) => Picture;

/** Each of its pictures is painted over the one before, which spares a drag megabytes a frame. */
export function newEasel(): Easel {
  const canvas = document.createElement("canvas");
  let image: ImageData | undefined;
  return (window, size, paint) => {
    const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side)));
    if (image?.width !== width || image.height !== height) {
      Object.assign(canvas, { width, height });
      image = new ImageData(width, height);
    }
    paint(image);
    canvas.getContext("2d")!.putImageData(image, 0, 0);
    return { window, canvas };
  };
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
