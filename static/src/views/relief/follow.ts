/** Keeps a stage in step with the state. Each part has its own effect, so scrubbing builds nothing. */
import { computed, effect } from "@preact/signals";
import { downhillArrows } from "../../draw/arrows.ts";
import type { Point } from "../../draw/projection.ts";
import { gradients } from "../../state/surface/gradients.ts";
import { cameraResets, layer } from "../../state/screen/layout.ts";
import { indexAt, step } from "../../state/run/playhead.ts";
import { levels, surface } from "../../state/surface/surface.ts";
import { palette } from "../../state/screen/theme.ts";
import { projection } from "../../state/surface/viewport.ts";
import { boldness, pixelDensity } from "../../ui/measure.ts";
import { drawSurface } from "../plot/surface.tsx";
import { sights } from "../plot/sights.ts";
import { trails } from "../plot/trails.ts";
import { troughLine } from "../plot/trough.tsx";
import { bestEye, drape, heightFieldOf } from "./model.ts";
import type { Stage } from "./stage.ts";

export const heightField = computed(() => {
  const [view, grid, bands] = [projection.value, surface.answer.value, levels.value];
  return view && grid && bands && heightFieldOf(view, grid, bands);
});

/** The map's own picture, to be laid over the surface. */
const picture = computed(() => {
  const [view, { paper, ink }] = [projection.value, palette.value];
  if (!view) return null;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [view.width * pixelDensity(), view.height * pixelDensity()];
  const context = canvas.getContext("2d")!;
  context.scale(pixelDensity(), pixelDensity());
  context.fillStyle = paper;
  context.fillRect(0, 0, view.width, view.height);
  drawSurface(context);
  const field = layer.value === "gradient" && gradients.answer.value;
  context.strokeStyle = ink;
  context.globalAlpha = 0.5;
  if (field) context.stroke(new Path2D(downhillArrows(field, view)));
  context.strokeRect(0, 0, view.width, view.height);
  return canvas;
});

const paths = computed(() => {
  const mesh = heightField.value;
  return (mesh ? trails.value : []).map(({ slot, run, trail }) => ({
    run,
    ...drape(mesh!, trail.segments),
    colour: palette.value.token(`run-${slot}`),
    width: (slot === 0 ? 3.2 : 2.2) * boldness(),
    opacity: 1,
  }));
});

/** About `count` pixels of the map, spread along the paths. */
export function alongPaths(count: number): Point[] {
  const path = trails.value.flatMap(({ trail }) => trail.segments.map(({ to }) => to));
  return path.filter((_, n) => n % Math.ceil(path.length / count) === 0);
}

/** Returns the function that stops it. */
export function follow(stage: Stage): () => void {
  const showPlayed = (at: number) =>
    stage.showUntil("played", paths.peek().map(({ run }) => indexAt(run, at)));
  let placed: number | null = null;
  const stops = [
    () => {
      if (placed === cameraResets.value || !heightField.value) return;
      placed = cameraResets.value;
      const some = alongPaths(8);
      stage.eye = bestEye(heightField.value, [...sights.peek().map(({ at }) => at), ...some]);
    },
    () => projection.value && stage.resize(projection.value, pixelDensity()),
    () => heightField.value && stage.setHeightField(heightField.value),
    () => picture.value && stage.setPicture(picture.value),
    () => {
      stage.setLines("ahead", paths.value.map((path) => ({ ...path, width: 1.25, opacity: 0.35 })));
      stage.setLines("played", paths.value);
      showPlayed(step.peek());
    },
    () => showPlayed(step.value),
    () => {
      const [mesh, line] = [heightField.value, troughLine.value];
      const laid = mesh && line ? [drape(mesh, [{ index: 0, from: line[0], to: line[1] }])] : [];
      const colour = palette.value.token("trough");
      stage.setLines("trough", laid.map((each) => ({ ...each, colour, width: 4, opacity: 1 })));
    },
  ].map((update) => effect(() => void update()));
  return () => stops.forEach((stop) => stop());
}
