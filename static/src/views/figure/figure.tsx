/** The lab's plot with its fit, error curve, verdict and playback, to stand in someone's page. */
import type { ComponentChildren } from "preact";
import { sliced, trained } from "../../state/experiment/experiment.ts";
import { Panel } from "../../ui/panel.tsx";
import { FitChart } from "../fit/fit-chart.tsx";
import { PathKey } from "../plot/path-key.tsx";
import { Plot } from "../plot/plot.tsx";
import { LossChart } from "../run/loss-chart.tsx";
import { Transport } from "../run/transport.tsx";
import { Verdict } from "../run/verdict.tsx";
import { OneWeight } from "../surface/one-weight.tsx";

interface FigureProps {
  /** What a click does, and whatever else the reader should know. */
  caption: ComponentChildren;
  /** Panels to go above the fit. */
  children?: ComponentChildren;
}

export function Figure({ caption, children }: FigureProps) {
  return (
    <main class="figure-page">
      <h1 class="unseen">An error surface, and training on it</h1>
      <div class="figure-stage">
        <PathKey />
        <div class="figure-plot">{trained.value.length === 1 ? <OneWeight /> : <Plot />}</div>
      </div>
      <div class="figure-side">
        {children}
        <Panel title="Rows and fit" class="figure-fit">
          <div role="img" aria-label="The rows, with the output at the step on show.">
            <div inert>
              <FitChart />
            </div>
          </div>
        </Panel>
        <LossChart />
      </div>
      <Verdict advises={false} />
      <Transport />
      <p class="quiet figure-caption">
        {sliced.value && "The surface is a slice, which the paths leave. "}
        {caption}
      </p>
    </main>
  );
}
