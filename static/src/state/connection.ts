/** Trouble with the requests that the plot depends on. */
import { computed } from "@preact/signals";
import { gradients } from "./gradients.ts";
import { landmarks } from "./landmarks.ts";
import { overview } from "./overview.ts";
import { rivalRuns } from "./race.ts";
import { run } from "./run.ts";
import { surface } from "./surface.ts";
import { thumbnails } from "./thumbnails.ts";

const ESSENTIAL = [run, surface, overview, landmarks, rivalRuns, gradients];

export const trouble = computed(() => ESSENTIAL.find(({ failure }) => failure.value) ?? null);

/** Whether the plot is still catching up with the controls. */
export const catchingUp = computed(() => ESSENTIAL.some(({ pending }) => pending.value));

export function retryAll(): void {
  for (const { retry } of [...ESSENTIAL, thumbnails]) retry();
}
