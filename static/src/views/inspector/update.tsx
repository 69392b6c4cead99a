/** From the batch's mean gradient to the change of one weight, in the optimiser's own terms. */
import type { ComponentChildren } from "preact";
import type { Explanation, Optimizer, Schemas } from "../../api/types.ts";
import * as m from "../../ui/math.tsx";
import { linkOf, type Shown } from "./symbols.ts";

const { brackets, equals, Equation, id, op, over, root, times } = m;

type Formula = () => ComponentChildren[];
type Memory = [term: Schemas["Term"]["name"], symbol: string, becomes: Formula];

const plus = () => op("+");
const squared = () => m.power(id("g"), "2");
const blend = (keep: string, old: string, fresh: ComponentChildren) => [
  [id(keep), id(old), plus()],
  [brackets(<mn>1</mn>, op("−"), id(keep)), fresh],
];
const hat = (name: string) => (
  <mover accent>
    {id(name)}
    {m.rigid("ˆ")}
  </mover>
);
const shrunk = (top: ComponentChildren, size: ComponentChildren) => [
  over(top, [root(size), plus(), id("ε")]),
];
const VELOCITY: Memory = ["velocity", "v", () => [id("β"), id("v"), plus(), id("g")]];

/** Δw is −α times `direction`. */
const RULES: Record<Optimizer["name"], { memories: Memory[]; direction: Formula; note?: string }> =
  {
    descent: { memories: [], direction: () => [id("g")] },
    momentum: { memories: [VELOCITY], direction: () => [id("v")] },
    nesterov: {
      memories: [VELOCITY],
      direction: () => [brackets(id("g"), plus(), id("β"), id("v"))],
    },
    adagrad: {
      memories: [["sum_of_squares", "s", () => [id("s"), plus(), squared()]]],
      direction: () => shrunk(id("g"), id("s")),
    },
    rmsprop: {
      memories: [["mean_square", "s", () => blend("ρ", "s", squared())]],
      direction: () => shrunk(id("g"), id("s")),
    },
    adam: {
      memories: [
        ["mean", "m", () => blend("β₁", "m", id("g"))],
        ["mean_square", "s", () => blend("β₂", "s", squared())],
      ],
      direction: () => shrunk(hat("m"), hat("s")),
      note: "A hat divides by 1 − βⁿ at the nth update, as both averages began at zero.",
    },
    newton: {
      memories: [["damping", "μ", () => [<mtext key="name">damping</mtext>]]],
      direction: () => [m.power(brackets(id("H"), plus(), id("μ"), id("D")), "−1"), id("g")],
      note:
        "H is the Hessian and D holds the inputs’ mean squares, so every weight’s g plays a part.",
    },
  };

type UpdateProps = Shown & { explanation: Explanation; optimizer: Optimizer };

export function UpdateRule({ explanation: { update, weights }, optimizer, ...shown }: UpdateProps) {
  const { n, name } = linkOf(shown, shown.weight);
  if (!update) return <p class="note">The next step would be too large for any number to hold.</p>;
  if (typeof shown.problem.held?.[n] === "number") {
    return <p class="note">{name} is held fixed, so it does not change.</p>;
  }
  const num = (value: number) => m.num(value, shown.digits);
  const factor = (value: number) => m.factor(value, shown.digits);
  const value = (number: number) => [equals(), m.result(num(number))];
  const term = (wanted: Memory[0]) => update.terms.find((term) => term.name === wanted)?.values[n];

  const extras = Object.entries({ decay: update.decay[n], noise: term("noise") }).flatMap((
    [word, amount],
  ) => amount ? [{ word, amount }] : []);
  const mean = [id("g"), equals(), <mtext key="mean">mean&nbsp;</mtext>, m.derivative("E", name)];
  const gradient = extras.length === 0 ? [mean] : [
    [...mean, ...extras.map(({ word }) => [plus(), <mtext key={word}>{word}</mtext>])],
    [equals(), num(update.mean[n]), ...extras.map(({ amount }) => [plus(), factor(amount)])],
  ];
  const { memories, direction, note } = RULES[optimizer.name];
  const change = [<mi key="delta" mathvariant="normal">Δ</mi>, id(name)];
  const rate = update.learning_rate;
  return (
    <>
      <Equation name="g" pieces={[...gradient, value(update.gradient[n])]} />
      {memories.map(([kind, symbol, becomes]) => (
        <Equation
          key={kind}
          name={kind}
          pieces={[[id(symbol), op("←"), ...becomes()], value(term(kind) ?? 0)]}
        />
      ))}
      <Equation
        name="change"
        pieces={[
          [change, equals(), m.row(op("−"), id("α")), direction()],
          ...rate > 0 ? [[equals(), num(-rate), times(), factor(-update.change[n] / rate)]] : [],
          value(update.change[n]),
        ]}
      />
      <Equation
        name="next"
        pieces={[
          [id(name), op("←"), num(weights[n]), plus(), factor(update.change[n])],
          value(update.weights[n]),
        ]}
      />
      {note && <p class="quiet">{note}</p>}
      {shown.problem.loss === "squared" && (
        <p class="quiet">
          Many texts write dE/dy = t − y, and then add α times the product. Those two changes of
          sign cancel, and give this same step.
        </p>
      )}
    </>
  );
}
