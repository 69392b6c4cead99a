/** What a room calls things. */
import type { Optimizer, Status } from "../../api/types.ts";
import { ending, MEMORIES, type Memory, OPTIMIZERS } from "../../ui/words.ts";

export function fate(status: Status): string {
  return status === "global_minimum" ? "Best minimum" : ending(status);
}

/** In two halves, which are easier to copy from a screen. */
export function spaced(code: string): string {
  return code.replace(/^(...)(...)$/, "$1 $2");
}

const USUAL: Record<Memory, number> = { momentum: 0.9, decay: 0.99, beta1: 0.9, beta2: 0.999 };

/** Enough to repeat the run: each setting that is in use and is not the default, as it was typed. */
export function describeOptimizer(optimizer: Optimizer): string {
  const { name, learning_rate: rate, epsilon, schedule, noise } = optimizer;
  const exact = (value: number) => String(value).replace("-", "−");
  const memories = (Object.entries(MEMORIES[name]) as [Memory, string][])
    .filter(([field]) => optimizer[field] !== USUAL[field])
    .map(([field, label]) => `${label.toLowerCase()} ${exact(optimizer[field])}`);
  return [
    OPTIMIZERS[name],
    // An automatic rate has sixteen digits that nobody chose.
    rate && `rate ${exact(Number(rate.toPrecision(6)))}`,
    ...memories,
    epsilon && `ε ${exact(epsilon)}`,
    schedule !== "constant" && `${schedule} schedule`,
    noise && `noise ${exact(noise)}`,
  ].filter(Boolean).join(", ");
}
