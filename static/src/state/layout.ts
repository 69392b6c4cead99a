/** Which layer and which panels are on show. */
import { computed, signal } from "@preact/signals";

export type Layer = "loss" | "basins" | "gradient";

const heldLayer = signal<Layer>("loss");
const unfolded = signal<ReadonlySet<string>>(new Set());
const logarithmic = signal(false);

export const layer = computed(() => heldLayer.value);
export const logLoss = computed(() => logarithmic.value);

export function showLayer(next: Layer): void {
  heldLayer.value = next;
}

export function setLogLoss(on: boolean): void {
  logarithmic.value = on;
}

export function isOpen(panel: string): boolean {
  return unfolded.value.has(panel);
}

export function setOpen(panel: string, open: boolean): void {
  const next = new Set(unfolded.peek());
  if (open) next.add(panel);
  else next.delete(panel);
  unfolded.value = next;
}
