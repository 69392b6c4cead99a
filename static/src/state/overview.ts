/** What is known of the problem before any training: its best error and the curvature there. */
import * as api from "../api/endpoints.ts";
import { problem } from "./experiment.ts";
import { resource } from "./resource.ts";

export const overview = resource({
  question: () => ({ problem: problem.value }),
  ask: api.overview,
});
