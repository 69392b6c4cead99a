/** The landscapes to choose from, each shown by its own surface. */
import type { Preset } from "../api/types.ts";
import { openPreset } from "../state/actions.ts";
import { preset, presets } from "../state/presets.ts";
import { thumbnails } from "../state/thumbnails.ts";
import { Panel } from "../ui/panel.tsx";
import { DataSources, OwnData } from "./data-sources.tsx";
import { Miniature } from "./miniature.tsx";

function Thumbnail({ of }: { of: Preset }) {
  const grid = thumbnails.answer.value?.[of.name];
  return (
    <button
      type="button"
      class="thumbnail"
      title={of.title}
      aria-label={of.title}
      aria-pressed={preset.value === of}
      data-preset={of.name}
      onClick={() => openPreset(of)}
    >
      {grid && <Miniature grid={grid} side={64} bands={9} />}
    </button>
  );
}

export function Presets() {
  const chosen = preset.value;
  return (
    <Panel title="Data" aside={<DataSources />}>
      <div class="thumbnails">{presets.map((each) => <Thumbnail key={each.name} of={each} />)}</div>
      {!chosen ? <OwnData /> : (
        <p class="preset-about">
          <strong>{chosen.title}.</strong> {chosen.about}{" "}
          {chosen.credit && <cite>{chosen.credit}</cite>}
        </p>
      )}
    </Panel>
  );
}
