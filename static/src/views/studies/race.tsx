/** The runs on the plot, side by side. */
import type { Experiment, Outcome, Run } from "../../api/types.ts";
import { formatCount, formatError, formatNumber, plural } from "../../draw/format.ts";
import { raceOptimizers, swapWith } from "../../state/experiment/actions.ts";
import { ownPaths } from "../../state/run/own-paths.ts";
import {
  canPin,
  clearRace,
  isRacing,
  pin,
  rivalRuns,
  rivals,
  type Runner,
  runners,
  unpin,
} from "../../state/run/race.ts";
import { run } from "../../state/run/run.ts";
import { setOpen } from "../../state/screen/layout.ts";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { Swatch } from "../../ui/marker.tsx";
import { once } from "../../ui/once.ts";
import { Fold, onDemand, staleIf } from "../../ui/panel.tsx";
import { ending, runColour } from "../../ui/words.ts";
import { runName } from "./run-names.ts";

const OwnPaths = onDemand(async () => (await import("./own-paths.tsx")).OwnPaths);

const usesMomentum = ({ optimizer: { name } }: Experiment) =>
  name === "momentum" || name === "nesterov";

/** Each setting in words, or null where it has no effect on that run. */
const SETTINGS: ((experiment: Experiment) => string | null)[] = [
  ({ problem: p }) => p.activation,
  ({ problem: p }) => p.loss === "squared" ? "squared error" : "cross-entropy",
  ({ problem: p }) => p.weight_decay ? `weight decay ${formatNumber(p.weight_decay)}` : "no decay",
  (e) => usesMomentum(e) ? `momentum ${e.optimizer.momentum}` : null,
  ({ optimizer: o }) => o.name === "rmsprop" ? `decay ${o.decay}` : null,
  ({ optimizer: o }) => o.name === "adam" ? `β ${o.beta1}, ${o.beta2}` : null,
  ({ optimizer: o }) => o.epsilon ? `ε ${formatNumber(o.epsilon)}` : "default ε",
  ({ optimizer: o }) => `${o.schedule} rate`,
  ({ optimizer: o }) => o.noise ? `noise ${formatNumber(o.noise)}` : "no noise",
  (e) => e.batch_size ? `batch ${e.batch_size}` : "all rows",
  (e) => e.batch_size ? (e.shuffle ? "shuffled" : "in order") : null,
  (e) => `seed ${e.seed}`,
  (e) => `up to ${plural(e.steps, "step")}`,
  (e) => e.stop_early ? "stops on arrival" : "runs on",
  (e) =>
    e.start ? `from (${e.start.map((weight) => formatNumber(weight)).join(", ")})` : "seeded start",
];

/** The rate, and whichever other settings tell the runs apart. */
function particulars({ experiment, run }: Runner, field: Runner[]): string {
  const rate = experiment.optimizer.learning_rate ?? run.outcome?.learning_rate;
  const differing = SETTINGS.filter((say) =>
    new Set(field.flatMap((other) => say(other.experiment) ?? [])).size > 1
  );
  return [rate && `rate ${formatNumber(rate)}`, ...differing.map((say) => say(experiment))].filter(
    Boolean,
  ).join(" · ");
}

/** A run is at rest once it stays this close to its end, as a share of how far away it began. */
const AT_REST = 0.01;

/** A run goes on polishing long after it has arrived, so its last step says little about its speed. */
function when({ step, weights }: Run, outcome: Outcome): string {
  if (outcome.status !== "global_minimum" && outcome.status !== "local_minimum") {
    return `at step ${formatCount(outcome.step)}`;
  }
  if (outcome.arrival !== null) return `by step ${formatCount(outcome.arrival)}`;
  const away = (point: number[]) =>
    Math.hypot(...point.map((weight, n) => weight - outcome.weights[n]));
  const near = AT_REST * away(weights[0]);
  const arrival = step[weights.findLastIndex((point) => away(point) > near) + 1] ?? outcome.step;
  return `by step ${formatCount(arrival)}`;
}

function Row({ runner, field }: { runner: Runner; field: Runner[] }) {
  const { slot, run: { outcome } } = runner;
  const name = runName(runner, field);
  return (
    <tr>
      <th scope="row">
        <Swatch colour={runColour(slot)} />
        {slot === 0 ? <strong>{name}</strong> : (
          <button
            type="button"
            class="plain"
            title="Edit this run"
            onClick={once(() => swapWith(slot))}
          >
            {name}
          </button>
        )}
        <small>{particulars(runner, field)}</small>
      </th>
      <td>
        {outcome
          ? ending(outcome.status, {
            proven: outcome.proven,
            fitsEveryRow: outcome.fit.correct === outcome.fit.rows,
          })
          : "Training…"}
        {outcome && <small>{formatError(outcome.loss)} {when(runner.run, outcome)}</small>}
      </td>
      <td>
        {slot > 0 && (
          <IconButton
            icon="close"
            label={`Remove ${name}`}
            onClick={once(() => unpin(slot))}
          />
        )}
      </td>
    </tr>
  );
}

export function Race() {
  const field = runners.value.filter(({ name }) => !name);
  const [racing, paths] = [isRacing.value, ownPaths.value.length];
  return (
    <Fold
      name="race"
      title="Race"
      aside={racing
        ? plural(rivals.value.length + paths + 1, "run")
        : "compare runs, or check yours"}
    >
      {racing
        ? (
          <table class={`race ${staleIf(run, rivalRuns)}`} aria-label="Results of the race">
            <tbody>
              {field.map((runner) => <Row key={runner.slot} runner={runner} field={field} />)}
            </tbody>
          </table>
        )
        : <p class="quiet">Pin this run, then change any setting to see both.</p>}
      {paths > 0 && <OwnPaths />}
      <div class="buttons">
        <button
          type="button"
          class="button"
          disabled={!canPin.value}
          onClick={once(() => pin())}
        >
          <Icon name="pin" /> Pin this run
        </button>
        <button type="button" class="button" onClick={once(raceOptimizers)}>Race optimisers</button>
        <button type="button" class="button" onClick={() => setOpen("path", true)}>
          Add my path
        </button>
        {racing && <button type="button" class="link" onClick={once(clearRace)}>Clear</button>}
      </div>
    </Fold>
  );
}
