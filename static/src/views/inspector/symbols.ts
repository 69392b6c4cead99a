/** What every part of the inspector is told, and the symbols that they share. */
import type { Problem, Row } from "../../api/types.ts";
import { subscript } from "../../draw/format.ts";
import { indexOf, widthsOf } from "../../draw/weights.ts";
import { problem, weights } from "../../state/experiment/experiment.ts";

export interface Shown {
  problem: Problem;
  row: Row;
  weights: number[];
  /** The weight whose derivative is written out. */
  weight: number;
  digits: number;
}

/** The name of a unit's figure, such as δ⁽¹⁾₂. */
export function ofUnit(letter: string, layer: number, unit: number): string {
  return letter + indexOf(widthsOf(problem.value), layer, unit);
}

/** The name of what feeds a layer from `source`: an input, or a unit of the layer before. */
function feederOf({ row }: Shown, layer: number, source: number): string {
  if (layer > 0) return ofUnit("y", layer - 1, source);
  return row.x.length > 1 ? `x${subscript(source + 1)}` : "x";
}

/** A weight with the value that it multiplies. A bias has no input, and multiplies 1. */
export function linkOf(shown: Shown, n: number) {
  const { symbol: name, layer, unit, source } = weights.value[n];
  const fed = layer > 0 ? shown.row.layers[layer - 1].y : shown.row.x;
  const isBias = source === null;
  const [input, x] = isBias ? ["1", 1] : [feederOf(shown, layer, source), fed[source]];
  return { n, name, layer, unit, source, isBias, input, w: shown.weights[n], x };
}

/** As many links as there is room for, always with the chosen one. */
export function someLinks(shown: Shown, room: number) {
  const others = [...shown.weights.keys()].filter((n) => n !== shown.weight).slice(0, room - 1);
  return [...others, shown.weight].sort((a, b) => a - b).map((n) => linkOf(shown, n));
}
