/** The bottom layer: contour bands, or the basin map with the contours over it. */
import { computed } from "@preact/signals";
import { paintBasins, windowOf } from "../../draw/basins.ts";
import { drawPicture, newEasel } from "../../draw/picture.ts";
import { clamp, type Projection } from "../../draw/projection.ts";
import { surfacePicture } from "../../draw/surface.ts";
import { basinMap, basinsHold } from "../../state/studies/basins.ts";
import { levels, surface, surfaceIsRough } from "../../state/surface/surface.ts";
import { palette } from "../../state/screen/theme.ts";
import { projection } from "../../state/surface/viewport.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { pixelDensity } from "../../ui/measure.ts";
import { staleIf } from "../../ui/panel.tsx";

/** About as many as can be painted in a tenth of a frame. */
const PIXELS_IN_MOTION = 150_000;

const [contourEasel, basinEasel] = [newEasel(), newEasel()];
const underBasins = computed(() => basinMap.value !== null);

// The pictures peek at the view, so that a pan moves them without painting them again.
const contours = computed(() => {
  const [grid, bands, view] = [surface.answer.value, levels.value, projection.peek()];
  if (!grid || !bands || !view) return null;
  const { width, height } = view;
  const density = surfaceIsRough.value
    ? Math.min(1, Math.sqrt(PIXELS_IN_MOTION / (width * height)))
    : pixelDensity();
  const look = { width, height, density, palette: palette.value, filled: !underBasins.value };
  return surfacePicture(grid, bands, look, contourEasel);
});

const basins = computed(() => {
  const [map, view] = [basinMap.value, projection.peek()];
  if (!map || !view) return null;
  // Beyond a few pixels a cell there is nothing more to show, and a coarse map is soon replaced.
  const density = clamp(2 * map.x.length / view.width, 1, pixelDensity());
  const size = { width: view.width * density, height: view.height * density };
  return basinEasel(windowOf(map), size, (image) => paintBasins(image, map, palette.value));
});

export function drawSurface(context: CanvasRenderingContext2D): void {
  const view = projection.value;
  if (!view) return;
  if (basins.value) {
    context.globalAlpha = basinsHold.value ? 1 : 0.4;
    drawPicture(context, basins.value, view);
    context.globalAlpha = 1;
  }
  if (contours.value) drawPicture(context, contours.value, view);
}

export function Surface({ view }: { view: Projection }) {
  return <Canvas class={`layer surface ${staleIf(surface)}`} size={view} draw={drawSurface} />;
}
