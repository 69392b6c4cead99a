/** The lab's parts as pictures. A panel is drawn afresh, so it need not be open or on screen. */
import { type ComponentChildren, render } from "preact";
import { formatNumber } from "../../draw/format.ts";
import { inputCount, sliced } from "../../state/experiment/experiment.ts";
import { explanation } from "../../state/run/explanation.ts";
import { pause } from "../../state/run/playhead.ts";
import { runners } from "../../state/run/race.ts";
import { shownRun } from "../../state/run/run.ts";
import { palette } from "../../state/screen/theme.ts";
import { basinMap } from "../../state/studies/basins.ts";
import { lowest } from "../../state/surface/landmarks.ts";
import { better } from "../fit/curves.tsx";
import { FitChart } from "../fit/fit-chart.tsx";
import { targetRange } from "../fit/layouts.ts";
import { LossChart } from "../run/loss-chart.tsx";
import { basinKey } from "../studies/basin-key.ts";
import { runName } from "../studies/run-names.ts";
import { htmlAsPng } from "./html-picture.ts";
import { Unsaved } from "./saving.tsx";
import { type Caption, type Snapshot, snapshot } from "./snapshot.ts";

const CHART = { width: 520, height: 320 };
const INSPECTOR_WIDTH = 500;

export const BETTER_FIT: Caption = { words: "Dashed: a better fit" };

/** Wait until the page shows the present state, with its sizes measured. */
export async function drawn(): Promise<void> {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}

/** Lay `content` out where nobody sees it, for as long as `use` takes. */
export async function offScreen<Result>(
  content: ComponentChildren,
  { width, height }: { width: number; height?: number },
  use: (box: HTMLElement) => Result | Promise<Result>,
): Promise<Result> {
  const box = Object.assign(document.createElement("div"), {
    className: "off-screen",
    inert: true,
  });
  box.style.width = `${width}px`;
  if (height) box.style.setProperty("--chart-height", `${height}px`);
  pause();
  document.body.append(box);
  try {
    render(content, box);
    await drawn();
    return await use(box);
  } finally {
    render(null, box);
    box.remove();
  }
}

const colour = (token: string) => palette.peek().token(token);

/** What the page says beside the plot, and the picture cannot do without. */
export function plotCaptions(): Caption[] {
  const map = basinMap.peek();
  const basins = (map ? basinKey(map.ends, lowest.peek()).rows : []).map((row) => ({
    words: `${[row.name, row.detail].filter(Boolean).join(", ")}: ${row.percent} of starts`,
    colour: colour(row.token),
  }));
  const slice = { words: "A slice through the error, not the surface that the run walks on." };
  return sliced.peek() ? [...basins, slice] : basins;
}

export function plotPicture(): Snapshot {
  return snapshot(document.querySelector(".plot")!, plotCaptions());
}

function runKey(subject: string): Caption[] {
  const field = runners.peek();
  return field.map((runner) => ({
    words: `${subject}: ${runName(runner, field)}`,
    colour: colour(`run-${runner.slot}`),
  }));
}

/** What the fit's colours and dashes stand for. */
function fitKey(): Caption[] {
  if (inputCount.peek() === 2) {
    return targetRange.peek().map((value, end) => ({
      words: `Target or output ${formatNumber(value)}`,
      colour: colour(end ? "output-high" : "output-low"),
    }));
  }
  const runs = runKey("Output").slice(0, inputCount.peek() === 1 ? undefined : 1);
  return better.peek() ? [...runs, BETTER_FIT] : runs;
}

export function errorPicture(): Promise<Snapshot> {
  const key = runKey("Error per step");
  if (shownRun.peek()?.test_loss) key.push({ words: "Test error", colour: colour("test") });
  return offScreen(<LossChart />, CHART, (box) => snapshot(box.querySelector(".chart")!, key));
}

export function fitPicture(): Promise<Snapshot> {
  return offScreen(<FitChart />, CHART, (box) => snapshot(box.querySelector(".chart")!, fitKey()));
}

/** Formulas and tables are HTML, which has no vector form that other programs would read. */
export async function inspectorAsPng(): Promise<Blob> {
  const { Inspector } = await import("../inspector/inspector.tsx");
  const content = (
    <div class="snapshot">
      <Inspector />
    </div>
  );
  return offScreen(content, { width: INSPECTOR_WIDTH }, async (box) => {
    await explanation.answered();
    await drawn();
    await document.fonts.ready;
    const sheet = box.querySelector<HTMLElement>(".snapshot:has(.inspector)");
    if (!sheet) throw new Unsaved(explanation.failure.peek() ?? "The run has changed. Try again.");
    return htmlAsPng(sheet);
  });
}
