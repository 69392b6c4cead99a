/** A model's weights, in the server's order. Nothing else on the page knows how they are laid out. */
import type { Problem } from "../api/types.ts";
import { subscript, superscript } from "./format.ts";

export interface Weight {
  /** Such as w₂, b or, in a network, w⁽¹⁾₂₁: layer 1, to unit 2, from input 1. */
  symbol: string;
  /** The name of the column that it multiplies, if there is such a column. */
  column: string | null;
  /** Counted from 0, the output's last. */
  layer: number;
  unit: number;
  /** What it multiplies: an input or a unit of the layer before. Null for a bias. */
  source: number | null;
}

/** How many values each stage has: the inputs, each hidden layer, and the output. */
export function widthsOf({ inputs, hidden }: Pick<Problem, "inputs" | "hidden">): number[] {
  return [inputs?.[0].length ?? 1, ...hidden.map(({ units }) => units), 1];
}

/**
 * What follows a letter to name a unit of a network, or a weight of that unit. The brackets tell
 * the layer from a power. In a chain of single units the layer says it all.
 */
export function indexOf(widths: number[], layer: number, ...places: number[]): string {
  const separator = places.some((place) => place >= 9) ? "," : "";
  const lower = places.map((place) => subscript(place + 1)).join(separator);
  return `⁽${superscript(layer + 1)}⁾${widths.some((width) => width > 1) ? lower : ""}`;
}

export function weightsOf(problem: Problem): Weight[] {
  const { bias, hidden, names, scaling } = problem;
  const widths = widthsOf(problem);
  // Each whitened input is a blend of all the columns.
  const columns = scaling === "whiten" && widths[0] > 1 ? null : names;
  const weights: Weight[] = [];
  widths.slice(1).forEach((units, layer) => {
    for (let unit = 0; unit < units; unit++) {
      for (let source = 0; source < widths[layer]; source++) {
        const lone = widths[0] > 1 ? subscript(source + 1) : "";
        const symbol = `w${hidden.length ? indexOf(widths, layer, unit, source) : lone}`;
        weights.push({ symbol, column: !layer && columns?.[source] || null, layer, unit, source });
      }
      const symbol = `b${hidden.length ? indexOf(widths, layer, unit) : ""}`;
      if (bias) weights.push({ symbol, column: null, layer, unit, source: null });
    }
  });
  return weights;
}

/** Values for the weights of `to`: those that `from` has as well keep theirs, and others get 0. */
export function carryOver(values: number[], from: Problem, to: Problem): number[] {
  const known = new Map(weightsOf(from).map(({ symbol }, n) => [symbol, values[n]]));
  return weightsOf(to).map(({ symbol }) => known.get(symbol) ?? 0);
}

/** Fill in the nets of the layer whose weights begin `at`. Gives where the next layer's begin. */
export function weigh(
  weights: readonly number[],
  at: number,
  bias: boolean,
  fed: Float64Array,
  nets: Float64Array,
): number {
  for (let unit = 0; unit < nets.length; unit++) {
    let net = 0;
    for (let source = 0; source < fed.length; source++) net += weights[at++] * fed[source];
    nets[unit] = bias ? net + weights[at++] : net;
  }
  return at;
}
