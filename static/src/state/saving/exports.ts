/** The run in forms that can be taken away. */
import { computed, signal } from "@preact/signals";
import * as api from "../../api/endpoints.ts";
import type { Experiment, Schemas } from "../../api/types.ts";
import { experiment, trained } from "../experiment/experiment.ts";
import { fittingPaths } from "../run/own-paths.ts";
import { resource } from "../server/resource.ts";
import { frame, framing } from "../surface/viewport.ts";
import { withSlots } from "./slots.ts";

export type Language = Schemas["CodeRequest"]["language"];

const chosen = signal<Language>("numpy");

export const language = computed(() => chosen.value);

export function chooseLanguage(next: Language): void {
  chosen.value = next;
}

export const code = resource({
  question: () => ({ experiment: experiment.value, language: chosen.value }),
  ask: api.code,
  interrupt: () => true,
});

function byName<Item extends { name: string }, Value>(items: Item[], value: (item: Item) => Value) {
  return Object.fromEntries(items.map((item) => [item.name, value(item)]));
}

/** The present run and its view as one HTML file, with these runs beside it. */
export async function webPage(
  rivals: { slot: number; name: string; experiment: Experiment }[],
  signal: AbortSignal,
): Promise<Blob> {
  const paths = fittingPaths.peek().map((path) =>
    rivals.some(({ name }) => name === path.name) ? { ...path, name: `${path.name}, mine` } : path
  );
  const page = await api.figure({
    experiment: experiment.peek(),
    window: trained.peek().length === 2 && !framing.peek() ? frame.peek() : null,
    runs: byName(rivals, ({ experiment: { problem: _, ...training } }) => training),
    paths: byName(paths, ({ weights }) => weights),
    path_steps: byName(paths, ({ step }) => step),
  }, signal);
  const slots = byName([...rivals, ...paths], ({ slot }) => slot);
  return new Blob([withSlots(await page.text(), slots)], { type: page.type });
}

/** Every recorded step, and not only those that the plot has room for. A race names its runs. */
export async function stepsAsCsv(runs: { name: string; experiment: Experiment }[]): Promise<Blob> {
  if (runs.length === 1) return api.stepsAsCsv(runs[0].experiment);
  const parts: string[] = [];
  for (const { name, experiment } of runs) {
    const text = await (await api.stepsAsCsv(experiment)).text();
    const [header, ...steps] = text.trimEnd().split(/\r?\n/);
    if (parts.length === 0) parts.push(`${header},run\n`);
    parts.push(steps.map((step) => `${step},"${name}"\n`).join(""));
  }
  return new Blob(parts, { type: "text/csv" });
}
