/** Names the colours when there is more than one run, and leads to the full table. */
import { computed, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Box } from "../../draw/labels.ts";
import { setOpen } from "../../state/screen/layout.ts";
import { runners } from "../../state/run/race.ts";
import { Swatch } from "../../ui/marker.tsx";
import { useResize } from "../../ui/measure.ts";
import { runColour } from "../../ui/words.ts";
import { runName } from "../studies/run-names.ts";

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };
const corner = signal(NOWHERE);

/** The corner of the plot that the key covers, for labels to keep out of. */
export const keyBox = computed(() => corner.value);

export function PathKey() {
  const element = useRef<HTMLDivElement>(null);
  useResize(element, (size) => {
    const covers = getComputedStyle(element.current!).position === "absolute";
    corner.value = covers ? { ...NOWHERE, ...size } : NOWHERE;
  });
  const field = runners.value;
  return (
    <div class="key-holder" ref={element}>
      {field.length > 1 && (
        <button
          type="button"
          class="path-key"
          title="Show the results"
          onClick={() => setOpen("race", true)}
        >
          {field.map((runner) => (
            <span key={runner.slot}>
              <Swatch colour={runColour(runner.slot)} />
              {runName(runner, field)}
            </span>
          ))}
        </button>
      )}
    </div>
  );
}
