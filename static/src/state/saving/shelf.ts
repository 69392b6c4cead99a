/** Rows too many for an address are kept in this browser, so that a reload still finds them. */
import type { Problem } from "../../api/types.ts";

export type Rows = Pick<Problem, "inputs" | "targets">;

/** Beyond this many tables, those used longest ago are dropped. */
const MOST_TABLES = 40;

const keys = new WeakMap<number[][], { targets: unknown; key: Promise<string> }>();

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

/** The key under which the rows can be had again. */
export function shelve({ inputs, targets }: Rows): Promise<string> {
  if (keys.get(inputs!)?.targets !== targets) {
    const key = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    const stored = transact(async (rows, used) => {
      rows.put(JSON.stringify({ inputs, targets }), key);
      used.put({ key, time: Date.now() });
      for (const old of (await result(used.index("time").getAllKeys())).slice(0, -MOST_TABLES)) {
        rows.delete(old);
        used.delete(old);
      }
      return key;
    });
    keys.set(inputs!, { targets, key: stored });
  }
  return keys.get(inputs!)!.key;
}

export function unshelve(key: string): Promise<Rows | null> {
  return transact(async (rows, used) => {
    const text: string | undefined = await result(rows.get(key));
    if (text === undefined) return null;
    used.put({ key, time: Date.now() });
    return JSON.parse(text);
  });
}

/** Rows that came off the shelf need not go on it again. */
export function rememberKey({ inputs, targets }: Rows, key: string): void {
  keys.set(inputs!, { targets, key: Promise.resolve(key) });
}
