import { useLayoutEffect } from "preact/hooks";
import { wireLab } from "./lab-parts.tsx";

let wired = false;

/** Wiring the lab sets its requests going, so it waits until there is something to show in it. */
export function useLab(): void {
  useLayoutEffect(() => {
    if (!wired) wireLab();
    wired = true;
  }, []);
}
