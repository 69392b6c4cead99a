/** One typed function for each endpoint that the page uses. */
import { Disconnected } from "./failure.ts";
import { postForBytes, postForJson, postForLines } from "./http.ts";
import { MAX_RESOLUTION } from "./limits.ts";
import { byName, type Carrier } from "./named-rows.ts";
import type { Experiment, Run, Schemas, TableOptions } from "./types.ts";

/** Send a request about a problem, no finer than the server allows. */
function about<Request extends Carrier, Reply>(
  request: Request,
  send: (request: Request) => Promise<Reply>,
): Promise<Reply> {
  const { resolution } = request as { resolution?: number };
  return byName(
    resolution
      ? { ...request, resolution: Math.min(Math.ceil(resolution), MAX_RESOLUTION) }
      : request,
    send,
  );
}

const plain = <Request, Reply>(path: string) => (request: Request, signal: AbortSignal) =>
  postForJson<Reply>(path, request, signal);

const endpoint =
  <Request extends Carrier, Reply>(path: string) => (request: Request, signal: AbortSignal) =>
    about(request, (body) => postForJson<Reply>(path, body, signal));

const linesFrom = <Line>(path: string, request: Carrier, signal: AbortSignal) =>
  about(request, (body) => postForLines<Line>(path, body, signal));

export const train = endpoint<Schemas["Experiment"], Run>("/api/train");
export const overview = endpoint<Schemas["OverviewRequest"], Schemas["Overview"]>("/api/overview");
export const gradients = endpoint<Schemas["SurfaceRequest"], Schemas["Gradients"]>(
  "/api/gradients",
);
export const criticalPoints = endpoint<Schemas["CriticalPointsRequest"], Schemas["CriticalPoints"]>(
  "/api/critical-points",
);
export const explain = endpoint<Schemas["ExplainRequest"], Schemas["Explanation"]>("/api/explain");
export const section = endpoint<Schemas["SectionRequest"], Schemas["Section"]>("/api/section");
export const pathPlane = endpoint<Schemas["Experiment"], Schemas["PathPlane"]>("/api/plane");
export const slice = endpoint<Schemas["Experiment"], Schemas["Slice"]>("/api/slice");
export const check = endpoint<Schemas["CheckRequest"], Schemas["PathCheck"]>("/api/check");
export const pathLosses = endpoint<Schemas["PathLossesRequest"], Schemas["PathLosses"]>(
  "/api/path-losses",
);
export const generate = plain<Schemas["GenerateRequest"], Experiment>("/api/generate");
/** Copied code has to work after the server has forgotten the table, so it is given the rows. */
export const code = plain<Schemas["CodeRequest"], Schemas["Code"]>("/api/code");
export const rateSweep = endpoint<Schemas["SweepRequest"], Schemas["Sweep"]>("/api/rate-sweep");
export const waysOut = endpoint<Schemas["WaysOutRequest"], Schemas["WaysOut"]>("/api/ways-out");
export const widths = endpoint<Schemas["WidthsRequest"], Schemas["Widths"]>("/api/widths");

export async function stepsAsCsv(experiment: Experiment): Promise<Blob> {
  const bytes = await byName(experiment, (body) => postForBytes("/api/train", body, "text/csv"));
  return new Blob([bytes], { type: "text/csv" });
}

export async function figure(request: Schemas["FigureRequest"], signal: AbortSignal) {
  const page = await byName(
    request,
    (body) => postForBytes("/api/figure", body, "text/html", signal),
  );
  return new Blob([page], { type: "text/html" });
}

type StreamLine = Schemas["StreamStart"] | Schemas["StreamStep"] | Schemas["StreamEnd"];
type BasinsLine = Schemas["BasinsProgress"] | Schemas["BasinsMap"];

/** `onSteps` is handed the run so far. Its columns go on growing. */
export async function streamTraining(
  experiment: Schemas["Experiment"],
  signal: AbortSignal,
  onSteps: (run: Run) => void,
): Promise<Run> {
  const run: Run = { step: [], weights: [], loss: [], test_loss: null, outcome: null };
  for await (const lines of await linesFrom<StreamLine>("/api/train/stream", experiment, signal)) {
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
  for await (const lines of await linesFrom<BasinsLine>("/api/basins/stream", request, signal)) {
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

/** A binary reply: a heading of JSON, and then numbers. */
async function packed<Heading>(path: string, request: Carrier, signal: AbortSignal) {
  const bytes = await about(
    request,
    (body) => postForBytes(path, body, "application/octet-stream", signal),
  );
  const length = new DataView(bytes).getUint32(0, true);
  const heading: Heading = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  return { heading, numbers: new Float32Array(bytes, 4 + length) };
}

/** The surface in its binary form, which is a fifth of the size and needs no parsing. */
export async function surface(request: Schemas["SurfaceRequest"], signal: AbortSignal) {
  const { heading, numbers } = await packed<SurfaceHeading>("/api/surface", request, signal);
  const { window, resolution, low, high } = heading;
  const values = new Float64Array(numbers);
  for (let n = 0; n < values.length; n++) values[n] = low + values[n] * (high - low);
  return { window, columns: resolution, rows: resolution, values };
}

/** A run in single precision, which is enough to draw while something is being dragged. */
export async function sketchRun(experiment: Experiment, signal: AbortSignal): Promise<Run> {
  type Heading = { count: number; outcome: Schemas["Outcome"] };
  const { heading: { count, outcome }, numbers } = await packed<Heading>(
    "/api/train",
    experiment,
    signal,
  );
  const width = outcome.weights.length;
  // Plain loops: `Array.from` is several times slower, and this runs for each move of a drag.
  function part(first: number, length: number): number[] {
    const values = new Array<number>(length);
    for (let n = 0; n < length; n++) values[n] = numbers[first + n];
    return values;
  }
  function each<Entry>(entry: (index: number) => Entry): Entry[] {
    const entries = new Array<Entry>(count);
    for (let n = 0; n < count; n++) entries[n] = entry(n);
    return entries;
  }
  return {
    step: each((n) => Math.min(n * experiment.record_every, outcome.step)),
    weights: each((n) => part(n * width, width)),
    loss: part(count * width, count),
    test_loss: outcome.test_loss === null ? null : part(count * (width + 1), count),
    outcome,
  };
}

const fileEndpoint =
  <Reply>(path: string) =>
  (file: Blob, options: TableOptions & { weights?: number }, signal: AbortSignal) => {
    const pairs = Object.entries(options).flatMap(([name, values]) =>
      [values ?? []].flat().map((value) => [name, String(value)])
    );
    return postForJson<Reply>(`${path}?${new URLSearchParams(pairs)}`, file, signal);
  };

export const previewTable = fileEndpoint<Schemas["Preview"]>("/api/tables/preview");
export const readPaths = fileEndpoint<Schemas["FoundPaths"]>("/api/paths");
export const readTable = fileEndpoint<Schemas["Table"]>("/api/tables");
