/** The weights and the error under the pointer. */
import { formatError, formatFixed, plural } from "../../draw/format.ts";
import { valueAt } from "../../draw/grid.ts";
import type { Projection } from "../../draw/projection.ts";
import { measuredCell } from "../../state/studies/basins.ts";
import { landmarks, lowest } from "../../state/surface/landmarks.ts";
import { surface } from "../../state/surface/surface.ts";
import { ending } from "../../ui/words.ts";
import { hover } from "./gestures.ts";
import { sights } from "./sights.ts";

/** Within this many pixels of a marker, its own exact figures are shown. */
const REACH = 10;

export function Readout({ view }: { view: Projection }) {
  const [pixel, grid] = [hover.value, surface.fresh.value];
  if (!pixel || !grid) return null;
  const sight = (landmarks.current.value ? sights.value : []).find(({ at }) =>
    Math.hypot(at[0] - pixel[0], at[1] - pixel[1]) < REACH
  );
  const point = view.screenToPlane(sight?.at ?? pixel);
  const loss = sight?.point.loss ?? valueAt(grid, point);
  const cell = sight ? null : measuredCell(point);
  const perPixel = (view.window[0][1] - view.window[0][0]) / view.width;
  const inTheWay = pixel[0] < 320 && pixel[1] > view.height - 70;
  return (
    <p class={`readout ${inTheWay ? "aside" : ""}`}>
      {sight && <strong>{sight.name}</strong>}
      {cell && (
        <strong>{ending(cell.end.status, lowest.value)}, {plural(cell.steps, "step")}</strong>
      )}
      {point.map((value, axis) => (
        <span key={axis}>
          {view.plane.names[axis]}{" "}
          <b>{formatFixed(value, sight ? Math.min(perPixel, 1e-3) : perPixel)}</b>
        </span>
      ))}
      {loss !== null && (
        <span>
          error <b>{formatError(Math.max(0, loss))}</b>
        </span>
      )}
    </p>
  );
}
