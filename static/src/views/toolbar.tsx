/** Above the plot: which layer to show, and how closely. */
import { resetView } from "../state/actions.ts";
import { type Layer, layer, showLayer } from "../state/layout.ts";
import { canPin, pin } from "../state/race.ts";
import { zoom } from "../state/viewport.ts";
import { Segmented } from "../ui/field.tsx";
import { IconButton } from "../ui/icon.tsx";

const LAYERS: Record<Layer, string> = { loss: "Error", basins: "Basins", gradient: "Gradient" };

const CAPTIONS: Record<Layer, string> = {
  loss: "Darker is lower. Click anywhere to start from there.",
  basins: "Each start is coloured by where its run ends.",
  gradient: "Arrows point downhill, longer where it is steeper.",
};

export function Toolbar() {
  return (
    <div class="toolbar">
      <Segmented label="Layer" value={layer.value} options={LAYERS} onChange={showLayer} />
      <p class="toolbar-caption">{CAPTIONS[layer.value]}</p>
      <div class="toolbar-tools">
        <IconButton
          class="pin"
          icon="pin"
          label="Pin, to compare with the next run"
          disabled={!canPin.value}
          onClick={() => pin()}
        />
        <IconButton icon="minus" label="Zoom out" onClick={() => zoom(1 / 1.5)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoom(1.5)} />
        <IconButton icon="frame" label="Reset the view" onClick={resetView} />
      </div>
    </div>
  );
}
