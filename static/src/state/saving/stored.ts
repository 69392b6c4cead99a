/** Values that outlive the page. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";

interface Stored<Value> {
  current: ReadonlySignal<Value>;
  change(next: (before: Value) => Value): void;
}

/** With storage forbidden or full, the value lasts as long as the page. */
export function stored<Value extends object>(
  name: string,
  empty: Value,
  storage: "localStorage" | "sessionStorage" = "localStorage",
): Stored<Value> {
  const key = `error-surface.${name}`;
  function read(): Value {
    try {
      return { ...empty, ...JSON.parse(globalThis[storage].getItem(key) ?? "{}") };
    } catch {
      return empty;
    }
  }
  const held = signal(read());
  // Otherwise this tab's next change would undo another tab's.
  addEventListener("storage", (event) => event.key === key && (held.value = read()));
  return {
    current: computed(() => held.value),
    change(next) {
      held.value = next(held.peek());
      try {
        globalThis[storage].setItem(key, JSON.stringify(held.peek()));
      } catch {
        return;
      }
    },
  };
}

export function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  const { [key]: _, ...rest } = record;
  return rest;
}
