/** One row through a network: forward layer by layer, and back δ by δ, with the numbers put in. */
import type { ComponentChildren } from "preact";
import { formatDigits } from "../../draw/format.ts";
import { chooseWeight } from "../../state/run/explanation.ts";
import * as m from "../../ui/math.tsx";
import { ACTIVATIONS } from "../../ui/words.ts";
import { RowError } from "./chain.tsx";
import { linkOf, ofUnit, type Shown } from "./symbols.ts";

const { brackets, call, derivative, equals, Equation, id, op, times } = m;

/** A wider layer has one unit written out. The table has them all. */
const MOST_UNITS = 4;
/** A longer sum is left in symbols. */
const MOST_TERMS = 9;

type Link = ReturnType<typeof linkOf>;
type UnitProps = Shown & { links: Link[]; layer: number; unit: number };

const valueOf = (number: number, digits: number) => [equals(), m.result(m.num(number, digits))];
const tinted = (kind: string, ...parts: ComponentChildren[]) => <mrow class={kind}>{parts}</mrow>;
const isOutput = ({ row, layer }: UnitProps) => layer === row.layers.length - 1;

/** The output unit's figures go by their plain names, as a lone neuron's do. */
const nameOf = (props: UnitProps, letter: string) =>
  isOutput(props) && letter !== "δ" ? letter : ofUnit(letter, props.layer, props.unit);

function UnitForward(props: UnitProps) {
  const { problem, row, links, layer, unit, digits } = props;
  const [net, y] = [nameOf(props, "net"), nameOf(props, "y")];
  const own = links.filter((link) => link.layer === layer && link.unit === unit);
  const terms = own.length > MOST_TERMS
    ? [[equals(), op("Σ"), id("w"), id(layer ? "y" : "x")]]
    : own
      .map(({ w, x, isBias }, n) => [
        n ? [op("+"), m.factor(w, digits)] : [equals(), m.num(w, digits)],
        !isBias && [times(), m.factor(x, digits)],
      ]);
  const activation = ACTIVATIONS[(problem.hidden[layer] ?? problem).activation].toLowerCase();
  const figures = row.layers[layer];
  return (
    <>
      <Equation name={net} pieces={[[id(net)], ...terms, valueOf(figures.net[unit], digits)]} />
      <Equation
        name={y}
        pieces={[[id(y), equals(), call(activation, id(net))], valueOf(figures.y[unit], digits)]}
      />
    </>
  );
}

/** What reaches a unit from behind: the error's derivative by its output. */
function handedBack(
  props: UnitProps,
): { symbols: ComponentChildren; figures: ComponentChildren[] } {
  const { row, links, layer, unit, digits } = props;
  if (isOutput(props)) {
    return {
      symbols: brackets(id("y"), op("−"), id("t")),
      figures: [[m.num(row.y, digits), op("−"), m.factor(row.target, digits)]],
    };
  }
  const onward = links.filter((link) => link.layer === layer + 1 && link.source === unit);
  const [next, only] = [row.layers[layer + 1].delta, onward.length === 1 && onward[0]];
  return {
    symbols: only ? [id(ofUnit("δ", layer + 1, 0)), id(only.name)] : [op("Σ"), id("δ"), id("w")],
    figures: onward.map(({ unit, w }, n) => [
      n ? [op("+"), m.factor(next[unit], digits)] : m.num(next[unit], digits),
      times(),
      m.factor(w, digits),
    ]),
  };
}

function UnitBackward(props: UnitProps) {
  const { problem, row, layer, unit, digits } = props;
  const { delta, slope } = row.layers[layer];
  const { symbols, figures } = handedBack(props);
  // Under cross-entropy the output's φ′ cancels.
  const sloped = !(isOutput(props) && problem.loss === "cross_entropy");
  const name = nameOf(props, "δ");
  return (
    <Equation
      name={name}
      pieces={[
        [
          id(name),
          equals(),
          sloped && [tinted("by-net", call("φ′", id(nameOf(props, "net")))), times()],
          tinted("by-output", symbols),
        ],
        ...figures.map((term, n) => [
          n === 0 && [equals(), sloped && [tinted("by-net", m.num(slope[unit], digits)), times()]],
          tinted(
            "by-output",
            n === 0 && m.rigid("("),
            term,
            n === figures.length - 1 && m.rigid(")"),
          ),
        ]),
        valueOf(delta[unit], digits),
      ]}
    />
  );
}

function UnitTable({ links, ...shown }: Shown & { links: Link[] }) {
  const { row, weight, digits } = shown;
  const chosen = links[weight];
  return (
    <div class="scroller">
      <table class="figures batch" aria-label="Every unit, for this row">
        <thead>
          <tr>
            {["Layer, unit", "net", "y", "φ′", "δ"].map((name) => <th key={name}>{name}</th>)}
          </tr>
        </thead>
        <tbody>
          {row.layers.flatMap(({ net, y, slope, delta }, layer) =>
            net.map((_, unit) => (
              <tr
                key={`${layer} ${unit}`}
                class={chosen.layer === layer && chosen.unit === unit ? "chosen" : ""}
                onClick={() =>
                  chooseWeight(
                    links.findIndex((link) => link.layer === layer && link.unit === unit),
                  )}
              >
                <th scope="row">
                  <button type="button">
                    {layer === row.layers.length - 1 ? "Output" : `${layer + 1}, ${unit + 1}`}
                  </button>
                </th>
                {[net, y, slope, delta].map((values, n) => (
                  <td key={n}>{formatDigits(values[unit], digits)}</td>
                ))}
              </tr>
            ))
          )}
        </tbody>
      </table>
    </div>
  );
}

export function Backpropagation(shown: Shown) {
  const { row, weights, weight, digits } = shown;
  const links = weights.map((_, n) => linkOf(shown, n));
  const chosen = links[weight];
  const written = row.layers.map(({ net }, layer) =>
    (net.length <= MOST_UNITS ? [...net.keys()] : [layer === chosen.layer ? chosen.unit : 0])
      .map((unit) => ({ ...shown, links, layer, unit }))
  );
  const key = ({ layer, unit }: UnitProps) => `${layer} ${unit}`;
  return (
    <>
      <h3>Forward, layer by layer</h3>
      <div>
        {written.flat().map((unit) => <UnitForward key={key(unit)} {...unit} />)}
        <RowError {...shown} />
      </div>
      <h3>Backward: each unit’s δ is ∂E/∂net</h3>
      <div>
        {written.toReversed().flat().map((unit) => <UnitBackward key={key(unit)} {...unit} />)}
      </div>
      <UnitTable links={links} {...shown} />
      <h3>A weight’s gradient is its unit’s δ, times what it multiplies</h3>
      <Equation
        name="dE_dw"
        pieces={[
          [
            derivative("E", chosen.name),
            equals(),
            id(ofUnit("δ", chosen.layer, chosen.unit)),
            !chosen.isBias && [times(), tinted("by-weight", id(chosen.input))],
          ],
          [
            equals(),
            m.num(row.layers[chosen.layer].delta[chosen.unit], digits),
            times(),
            tinted("by-weight", m.factor(chosen.x, digits)),
          ],
          valueOf(row.dE_dw[weight], digits),
        ]}
      />
    </>
  );
}
