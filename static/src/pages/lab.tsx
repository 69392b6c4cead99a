/** The lab: settings on the left, the surface in the middle, measurements on the right. */
import { render } from "preact";
import { catchingUp, retryAll } from "../state/connection.ts";
import { present, togglePlaying } from "../state/playhead.ts";
import { Fold, onDemand } from "../ui/panel.tsx";
import { BasinLegend } from "../views/basin-legend.tsx";
import { NeuronControls } from "../views/controls/neuron.tsx";
import { TrainingControls } from "../views/controls/training.tsx";
import { GroundFacts } from "../views/ground-facts.tsx";
import { Header } from "../views/header.tsx";
import { LossChart } from "../views/loss-chart.tsx";
import { Plot } from "../views/plot/plot.tsx";
import { Presets } from "../views/presets.tsx";
import { Race } from "../views/race.tsx";
import { Toolbar } from "../views/toolbar.tsx";
import { Transport } from "../views/transport.tsx";
import { Verdict } from "../views/verdict.tsx";

const WaysOut = onDemand(async () => (await import("../views/ways-out.tsx")).WaysOut);
const RateSweep = onDemand(async () => (await import("../views/rate-sweep.tsx")).RateSweep);

function Stage() {
  return (
    <section class="stage" aria-label="The surface">
      <Toolbar />
      <Plot />
      <Verdict />
      <Transport />
    </section>
  );
}

function Lab() {
  return (
    <>
      <Header />
      <main class="lab">
        <Stage />
        <section class="column settings" aria-label="Settings">
          <Presets />
          <NeuronControls />
          <TrainingControls />
        </section>
        <section class="column measurements" aria-label="Measurements">
          <BasinLegend />
          <LossChart />
          <GroundFacts />
          <Race />
          <Fold name="ways-out" title="Ways out" aside="what helps, measured">
            <WaysOut />
          </Fold>
          <Fold name="rate-sweep" title="Rate sweep" aside="from crawling to diverging">
            <RateSweep />
          </Fold>
        </section>
      </main>
    </>
  );
}

const page = document.getElementById("page")!;
render(<Lab />, page);
present();

catchingUp.subscribe((busy) => page.toggleAttribute("data-busy", busy));
addEventListener("online", retryAll);
addEventListener("keydown", (event) => {
  // On any other control, the space bar already has a job.
  if (
    event.key !== " " || !(event.target as Element).matches("body, .start-handle, [type=range]")
  ) return;
  event.preventDefault();
  togglePlaying();
});
