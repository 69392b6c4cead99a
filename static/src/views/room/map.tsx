/** The error surface of a drop or a challenge, with room on top for whatever moves over it. */
import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { paintBasins, windowOf } from "../../draw/basins.ts";
import { drawPicture, newEasel } from "../../draw/picture.ts";
import type { Point, Projection } from "../../draw/projection.ts";
import { surfacePicture } from "../../draw/surface.ts";
import { mapView, roundBasins, roundMap, roundSurface, setMapSize } from "../../state/room/map.ts";
import { palette } from "../../state/screen/theme.ts";
import { Canvas } from "../../ui/canvas.tsx";
import { pixelDensity, useResize } from "../../ui/measure.ts";
import { Failure } from "../../ui/panel.tsx";
import { Axes } from "../plot/axes.tsx";

function drawContours(context: CanvasRenderingContext2D, filled: boolean): void {
  const [found, view] = [roundSurface.current.value && roundSurface.answer.value, mapView.value];
  if (!found || !view) return;
  const { width, height } = view;
  const look = { width, height, density: pixelDensity(), palette: palette.value, filled };
  drawPicture(context, surfacePicture(found.grid, found.levels, look), view);
}

const drawSurface = (context: CanvasRenderingContext2D) => drawContours(context, true);

const basinMap = computed(() => roundBasins.current.value ? roundBasins.answer.value : null);

function drawBasins(context: CanvasRenderingContext2D): void {
  const [map, view] = [basinMap.value, mapView.value];
  if (!map || !view) return;
  const paint = (image: ImageData) => paintBasins(image, map, palette.value);
  drawPicture(context, newEasel()(windowOf(map), view, paint), view);
  drawContours(context, false);
}

/** It is measured and painted while it is still hidden, so that showing it costs nothing. */
export function Basins({ view, shown }: { view: Projection; shown: boolean }) {
  const state = shown && basinMap.value ? "shown" : "";
  return <Canvas class={`layer room-basins ${state}`} size={view} draw={drawBasins} />;
}

interface TagProps {
  at: Point;
  view: Projection;
  /** Pixels between the point and the tag. */
  gap: number;
  below?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** Words beside a point. Near an edge they lean inwards, or change sides, and so stay on the map. */
export function Tag({ at: [x, y], view, gap, below, class: name = "", children }: TagProps) {
  const room = gap + Math.max(28, view.height / 16);
  const under = below ? y + room < view.height : y < room;
  const across = x / view.width;
  const lean = across < 0.2 ? 2.5 * across : across > 0.8 ? 2.5 * across - 1.5 : 0.5;
  const style = {
    left: `${x}px`,
    top: `${under ? y + gap : y - gap}px`,
    translate: `${-100 * lean}% ${under ? 0 : -100}%`,
  };
  return <span class={`map-tag ${name}`} style={style}>{children}</span>;
}

/** Says so, if the map does not show every weight. */
export function Slice() {
  const cut = roundMap.value?.cut;
  return cut
    ? (
      <>
        The map is a slice through {cut.origin.length}{" "}
        weights. Runs leave it, and you see their shadows.
      </>
    )
    : null;
}

export function RoomMap({ children }: { children(view: Projection): ComponentChildren }) {
  const area = useRef<HTMLDivElement>(null);
  useResize(area, setMapSize);
  const view = mapView.value;
  return (
    <div class="room-map">
      <div class="room-map-area" ref={area} data-ready={roundSurface.current.value}>
        {view && (
          <>
            <Canvas class="layer surface" size={view} draw={drawSurface} />
            <svg class="room-map-axes" role="img" aria-label="A contour map of the error.">
              <Axes view={view} />
            </svg>
            {children(view)}
          </>
        )}
        {roundSurface.failure.value && (
          <Failure text={roundSurface.failure.value} onRetry={roundSurface.retry} />
        )}
      </div>
    </div>
  );
}
