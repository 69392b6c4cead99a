/** The landscapes to choose from, each shown by its own surface. */
import { useCallback } from "preact/hooks";
import type { Preset } from "../api/types.ts";
import type { Grid } from "../draw/grid.ts";
import { chooseLevels } from "../draw/levels.ts";
import { terrainPicture } from "../draw/terrain.ts";
import { openPreset, preset } from "../state/actions.ts";
import { presets } from "../state/presets.ts";
import { palette } from "../state/theme.ts";
import { thumbnails } from "../state/thumbnails.ts";
import { Canvas } from "../ui/canvas.tsx";
import { pixelDensity } from "../ui/measure.ts";
import { Panel } from "../ui/panel.tsx";

const SIZE = { width: 64, height: 64 };
const BANDS = 9;

function Miniature({ grid }: { grid: Grid }) {
  const draw = useCallback((context: CanvasRenderingContext2D) => {
    const look = { ...SIZE, palette: palette.value, density: pixelDensity(), filled: true };
    const { canvas } = terrainPicture(grid, chooseLevels(grid.values, BANDS), look);
    context.drawImage(canvas, 0, 0, SIZE.width, SIZE.height);
  }, [grid]);
  return <Canvas class="miniature" size={SIZE} draw={draw} />;
}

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
      {grid && <Miniature grid={grid} />}
    </button>
  );
}

export function Presets() {
  const chosen = preset.value;
  return (
    <Panel title="Data">
      <div class="thumbnails">{presets.map((each) => <Thumbnail key={each.name} of={each} />)}</div>
      {chosen && (
        <p class="preset-about">
          <strong>{chosen.title}.</strong> {chosen.about}{" "}
          {chosen.credit && <cite>{chosen.credit}</cite>}
        </p>
      )}
    </Panel>
  );
}
