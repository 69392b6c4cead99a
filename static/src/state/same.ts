import { computed, type ReadonlySignal } from "@preact/signals";

/** Equality of JSON-like values. Shared parts are skipped, so a large table costs nothing. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, n) => same(item, b[n]));
  }
  const [left, right] = [a, b] as Record<string, unknown>[];
  const keys = new Set([...Object.keys(left), ...Object.keys(right)]);
  return [...keys].every((key) => same(left[key], right[key]));
}

/** As `computed`, but its readers are left alone when the new value equals the old. */
export function steady<Value>(derive: () => Value): ReadonlySignal<Value> {
  let last: Value;
  return computed(() => {
    const next = derive();
    return same(next, last) ? last : last = next;
  });
}
