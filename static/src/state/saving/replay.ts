/** Setting the lab's state from a saved figure's recording. */
import { batch } from "@preact/signals";
import { answerFrom, type Recording } from "../../api/recorded.ts";
import { offerOnly } from "../experiment/offered-starts.ts";
import { showNamedRuns } from "../run/race.ts";
import { fixPlane } from "../surface/slice.ts";
import { fixFrame } from "../surface/viewport.ts";
import { savedSlots } from "./slots.ts";

export function replay(recording: Recording): void {
  const { experiment, frame, slice, runs: [own, ...paths], starts } = recording;
  const slots = savedSlots();
  const others = paths.map((path, n) => ({
    ...path,
    experiment,
    slot: slots.get(path.name) ?? n + 1,
  }));
  answerFrom(recording);
  offerOnly([own.run, ...starts].map(({ weights }) => weights[0]));
  batch(() => {
    if (slice) {
      const { weights, loss, better } = own.run.outcome!;
      const ends = better && { stuck: { weights, loss }, better };
      fixPlane({
        plane: slice.plane,
        window: frame,
        explained: ends ? null : slice.explained,
        ends,
      });
    }
    if (frame.length > 1) fixFrame(frame);
    showNamedRuns(own.name, others.sort((a, b) => a.slot - b.slot));
  });
}
