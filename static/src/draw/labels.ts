/** Put each label beside its point, clear of the other labels and points, or leave it out. */
import { clamp, type Point, type Size } from "./projection.ts";

export interface Box extends Size {
  x: number;
  y: number;
}

interface Label extends Size {
  at: Point;
}

interface Obstacles {
  /** Never covered. */
  boxes: Box[];
  /** Covered as little as possible, such as the points of a path. */
  points: Point[];
}

const DIRECTIONS: Point[] = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const RIM = 9;
const GAPS = [14, 30, 52, 84, 124];

export function boxAround([x, y]: Point, radius: number): Box {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

export function overlap(a: Box, b: Box, air = 0): boolean {
  return a.x < b.x + b.width + air && b.x < a.x + a.width + air &&
    a.y < b.y + b.height + air && b.y < a.y + a.height + air;
}

function candidates({ at: [x, y], width, height }: Label): Box[] {
  return GAPS.flatMap((gap) =>
    DIRECTIONS.map(([dx, dy]) => {
      const reach = dx && dy ? gap * 0.85 : gap;
      return {
        x: x + dx * (reach + width / 2) - width / 2,
        y: y + dy * (reach + height / 2) - height / 2,
        width,
        height,
      };
    })
  );
}

/** One box for each label, or null where there is no room. Earlier labels choose first. */
export function placeLabels(labels: Label[], obstacles: Obstacles, area: Size): (Box | null)[] {
  const taken = [...obstacles.boxes];
  const inside = ({ x, y, width, height }: Box) =>
    x >= 3 && y >= 3 && x + width <= area.width - 3 && y + height <= area.height - 3;
  const covered = ({ x, y, width, height }: Box) =>
    obstacles.points.filter((at) =>
      at[0] > x - 4 && at[0] < x + width + 4 && at[1] > y - 4 && at[1] < y + height + 4
    ).length;

  const crossed = ({ at }: Label, box: Box) => {
    const line = leader(at, box);
    if (!line) return 0;
    const [[x0, y0], [x1, y1]] = line;
    const probes = [0.3, 0.6, 0.9].map((t) =>
      boxAround([x0 + t * (x1 - x0), y0 + t * (y1 - y0)], 4)
    );
    return taken.filter((other) => probes.some((probe) => overlap(probe, other))).length;
  };

  return labels.map((label) => {
    let [best, lowest]: [Box | null, number] = [null, Infinity];
    for (const [order, box] of candidates(label).entries()) {
      if (order >= lowest) break;
      if (!inside(box) || taken.some((other) => overlap(box, other, 2))) continue;
      // A label that brushes another point could be taken for that one's.
      const neighbours = obstacles.boxes.filter((other) => overlap(box, other, 10)).length;
      const cost = 3 * covered(box) + 4 * neighbours + 20 * crossed(label, box) + order;
      if (cost < lowest) [best, lowest] = [box, cost];
    }
    if (best) taken.push(best);
    return best;
  });
}

/** A line from a point's rim to its label, or null when the label is near enough to need none. */
export function leader([x, y]: Point, box: Box): [Point, Point] | null {
  const to: Point = [clamp(x, box.x, box.x + box.width), clamp(y, box.y, box.y + box.height)];
  const length = Math.hypot(to[0] - x, to[1] - y);
  if (length < GAPS[1] * 0.8) return null;
  return [[x + (to[0] - x) * RIM / length, y + (to[1] - y) * RIM / length], to];
}
