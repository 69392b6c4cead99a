/** The lab: settings on the left, the surface in the middle, measurements on the right. */
import { effect } from "@preact/signals";
import { render } from "preact";
import { addressIsBehind, followAddress } from "../state/address.ts";
import { catchingUp, retryAll } from "../state/connection.ts";
import { trained, weightCount } from "../state/experiment.ts";
import { isOpen, setOpen } from "../state/layout.ts";
import { present } from "../state/playhead.ts";
import { recordChanges } from "../state/undo.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Fold, onDemand } from "../ui/panel.tsx";
import { BasinLegend } from "../views/basin-legend.tsx";
import { NeuronControls } from "../views/controls/neuron.tsx";
import { TrainingControls } from "../views/controls/training.tsx";
import { Fit } from "../views/fit/fit.tsx";
import { GroundFacts } from "../views/ground-facts.tsx";
import { Header } from "../views/header.tsx";
import { LossChart } from "../views/loss-chart.tsx";
import { Notice } from "../views/notice.tsx";
import { Plot } from "../views/plot/plot.tsx";
import { Presets } from "../views/presets.tsx";
import { Race } from "../views/race.tsx";
import { SliceBar } from "../views/slice-bar.tsx";
import { Toolbar } from "../views/toolbar.tsx";
import { Tools } from "../views/tools.tsx";
import { Transport } from "../views/transport.tsx";
import { Verdict } from "../views/verdict.tsx";
import { handleShortcut } from "./shortcuts.ts";

const WaysOut = onDemand(async () => (await import("../views/ways-out.tsx")).WaysOut);
const RateSweep = onDemand(async () => (await import("../views/rate-sweep.tsx")).RateSweep);
const Inspector = onDemand(async () =>
  (await import("../views/inspector/inspector.tsx")).Inspector
);
const Curvature = onDemand(async () =>
  (await import("../views/curvature/curvature.tsx")).Curvature
);
const WeightsChart = onDemand(async () =>
  (await import("../views/weights-chart.tsx")).WeightsChart
);
const OneWeight = onDemand(async () => (await import("../views/one-weight.tsx")).OneWeight);
const Relief = onDemand(async () => (await import("../views/relief/relief.tsx")).Relief);
const Share = onDemand(async () => (await import("../views/share/share.tsx")).Share);
const Export = onDemand(async () => (await import("../views/share/export.tsx")).Export);

function Dialogs() {
  return (
    <>
      {isOpen("share") && (
        <Dialog
          title="Share this experiment"
          onClose={() => setOpen("share", false)}
        >
          <Share />
        </Dialog>
      )}
      {isOpen("export") && (
        <Dialog wide title="Export" onClose={() => setOpen("export", false)}>
          <Export />
        </Dialog>
      )}
    </>
  );
}

function Stage() {
  return (
    <section class="stage" aria-label="The surface">
      <Toolbar />
      {weightCount.value > 2 && trained.value.length > 1 && <SliceBar />}
      {trained.value.length > 1 ? <Plot Relief={Relief} /> : <OneWeight />}
      <Verdict />
      <Transport />
    </section>
  );
}

function Lab() {
  return (
    <>
      <Header>
        <Tools />
      </Header>
      <main class={`lab ${isOpen("chain-rule") ? "inspecting" : ""}`}>
        <Notice />
        <Stage />
        <section class="column settings" aria-label="Settings">
          <Presets />
          <NeuronControls />
          <TrainingControls />
        </section>
        <section class="column measurements" aria-label="Measurements">
          <BasinLegend />
          <Fold name="rows" title="Rows and fit" aside="drag the data">
            <Fit />
          </Fold>
          <LossChart />
          <GroundFacts />
          {weightCount.value > 2 && (
            <Fold name="weights" title="Weights per step">
              <WeightsChart />
            </Fold>
          )}
          <Fold name="chain-rule" title="This step" aside="by the chain rule">
            <Inspector />
          </Fold>
          <Fold name="curvature" title="Curvature" aside="bowls, ravines, barriers">
            <Curvature />
          </Fold>
          <Race />
          <Fold name="ways-out" title="Ways out" aside="what helps, measured">
            <WaysOut />
          </Fold>
          <Fold name="rate-sweep" title="Rate sweep" aside="from crawling to diverging">
            <RateSweep />
          </Fold>
        </section>
        <Dialogs />
      </main>
    </>
  );
}

const page = document.getElementById("page")!;
// The rows are on show from the first wherever there is room for them without scrolling.
setOpen("rows", matchMedia("(min-width: 68rem) and (min-height: 55rem)").matches);
await followAddress();
recordChanges();
render(<Lab />, page);
present();

effect(() => void page.toggleAttribute("data-busy", catchingUp.value || addressIsBehind.value));
addEventListener("online", retryAll);
addEventListener("keydown", handleShortcut);
