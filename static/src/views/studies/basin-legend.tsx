/** The shares of the basin map, and its progress. */
import type { End } from "../../api/types.ts";
import { formatCount } from "../../draw/format.ts";
import {
  basinMap,
  basins,
  basinsAreOfView,
  basinsStopped,
  resumeBasins,
  stopBasins,
} from "../../state/studies/basins.ts";
import { lowest } from "../../state/surface/landmarks.ts";
import { layer } from "../../state/screen/layout.ts";
import { Swatch } from "../../ui/marker.tsx";
import { FailureOf, Panel } from "../../ui/panel.tsx";
import { basinKey } from "./basin-key.ts";

/** A legend this short stays in sight while the panels scroll beneath it. */
const FEW = 4;

function Shares({ ends }: { ends: End[] }) {
  const { trapped, fate, rows } = basinKey(ends, lowest.value);
  return (
    <div class={basinsAreOfView.value ? "" : "stale"}>
      <p class="headline">
        <strong>{trapped}</strong> of starts in view {fate}
      </p>
      <div class="share-bar">
        {rows.map(({ token, share }) => (
          <span key={token} style={{ flexGrow: share, background: `var(--${token})` }} />
        ))}
      </div>
      <ul class="legend">
        {rows.map(({ token, name, detail, percent }) => (
          <li key={token}>
            <Swatch colour={`var(--${token})`} />
            <span>{name} {detail && <small>{detail}</small>}</span>
            <b>{percent}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Progress() {
  const map = basinMap.value;
  if (basinsStopped.value) {
    return <button type="button" class="link" onClick={resumeBasins}>Finish the map</button>;
  }
  if (basins.pending.value) {
    return (
      <>
        <progress
          aria-label="Basin map"
          value={basins.fresh.value?.done ?? 0}
        />
        <button type="button" class="link" onClick={stopBasins}>Cancel</button>
      </>
    );
  }
  return map && (
    <span class="quiet basin-count">{formatCount(map.x.length * map.y.length)} runs</span>
  );
}

export function BasinLegend() {
  if (layer.value !== "basins") return null;
  const [map, failure] = [basinMap.value, basins.failure.value];
  return (
    <div class={(map?.ends.length ?? 0) <= FEW ? "basin-legend pinned" : "basin-legend"}>
      <Panel title="Where starts end" aside={<Progress />}>
        {failure ? <FailureOf resource={basins} /> : map && <Shares ends={map.ends} />}
      </Panel>
    </div>
  );
}
