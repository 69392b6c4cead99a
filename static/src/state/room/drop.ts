/** The fall of a drop: every path on the projector, and a member's own on their phone. */
import { computed, effect, signal, untracked } from "@preact/signals";
import * as api from "../../api/room/endpoints.ts";
import { SEATING } from "../../draw/room/balls.ts";
import { gather } from "../../draw/room/drop.ts";
import { resource } from "../server/resource.ts";
import { roundMap } from "./map.ts";
import { keys, onReconnection, revealed, round, runs } from "./session.ts";

/** Phones take as long as the projector, so that none gives the end away. */
const SECONDS = 9;

const ballCount = computed(() => runs.value.length);

export const paths = resource({
  question: () =>
    round.value?.activity === "drop" && revealed.value && ballCount.value > 0
      ? { keys: keys.value!, round: round.value.round, balls: ballCount.value }
      : null,
  ask: ({ keys }) => api.paths(keys),
});
onReconnection(paths.retry);

/** Null until the balls have been released. */
export const drop = computed(() => {
  const [found, where] = [paths.answer.value, roundMap.value];
  const current = found?.round === round.value?.round && paths.asked.value?.keys === keys.value;
  return found && where && current ? gather(found, where.plane, where.window) : null;
});

const progress = signal(0);
let frame = 0;

export const fallen = computed(() => drop.value !== null && progress.value === 1);

/** The index of the drop's steps that is on show. It starts gently, as a falling thing does. */
export const fallIndex = computed(() =>
  (drop.value?.length ?? 0) * (1 + SEATING) * progress.value ** 1.6
);

export const wholeIndex = computed(() => Math.floor(fallIndex.value));

function finishFall(): void {
  cancelAnimationFrame(frame);
  progress.value = 1;
}

export function playFall(): void {
  cancelAnimationFrame(frame);
  progress.value = 0;
  let begun: number | undefined;
  frame = requestAnimationFrame(function tick(now) {
    progress.value = Math.min(1, (now - (begun ??= now)) / 1000 / SECONDS);
    if (progress.peek() < 1) frame = requestAnimationFrame(tick);
  });
}

/** The round whose release this tab is waiting for. Whoever comes later is shown the end. */
let awaited: unknown = null;

/** Play the fall when it comes, until the function that is returned is called. */
export function watchForRelease(): () => void {
  return effect(() => {
    if (!revealed.value) awaited = round.value;
    if (!drop.value) return void (progress.value = 0);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    untracked(awaited === round.peek() && !still ? playFall : finishFall);
    awaited = null;
  });
}
