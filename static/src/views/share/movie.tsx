/** The run played from start to end, with the fit and the error curve beside the plot. */
import { formatCount, formatError } from "../../draw/format.ts";
import { indexAt, lastStep, playingTime, seek, step } from "../../state/run/playhead.ts";
import { shownRun } from "../../state/run/run.ts";
import { palette } from "../../state/screen/theme.ts";
import { better } from "../fit/curves.tsx";
import { FitChart } from "../fit/fit-chart.tsx";
import { LossChart } from "../run/loss-chart.tsx";
import { BETTER_FIT, drawn, offScreen, plotCaptions } from "./pictures.tsx";
import { imageOf, snapshot } from "./snapshot.ts";

interface Encoder {
  /** Add what the canvas now shows. */
  add(seconds: number): void | Promise<void>;
  finish(): Blob | Promise<Blob>;
  cancel?(): Promise<void>;
}

export interface Format {
  framesPerSecond: number;
  /** In pixels, which a plot of any size is scaled to. */
  height: number;
  /** The canvas shows the last frame, which has all of the colours. */
  begin(canvas: OffscreenCanvas): Encoder | Promise<Encoder>;
}

const SIDE_WIDTH = 320;
/** Seconds for which the last frame stays, before a player loops. */
const REST = 1.5;

/** The step of each frame, at the pace of the Play button, and how many frames it lasts. */
function timeline(framesPerSecond: number): Map<number, number> {
  const [last, frames] = [lastStep.peek(), Math.ceil(playingTime.peek() * framesPerSecond)];
  const lengths = new Map<number, number>();
  for (let frame = 0; frame < frames; frame++) {
    const at = Math.floor(last * (frame / frames) ** 2);
    lengths.set(at, (lengths.get(at) ?? 0) + 1);
  }
  return lengths.set(last, Math.round(REST * framesPerSecond));
}

export async function movie(
  format: Format,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const plot = document.querySelector(".plot")!;
  const charts = [<FitChart key="fit" />, <LossChart key="error" />];
  const backgrounds = new Map<HTMLCanvasElement, string>();

  async function partsAt(at: number, side: Element) {
    seek(at);
    await drawn();
    const run = shownRun.peek()!;
    const error = formatError(run.loss[indexAt(run, at)]);
    const words = `Step ${formatCount(at)} of ${formatCount(lastStep.peek())}, error ${error}`;
    const parts = [
      snapshot(plot, [...plotCaptions(), { words }], backgrounds),
      snapshot(side.querySelector(".fit-chart .chart")!, better.peek() ? [BETTER_FIT] : []),
      snapshot(side.querySelector(".panel .chart")!),
    ];
    return Promise.all(parts.map(imageOf));
  }

  async function record(side: Element): Promise<Blob> {
    const ending = await partsAt(lastStep.peek(), side);
    const scale = format.height / ending[0].height;
    // H.264 takes only even sizes.
    const width = 2 * Math.ceil(scale * (ending[0].width + ending[1].width) / 2);
    const canvas = new OffscreenCanvas(width, format.height);
    const context = canvas.getContext("2d", { willReadFrequently: true })!;
    const paint = ([map, fit, curve]: HTMLImageElement[]) => {
      context.fillStyle = palette.peek().paper;
      context.fillRect(0, 0, canvas.width, canvas.height);
      const places = [[map, 0, 0], [fit, map.width, 0], [curve, map.width, fit.height]] as const;
      for (const [image, x, y] of places) {
        context.drawImage(image, scale * x, scale * y, scale * image.width, scale * image.height);
      }
    };
    paint(ending);
    const encoder = await format.begin(canvas);
    try {
      const frames = [...timeline(format.framesPerSecond)];
      for (const [n, [at, length]] of frames.entries()) {
        signal.throwIfAborted();
        paint(await partsAt(at, side));
        await encoder.add(length / format.framesPerSecond);
        onProgress((n + 1) / frames.length);
      }
    } catch (error) {
      await encoder.cancel?.();
      throw error;
    }
    return encoder.finish();
  }

  const before = step.peek();
  const height = plot.getBoundingClientRect().height / 2 - 15;
  return await offScreen(charts, { width: SIDE_WIDTH, height }, record).finally(() => seek(before));
}
