import assert from "node:assert/strict";
import type { Poll, Room, RoomEvent, Round } from "../../api/room/types.ts";
import { applyEvent } from "./events.ts";

const poll = (id: number) => ({ id, votes: 0 }) as Poll;
const room = { round: 2, revealed: false, members: [], runs: [], poll: poll(1), you: { vote: 1 } };
const after = (...events: RoomEvent[]) => events.reduce(applyEvent, room as unknown as Room);

const joined: RoomEvent = { type: "joined", id: 7, name: "Otter" };
const run = (round: number, start: number[]): RoomEvent => ({
  type: "run",
  round,
  member: 7,
  name: "Otter",
  start,
  status: "local_minimum",
  loss: 1,
  arrival: null,
  best_arrival: null,
});
const begin = (round: number): RoomEvent => ({ ...{ round } as Round, type: "round" });

Deno.test("a member has one place and one run, however often either is announced", () => {
  const { members, runs } = after(joined, run(2, [0, 0]), joined, run(2, [1, 1]));
  assert.deepEqual(members, [{ id: 7, name: "Otter" }]);
  assert.deepEqual(runs.map(({ start }) => start), [[1, 1]]);
});

Deno.test("only a later round clears the runs, and news of an earlier one is ignored", () => {
  assert.equal(after(run(2, [0, 0]), begin(2)).runs.length, 1);
  const moved = after(run(2, [0, 0]), begin(3), run(2, [0, 0]), { type: "reveal", round: 2 });
  assert.deepEqual([moved.round, moved.runs, moved.revealed], [3, [], false]);
});

Deno.test("a removed member takes their run along", () => {
  const { members, runs } = after(joined, run(2, [0, 0]), { ...joined, type: "removed" });
  assert.deepEqual([members, runs], [[], []]);
});

Deno.test("a vote outlives its poll's reveal, but not its poll", () => {
  assert.equal(after({ type: "poll", poll: { ...poll(1), revealed: true } }).you.vote, 1);
  assert.equal(after({ type: "poll", poll: poll(2) }).you.vote, null);
});
