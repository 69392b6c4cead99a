/** A small surface for each preset. */
import { computed } from "@preact/signals";
import * as api from "../api/endpoints.ts";
import type { Grid } from "../draw/grid.ts";
import { project, wholePlane, type Window } from "../draw/projection.ts";
import { presets } from "./presets.ts";
import { resource } from "./resource.ts";
import { surface } from "./surface.ts";

const mainPlotIsUp = computed(() => surface.answer.value !== null);

const squared = (window: Window) =>
  project(wholePlane(["", ""]), window, { width: 1, height: 1 }).window;

export const thumbnails = resource<true, Record<string, Grid>>({
  question: () => mainPlotIsUp.value || null,
  async ask(_, signal, publish) {
    let grids: Record<string, Grid> = {};
    for (const { name, window, experiment: { problem } } of presets) {
      const request = { problem, window: window && squared(window as Window), resolution: 72 };
      grids = { ...grids, [name]: await api.surface(request, signal) };
      publish(grids);
    }
    return grids;
  },
});
