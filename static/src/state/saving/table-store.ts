/**
 * Rows too many for an address are kept in this browser, so that a reload still finds them. A table
 * is kept once, and the address says how it has been edited since, so edits take no room here.
 */
import type { Problem } from "../../api/types.ts";

export type Rows = Pick<Problem, "inputs" | "targets">;

type NewRow = { x: number[]; target: number };

/** A stretch of a kept table's rows, or a row that it does not have. */
type Piece = [first: number, count: number] | NewRow;

export interface StoredRows {
  shelf: string;
  /** Left out, the table as it was kept. */
  pieces?: Piece[];
}

/** Beyond this many tables, those used longest ago are dropped. */
const MOST_TABLES = 40;
/** With more numbers than this changed, it is another table. */
const MOST_CHANGED = 20_000;

/** Where each row's inputs are kept. An edit leaves all the other rows the very same arrays. */
const places = new WeakMap<number[], { shelf: string; row: number; target: number }>();
let queue: Promise<unknown> = Promise.resolve();

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once the work is on disk. `used` holds each table's time of last use. */
async function transact<Value>(
  work: (rows: IDBObjectStore, used: IDBObjectStore) => Promise<Value>,
): Promise<Value> {
  const opening = indexedDB.open("error-surface", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("rows");
    opening.result.createObjectStore("used", { keyPath: "key" }).createIndex("time", "time");
  };
  const database = await result(opening);
  const transaction = database.transaction(["rows", "used"], "readwrite");
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
  const working = work(transaction.objectStore("rows"), transaction.objectStore("used"));
  return (await Promise.all([working, written]))[0];
}

/** The rows as pieces of a kept table, or null if they are too unlike any. */
function asEdits({ inputs, targets }: Rows): Required<StoredRows> | null {
  const kept = inputs!.find((x) => places.has(x));
  if (!kept) return null;
  const { shelf } = places.get(kept)!;
  const pieces: Piece[] = [];
  let changed = 0;
  inputs!.forEach((x, n) => {
    const [place, last, target] = [places.get(x), pieces.at(-1), targets![n]];
    if (place?.shelf !== shelf || place.target !== target) {
      pieces.push({ x, target });
      changed += x.length + 1;
    } else if (Array.isArray(last) && last[0] + last[1] === place.row) last[1]++;
    else pieces.push([place.row, 1]);
  });
  return changed + pieces.length <= MOST_CHANGED ? { shelf, pieces } : null;
}

/** Put the rows where they can be had again. */
export function storeRows({ inputs, targets }: Rows): Promise<StoredRows> {
  async function store(): Promise<StoredRows> {
    const edits = asEdits({ inputs, targets });
    const stored = await transact<StoredRows>(async (rows, used) => {
      if (edits && await result(rows.getKey(edits.shelf))) {
        used.put({ key: edits.shelf, time: Date.now() });
        return edits;
      }
      const key = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
      rows.put(JSON.stringify({ inputs, targets }), key);
      used.put({ key, time: Date.now() });
      for (const old of (await result(used.index("time").getAllKeys())).slice(0, -MOST_TABLES)) {
        rows.delete(old);
        used.delete(old);
      }
      return { shelf: key };
    });
    if (stored !== edits) rememberPlaces({ inputs, targets }, stored);
    return stored;
  }
  // One at a time, or two links to a new table would each keep a copy.
  return queue = queue.then(store, store);
}

function rowsIn(pieces: Piece[]): (number | NewRow)[] {
  return pieces.flatMap<number | NewRow>((piece) =>
    Array.isArray(piece) ? Array.from({ length: piece[1] }, (_, n) => piece[0] + n) : piece
  );
}

export async function fetchRows({ shelf, pieces }: StoredRows): Promise<Rows | null> {
  const kept = await transact<Rows | null>(async (rows, used) => {
    const text: string | undefined = await result(rows.get(shelf));
    if (text === undefined) return null;
    used.put({ key: shelf, time: Date.now() });
    return JSON.parse(text);
  });
  if (!kept || !pieces) return kept;
  const { length } = kept.targets!;
  if (pieces.some((piece) => Array.isArray(piece) && !(piece[1] <= length))) return null;
  const rows = rowsIn(pieces);
  return {
    inputs: rows.map((row) => typeof row === "number" ? kept.inputs![row] : row.x),
    targets: rows.map((row) => typeof row === "number" ? kept.targets![row] : row.target),
  };
}

/** Rows that are in the store need not go in it again. */
export function rememberPlaces({ inputs, targets }: Rows, { shelf, pieces }: StoredRows): void {
  rowsIn(pieces ?? [[0, inputs!.length]]).forEach((row, n) => {
    if (typeof row === "number") places.set(inputs![n], { shelf, row, target: targets![n] });
  });
}
