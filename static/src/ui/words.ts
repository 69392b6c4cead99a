/** What the page calls things. The order of each list is the order of its menu. */
import type { HiddenLayer, Optimizer, Outcome, Preset, Problem, Status } from "../api/types.ts";
import { statusToken } from "../draw/colour.ts";

export const PRESET_GROUPS: Record<Preset["group"], string> = {
  traps: "Local minima",
  stuck: "Plateaus",
  scaling: "Ravines",
  data: "Real data",
  networks: "Networks",
};

export const HIDDEN_ACTIVATIONS: Record<HiddenLayer["activation"], string> = {
  linear: "Linear",
  logistic: "Logistic",
  tanh: "Tanh",
  relu: "ReLU",
  softplus: "Softplus",
};

export const ACTIVATIONS: Record<Problem["activation"], string> = {
  ...HIDDEN_ACTIVATIONS,
  step: "Step",
};

export const LOSSES: Record<Problem["loss"], string> = {
  squared: "Squared error",
  cross_entropy: "Cross-entropy",
};

export const SCALINGS: Record<Problem["scaling"], string> = {
  none: "None",
  center: "Centre",
  standardize: "Standardise",
  whiten: "Whiten",
};

export const OPTIMIZERS: Record<Optimizer["name"], string> = {
  descent: "Plain descent",
  momentum: "Momentum",
  nesterov: "Nesterov",
  adagrad: "AdaGrad",
  rmsprop: "RMSprop",
  adam: "Adam",
  newton: "Newton",
  perceptron: "Perceptron rule",
};

/** The optimisers that cannot train a problem, each with the reason. */
export function barredOptimizers(
  { activation }: Pick<Problem, "activation">,
): Partial<Record<Optimizer["name"], string>> {
  return activation === "step" ? {} : { perceptron: "needs a step unit" };
}

export type Memory = "momentum" | "decay" | "beta1" | "beta2";

/** Only the settings that an optimiser reads are shown with it. */
export const MEMORIES: Record<Optimizer["name"], Partial<Record<Memory, string>>> = {
  descent: {},
  momentum: { momentum: "Momentum" },
  nesterov: { momentum: "Momentum" },
  adagrad: {},
  rmsprop: { decay: "Decay" },
  adam: { beta1: "β₁", beta2: "β₂" },
  newton: {},
  perceptron: {},
};

export const SCHEDULES: Record<Optimizer["schedule"], string> = {
  constant: "Constant",
  step: "Halve in steps",
  cosine: "Cosine",
};

const ENDINGS: Record<Status, string> = {
  global_minimum: "Lowest found",
  local_minimum: "Trapped",
  saddle: "On a saddle",
  plateau: "On a plateau",
  no_minimum: "Nearing the best fit",
  oscillating: "Oscillating",
  diverged: "Diverged",
  unfinished: "Unfinished",
};

/** What is known of a problem's lowest error. */
export interface Lowest {
  proven: boolean;
  /** A run that heads for it, with weights that grow for ever, fits every row. */
  fitsEveryRow: boolean;
}

/** "Global" is said only of what has been proved. */
export function ending(status: Status, { proven, fitsEveryRow }: Partial<Lowest> = {}): string {
  if (status === "no_minimum" && fitsEveryRow) return "Fits every row";
  return status === "global_minimum" && proven ? "Global minimum" : ENDINGS[status];
}

export function statusColour(status: Status): string {
  return `var(--${statusToken(status)})`;
}

/** Whether the run is no better than a constant, on the rows that it trained on or on those held out. */
export function isUseless({ fit, test_fit }: Outcome): boolean {
  return fit.useless || (test_fit?.useless ?? false);
}

/** Whether the run has all but stopped, short of the best. */
export function isStuck({ status }: Outcome): boolean {
  return status === "local_minimum" || status === "saddle" || status === "plateau";
}

/** Success is a good fit, which a minimum need not be, and which needs no minimum. */
export function verdictColour(outcome: Outcome): string {
  const { status, fit } = outcome;
  if (status === "diverged") return statusColour(status);
  if (isUseless(outcome)) return "var(--useless)";
  return statusColour(fit.correct === fit.rows ? "global_minimum" : status);
}

export function runColour(slot: number): string {
  return `var(--run-${slot})`;
}
