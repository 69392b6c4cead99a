/** The lab's three columns and their panels, for any page to arrange. */
import { effect } from "@preact/signals";
import type { ComponentType } from "preact";
import { catchingUp, recoverByItself } from "../state/server/connection.ts";
import { hidden, isNetwork, trained, weightCount } from "../state/experiment/experiment.ts";
import { closeImport } from "../state/data/import.ts";
import { closePathImport } from "../state/data/path-import.ts";
import { isOpen, type PanelName, setOpen } from "../state/screen/layout.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Fold, onDemand } from "../ui/panel.tsx";
import { BasinLegend } from "../views/studies/basin-legend.tsx";
import { NeuronControls } from "../views/controls/neuron.tsx";
import { TrainingControls } from "../views/controls/training.tsx";
import { Fit } from "../views/fit/fit.tsx";
import { Fitted } from "../views/fit/fitted.tsx";
import { Minima } from "../views/surface/minima.tsx";
import { LossChart } from "../views/run/loss-chart.tsx";
import { Notice } from "../views/header/notice.tsx";
import { PathKey } from "../views/plot/path-key.tsx";
import { Plot } from "../views/plot/plot.tsx";
import { Presets } from "../views/header/presets.tsx";
import { Race } from "../views/studies/race.tsx";
import { SliceBar } from "../views/surface/slice-bar.tsx";
import { Toolbar } from "../views/surface/toolbar.tsx";
import { Transport } from "../views/run/transport.tsx";
import { Verdict } from "../views/run/verdict.tsx";
import { handleShortcut } from "./shortcuts.ts";

const OneWeight = onDemand(async () => (await import("../views/surface/one-weight.tsx")).OneWeight);
const Relief = onDemand(async () => (await import("../views/relief/relief.tsx")).Relief);
const Gallery = onDemand(async () => (await import("../views/header/gallery.tsx")).Gallery);
const PathImport = onDemand(async () =>
  (await import("../views/import/path-import.tsx")).PathImport
);
const Import = onDemand(async () => (await import("../views/import/import.tsx")).Import);

function folded(name: PanelName, title: string, aside: string, Content: ComponentType) {
  return () => (
    <Fold name={name} title={title} aside={aside}>
      <Content />
    </Fold>
  );
}

function RowsPanel() {
  return (
    <Fold name="rows" title="Rows and fit" forward>
      <Fit />
    </Fold>
  );
}

const NetworkDiagram = onDemand(async () =>
  (await import("../views/network/diagram.tsx")).NetworkDiagram
);
const LayerGradients = onDemand(async () =>
  (await import("../views/network/layer-gradients.tsx")).LayerGradients
);
const WidthsPanel = folded(
  "widths",
  "Width",
  "how often training succeeds",
  onDemand(async () => (await import("../views/network/widths.tsx")).Widths),
);
const WeightsPanel = folded(
  "weights",
  "Weights per step",
  "",
  onDemand(async () => (await import("../views/run/weights-chart.tsx")).WeightsChart),
);
const ChainRulePanel = folded(
  "chain-rule",
  "This step",
  "by the chain rule",
  onDemand(async () => (await import("../views/inspector/inspector.tsx")).Inspector),
);
const CurvaturePanel = folded(
  "curvature",
  "Curvature",
  "bowls, ravines, barriers",
  onDemand(async () => (await import("../views/curvature/curvature.tsx")).Curvature),
);
const RacePanel = Race;
const WaysOutPanel = folded(
  "ways-out",
  "Ways out",
  "what helps, measured",
  onDemand(async () => (await import("../views/studies/ways-out.tsx")).WaysOut),
);
const SweepPanel = folded(
  "rate-sweep",
  "Rate sweep",
  "from crawling to diverging",
  onDemand(async () => (await import("../views/studies/rate-sweep.tsx")).RateSweep),
);

/** With this many hidden layers, a vanishing gradient is the first thing to look for. */
const DEEP = 3;

function LayerGradientsPanel() {
  return (
    <Fold name="layer-gradients" title="Gradient by layer" forward={hidden.value.length >= DEEP}>
      <LayerGradients />
    </Fold>
  );
}

export function Stage() {
  const flat = trained.value.length === 1;
  return (
    <section class="stage" aria-label="The surface">
      <Toolbar />
      {weightCount.value > 2 && !flat && <SliceBar />}
      {flat ? <OneWeight /> : (
        <Plot Relief={Relief}>
          <PathKey />
        </Plot>
      )}
      <Verdict />
      <Transport />
      <Notice />
    </section>
  );
}

export function Settings() {
  return (
    <section class="column settings" aria-label="Settings">
      <Presets />
      <NeuronControls />
      <TrainingControls />
      {isOpen("examples") && (
        <Dialog
          wide
          title="Examples"
          onClose={() => setOpen("examples", false)}
        >
          <Gallery />
        </Dialog>
      )}
      {isOpen("path") && (
        <Dialog title="My path" onClose={closePathImport}>
          <PathImport />
        </Dialog>
      )}
      {isOpen("import") && (
        <Dialog wide title="Your data" onClose={closeImport}>
          <Import />
        </Dialog>
      )}
    </section>
  );
}

export function Measurements() {
  return (
    <section class="column measurements" aria-label="Measurements">
      <BasinLegend />
      {isNetwork.value && (
        <Fold name="network" title="Units and weights" forward>
          <NetworkDiagram />
        </Fold>
      )}
      {hidden.value.length >= DEEP && <LayerGradientsPanel />}
      <RowsPanel />
      <LossChart />
      <Fitted />
      {isNetwork.value && hidden.value.length < DEEP && <LayerGradientsPanel />}
      {isNetwork.value && <WidthsPanel />}
      <Minima />
      {weightCount.value > 2 && <WeightsPanel />}
      <ChainRulePanel />
      <CurvaturePanel />
      <RacePanel />
      <WaysOutPanel />
      <SweepPanel />
    </section>
  );
}

/** The keys, the busy line and recovery from a lost connection. `busy` adds the page's own work. */
export function wireLab(busy = () => false): void {
  const page = document.getElementById("page")!;
  effect(() => void page.toggleAttribute("data-busy", catchingUp.value || busy()));
  recoverByItself();
  addEventListener("keydown", handleShortcut);
}
