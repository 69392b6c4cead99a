/** The neuron at the end of the run, in the table's own units and names. */
import { formatNumber } from "../draw/format.ts";
import { inputNames, problem, targetName } from "../state/experiment.ts";
import { outcome, run } from "../state/run.ts";
import { Panel } from "../ui/panel.tsx";

/** Weights are there to be quoted, so they keep their digits even where they need an exponent. */
const quoted = (value: number) => String(Number(value.toPrecision(6))).replaceAll("-", "−");

export function Fitted() {
  const [ended, { activation, names }] = [outcome.value, problem.value];
  if (!names || ended?.raw.weights.length !== names.length) return null;
  const { raw: { weights, bias }, status, test_loss } = ended;
  const settled = status === "global_minimum" || status === "local_minimum";
  const sum = "the sum of these";
  return (
    <Panel
      title={settled ? "The fitted neuron" : "The neuron so far"}
      aside={<span class="quiet">in the data’s units</span>}
    >
      <p class="quiet fitted-form">
        {targetName.value} ≈ {activation === "linear" ? sum : `${activation}(${sum})`}
        {test_loss !== null && `, with a test error of ${formatNumber(test_loss)}`}
      </p>
      <dl class={`pairs fitted ${run.current.value ? "" : "stale"}`}>
        {weights.map((weight, n) => [
          <dt key={`name ${n}`}>
            <bdi>{inputNames.value[n]}</bdi> ×
          </dt>,
          <dd key={`weight ${n}`}>{quoted(weight)}</dd>,
        ])}
        {(problem.value.bias || bias !== 0) && (
          <>
            <dt>Constant</dt>
            <dd>{quoted(bias)}</dd>
          </>
        )}
      </dl>
    </Panel>
  );
}
