/** The final error against the learning rate, with each run's verdict. */
import { bisectLeft, bisectRight, extent, least } from "d3-array";
import type { Status, Sweep } from "../../api/types.ts";
import { formatNumber } from "../../draw/format.ts";
import type { Range } from "../../draw/projection.ts";
import { editOptimizer } from "../../state/experiment/experiment.ts";
import { lowest } from "../../state/surface/landmarks.ts";
import { learningRate } from "../../state/run/run.ts";
import { sweep } from "../../state/studies/sweep.ts";
import { Chart, errorDomain, type Scales } from "../../ui/chart.tsx";
import { ARROWS } from "../../ui/drag.ts";
import { Swatch } from "../../ui/marker.tsx";
import { FailureOf, staleIf } from "../../ui/panel.tsx";
import { ending, statusColour } from "../../ui/words.ts";

/** The line of the chart that is kept for runs that blew up, in pixels from its top. */
const OFF_THE_CHART = 3;

const named = (status: Status) => ending(status, lowest.value);

function Marks({ results, scales: { x, y, width, height } }: { results: Sweep; scales: Scales }) {
  const { learning_rate: rates, loss, status, max_learning_rate: limit } = results;
  const heightOf = (n: number) =>
    status[n] === "diverged"
      ? OFF_THE_CHART
      : Math.max(OFF_THE_CHART, y(Math.max(loss[n], y.domain()[0])));
  const onChart = (rate: number | null): rate is number =>
    rate !== null && x(rate) >= 0 && x(rate) <= width;
  const now = learningRate.value;
  return (
    <>
      {onChart(limit) && (
        <g class="reference" transform={`translate(${x(limit)},0)`}>
          <line y2={height} />
        </g>
      )}
      {onChart(now) && <line class="present-rate" x1={x(now)} x2={x(now)} y2={height} />}
      <path
        class="sweep-line"
        d={`M${rates.map((rate, n) => `${x(rate)},${heightOf(n)}`).join("L")}`}
      />
      {rates.map((rate, n) => (
        <circle
          key={rate}
          class="sweep-dot"
          cx={x(rate)}
          cy={heightOf(n)}
          r="3"
          fill={statusColour(status[n])}
        >
          <title>
            {`Rate ${formatNumber(rate)}: ${named(status[n])}, error ${formatNumber(loss[n])}`}
          </title>
        </circle>
      ))}
    </>
  );
}

/** The verdicts in order of rate, such as "Trapped from 0.1". */
function describe({ learning_rate: rates, status }: Sweep): string {
  const changes = rates.flatMap((rate, n) =>
    status[n] === status[n - 1] ? [] : `${named(status[n])} from ${formatNumber(rate)}`
  );
  return `Final error against learning rate. ${changes.join(". ")}.`;
}

function Results({ results }: { results: Sweep }) {
  const { learning_rate: rates, loss, status } = results;
  const [low = 1, high = 1] = extent(
    loss.filter((value, n) => value > 0 && status[n] !== "diverged"),
  );
  const [floor, ceiling] = errorDomain(low, high, true);
  const air = (ceiling / floor) ** 0.12;
  const nearest = (to: number) => least(rates, (rate) => Math.abs(Math.log(rate / to)))!;
  const now = learningRate.value ?? rates[0];

  function use(rate: number | undefined) {
    if (rate && sweep.current.peek()) editOptimizer({ learning_rate: rate });
  }

  function press(event: KeyboardEvent) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    use(rates[direction[0] > direction[1] ? bisectRight(rates, now) : bisectLeft(rates, now) - 1]);
  }

  return (
    <div class={staleIf(sweep)}>
      <p class="quiet">Final error at {rates.length} rates. Pick one to use it.</p>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Rate, among those tried"
        aria-description={describe(results)}
        aria-disabled={!sweep.current.value}
        aria-valuemin={rates[0]}
        aria-valuemax={rates.at(-1)}
        aria-valuenow={now}
        aria-valuetext={formatNumber(now)}
        onKeyDown={press}
      >
        <Chart
          description={describe(results)}
          x={{ domain: extent(rates) as Range, log: true, title: "learning rate" }}
          y={{ domain: [floor / air, ceiling * air], log: true }}
          scrub={{ gesture: "training", pick: (rate) => use(nearest(rate)) }}
        >
          {(scales) => <Marks results={results} scales={scales} />}
        </Chart>
      </div>
      <ul class="key">
        {[...new Set(status)].map((each) => (
          <li key={each}>
            <Swatch colour={statusColour(each)} />
            {named(each)}
          </li>
        ))}
        {results.max_learning_rate !== null && <li class="limit">2/λmax at the best</li>}
      </ul>
    </div>
  );
}

export function RateSweep() {
  const [results, failure] = [sweep.answer.value, sweep.failure.value];
  if (failure) return <FailureOf resource={sweep} />;
  if (!results) {
    return (
      <p class="quiet working">
        Trying each rate… <progress aria-label="Rate sweep" />
      </p>
    );
  }
  return <Results results={results} />;
}
