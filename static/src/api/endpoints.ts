/** One typed function for each endpoint that the page uses. */
import { Disconnected } from "./failure.ts";
import { postForBytes, postForJson, postForLines } from "./http.ts";
import type { Run, Schemas, WaysOut } from "./types.ts";

const endpoint = <Request, Reply>(path: string) => (request: Request, signal: AbortSignal) =>
  postForJson<Reply>(path, request, signal);

export const train = endpoint<Schemas["Experiment"], Run>("/api/train");
export const overview = endpoint<Schemas["OverviewRequest"], Schemas["Overview"]>("/api/overview");
export const gradients = endpoint<Schemas["SurfaceRequest"], Schemas["Gradients"]>(
  "/api/gradients",
);
export const criticalPoints = endpoint<Schemas["CriticalPointsRequest"], Schemas["CriticalPoints"]>(
  "/api/critical-points",
);
export const waysOut = endpoint<Schemas["WaysOutRequest"], WaysOut>("/api/ways-out");
export const rateSweep = endpoint<Schemas["SweepRequest"], Schemas["Sweep"]>("/api/rate-sweep");

type StreamLine = Schemas["StreamStart"] | Schemas["StreamStep"] | Schemas["StreamEnd"];
type BasinsLine = Schemas["BasinsProgress"] | Schemas["BasinsMap"];

/** `onSteps` is handed the run so far. Its columns go on growing. */
export async function streamTraining(
  experiment: Schemas["Experiment"],
  signal: AbortSignal,
  onSteps: (run: Run) => void,
): Promise<Run> {
  const run: Run = { step: [], weights: [], loss: [], test_loss: null, outcome: null };
  for await (const lines of postForLines<StreamLine>("/api/train/stream", experiment, signal)) {
    for (const line of lines) {
      if (line.type === "end") run.outcome = line.outcome;
      if (line.type !== "step") continue;
      run.step.push(line.step);
      run.weights.push(line.weights);
      run.loss.push(line.loss);
      if (typeof line.test_loss === "number") (run.test_loss ??= []).push(line.test_loss);
    }
    if (run.step.length > 0 && !run.outcome) onSteps(run);
  }
  if (!run.outcome) throw new Disconnected();
  return run;
}

/** `onProgress` is handed the finest map so far, if there is one yet. */
export async function streamBasins(
  request: Schemas["BasinsRequest"],
  signal: AbortSignal,
  onProgress: (done: number, map: Schemas["Basins"] | null) => void,
): Promise<Schemas["Basins"]> {
  let map: Schemas["BasinsMap"] | null = null;
  for await (const lines of postForLines<BasinsLine>("/api/basins/stream", request, signal)) {
    for (const line of lines) if (line.type === "map") map = line;
    if (lines.length > 0) onProgress(lines.at(-1)!.done, map);
  }
  if (map?.done !== 1) throw new Disconnected();
  return map;
}

interface SurfaceHeading {
  window: [[number, number], [number, number]];
  resolution: number;
  low: number;
  high: number;
}

/** The surface in its binary form, which is a fifth of the size and needs no parsing. */
export async function surface(request: Schemas["SurfaceRequest"], signal: AbortSignal) {
  const bytes = await postForBytes("/api/surface", request, signal);
  const length = new DataView(bytes).getUint32(0, true);
  const { window, resolution, low, high }: SurfaceHeading = JSON.parse(
    new TextDecoder().decode(new Uint8Array(bytes, 4, length)),
  );
  const values = new Float64Array(new Float32Array(bytes, 4 + length, resolution ** 2));
  for (let n = 0; n < values.length; n++) values[n] = low + values[n] * (high - low);
  return { window, columns: resolution, rows: resolution, values };
}
