import assert from "node:assert/strict";
import type { Status } from "../../api/types.ts";
import { wholePlane } from "../projection.ts";
import { gather, positionAt, seatOffset, tally } from "./drop.ts";

const along = (member: number, status: Status, xs: number[]) => ({
  member,
  name: `Otter ${member}`,
  status,
  loss: 0,
  weights: xs.map((x) => [x, 0]),
});

const drop = gather(
  {
    round: 1,
    step: [0, 1, 2, 3, 4],
    paths: [
      along(1, "global_minimum", [4, 1, 3, 1, 1]),
      along(2, "global_minimum", [0, 1.01]),
      along(3, "local_minimum", [9, 8, 7, 7, 7]),
      along(4, "plateau", [5, 5]),
    ],
  },
  wholePlane(["w", "b"]),
  [[0, 10], [0, 10]],
);

Deno.test("a ball that rolls through its end is not at rest until it is back", () => {
  assert.deepEqual(drop.balls.map(({ member, rest }) => [member, rest]), [
    [4, 0],
    [2, 1],
    [3, 2],
    [1, 3],
  ]);
  assert.equal(drop.length, 3);
  assert.equal(tally(drop.balls, 2.9).get("global_minimum"), 1);
  assert.equal(tally(drop.balls, 3).get("global_minimum"), 2);
});

Deno.test("balls pile up in minima only, in the order of their arrival", () => {
  assert.deepEqual(drop.piles.map(({ balls }) => balls.map(({ member }) => member)), [[2, 1], [
    3,
  ]]);
});

Deno.test("a ball moves evenly between its points, and stays at the last", () => {
  assert.deepEqual(positionAt(drop.balls[3], 0.5), [2.5, 0]);
  assert.deepEqual(positionAt(drop.balls[1], 40), [1.01, 0]);
});

Deno.test("no ball of a full room's pile hides the centre of another", () => {
  const seats = Array.from({ length: 1000 }, (_, seat) => seatOffset(seat));
  const gaps = seats.map(([x, y], n) =>
    Math.min(...seats.slice(0, n).map(([u, v]) => Math.hypot(x - u, y - v)))
  );
  assert.ok(Math.min(...gaps) > 1.5);
});
