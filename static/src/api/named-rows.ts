/** A large table crosses the network once. After that, requests give the server's name for it. */
import { Refused } from "./failure.ts";
import { postForJson } from "./http.ts";
import type { Schemas } from "./types.ts";

type Problem = Schemas["Problem"];
export type Carrier = { problem?: Problem | null; experiment?: { problem: Problem } | null };

/** Below this many numbers, the rows cost less than a round trip for their name. */
const LARGE = 2000;

const names = new WeakMap<number[][], { targets: unknown; name: Promise<string | null> }>();

export function rememberName({ inputs, targets }: Problem, name: string): void {
  if (inputs) names.set(inputs, { targets, name: Promise.resolve(name) });
}

function nameOf(problem: Problem): Promise<string | null> | null {
  const { inputs, targets } = problem;
  if (!inputs || inputs.length * (inputs[0].length + 1) < LARGE) return null;
  if (names.get(inputs)?.targets !== targets) {
    // Every view waits for this one upload, so none of them may abort it.
    const name = postForJson<Schemas["Overview"]>("/api/overview", { problem }).then(
      ({ table }) => table,
      () => (names.delete(inputs), null),
    );
    names.set(inputs, { targets, name });
  }
  return names.get(inputs)!.name;
}

/** Send a request by its table's name, or with its rows if the server does not know the name. */
export async function byName<Request extends Carrier, Reply>(
  request: Request,
  send: (request: Request) => Promise<Reply>,
): Promise<Reply> {
  const { experiment } = request;
  const whole = request.problem ?? experiment?.problem;
  const naming = whole && nameOf(whole);
  const table = naming && await naming;
  if (!table) return send(request);
  const problem = { ...whole, inputs: null, targets: null, table };
  try {
    return await send(
      experiment ? { ...request, experiment: { ...experiment, problem } } : { ...request, problem },
    );
  } catch (error) {
    const forgotten = error instanceof Refused && error.faults[0]?.type === "unknown_table";
    if (!forgotten) throw error;
    return send(request);
  }
}
