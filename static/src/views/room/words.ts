/** What a room calls things. */
import type { Optimizer, Status } from "../../api/types.ts";
import { formatNumber } from "../../draw/format.ts";
import { ending, OPTIMIZERS } from "../../ui/words.ts";

export function fate(status: Status): string {
  return status === "global_minimum" ? "Best minimum" : ending(status, false);
}

/** In two halves, which are easier to copy from a screen. */
export function spaced(code: string): string {
  return code.replace(/^(...)(...)$/, "$1 $2");
}

export function describeOptimizer({ name, learning_rate, momentum }: Optimizer): string {
  const kept = name === "momentum" || name === "nesterov" ? ` ${formatNumber(momentum)}` : "";
  return OPTIMIZERS[name] + kept + (learning_rate ? `, rate ${formatNumber(learning_rate)}` : "");
}
