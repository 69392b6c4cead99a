/** The neuron: values flow right along the top, and derivatives come back underneath. */
import { arrow } from "../../draw/arrows.ts";
import { formatNumber as figure } from "../../draw/format.ts";
import { type Shown, someLinks } from "./symbols.ts";

const [INPUT, SUM, SQUASH, ERROR] = [72, 184, 280, 376];
const [RADIUS, PITCH] = [15, 38];

function Node({ x, y, text }: { x: number; y: number; text: string }) {
  return (
    <g class="node" transform={`translate(${x},${y})`}>
      <circle r={RADIUS} />
      <text dy="0.33em">{text}</text>
    </g>
  );
}

interface ReturnProps {
  from: number;
  to: number;
  y: number;
  kind: string;
  name: string;
  value: number | null;
}

function Return({ from, to, y, kind, name, value }: ReturnProps) {
  return (
    <g class={`return ${kind}`}>
      <path d={arrow([from - 5, y], [to + 5, y], 6)} />
      <text x={(from + to) / 2} y={y + 15}>{name}</text>
      <text class="figure" x={(from + to) / 2} y={y + 30}>
        {value === null ? "too large" : figure(value)}
      </text>
    </g>
  );
}

export function Diagram(shown: Shown) {
  const { row, weight, weights } = shown;
  const links = someLinks(shown, 3);
  const chosen = links.find(({ n }) => n === weight)!;
  const height = Math.max(2, links.length) * PITCH + 10;
  const middle = height / 2;
  const back = height + 6;
  const summary = `The neuron. Forward: net ${figure(row.net)}, output ${figure(row.y)}, ` +
    `error ${figure(row.loss)}. Backward: the derivative by ${chosen.name} is ${
      figure(row.dE_dw[weight])
    }.`;
  return (
    <svg class="diagram" viewBox={`0 0 400 ${back + 36}`} role="img" aria-label={summary}>
      {links.map(({ n, name, input, isBias, w, x }, place) => {
        const y = middle +
          (place - (links.length - 1) / 2) * PITCH * (links.length === 2 ? 1.35 : 1);
        return (
          <g key={n} class={n === weight ? "wire chosen" : "wire"}>
            <path d={`M${INPUT},${y}H${SUM - 36}L${SUM},${middle}`} />
            <text x={INPUT + RADIUS + 4} y={y - 5} text-anchor="start">
              {name} <tspan class="figure">{figure(w)}</tspan>
            </text>
            {!isBias && (
              <text class="figure" x={INPUT - RADIUS - 5} y={y} dy="0.35em" text-anchor="end">
                {figure(x)}
              </text>
            )}
            <Node x={INPUT} y={y} text={isBias ? "1" : input} />
          </g>
        );
      })}
      {([[SUM, SQUASH, "net", row.net], [SQUASH, ERROR, "y", row.y]] as const).map((
        [from, to, name, value],
      ) => (
        <g key={name} class="wire chosen">
          <path d={arrow([from, middle], [to - RADIUS - 1, middle], 6)} />
          <text x={(from + to) / 2} y={middle - 7}>{name}</text>
          <text class="figure" x={(from + to) / 2} y={middle + 16}>{figure(value)}</text>
        </g>
      ))}
      <Node x={SUM} y={middle} text="Σ" />
      <Node x={SQUASH} y={middle} text="φ" />
      <Node x={ERROR} y={middle} text="E" />
      <text x="398" y={middle - RADIUS - 7} text-anchor="end">
        t <tspan class="figure">{figure(row.target)}</tspan>
      </text>
      <text class="figure" x="398" y={middle + RADIUS + 15} text-anchor="end">
        {figure(row.loss)}
      </text>
      {links.length < weights.length && (
        <text x="0" y={back + 4} text-anchor="start">+{weights.length - links.length} more</text>
      )}
      <Return from={ERROR} to={SQUASH} y={back} kind="by-output" name="dE/dy" value={row.dE_dy} />
      <Return from={SQUASH} to={SUM} y={back} kind="by-net" name="dy/dnet" value={row.dy_dnet} />
      <Return
        from={SUM}
        to={INPUT}
        y={back}
        kind="by-weight"
        name={`∂net/∂${chosen.name}`}
        value={chosen.x}
      />
    </svg>
  );
}
