import { useCallback } from "preact/hooks";
import type { Grid } from "../draw/grid.ts";
import { chooseLevels } from "../draw/levels.ts";
import { terrainPicture } from "../draw/terrain.ts";
import { palette } from "../state/theme.ts";
import { Canvas } from "../ui/canvas.tsx";
import { pixelDensity } from "../ui/measure.ts";

/** A small square picture of a surface. */
export function Miniature({ grid, side, bands }: { grid: Grid; side: number; bands: number }) {
  const size = { width: side, height: side };
  const draw = useCallback((context: CanvasRenderingContext2D) => {
    const look = { ...size, palette: palette.value, density: pixelDensity(), filled: true };
    const { canvas } = terrainPicture(grid, chooseLevels(grid.values, bands), look);
    context.drawImage(canvas, 0, 0, side, side);
  }, [grid]);
  return <Canvas class="miniature" size={size} draw={draw} />;
}
