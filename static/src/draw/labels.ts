/** Put each label beside its point, clear of the other labels and points, or leave it out. */
import type { Point, Size } from "./projection.ts";

export interface Box extends Size {
  x: number;
  y: number;
}

export interface Label extends Size {
  at: Point;
}

export interface Obstacles {
  /** Never covered. */
  boxes: Box[];
  /** Covered as little as possible, such as the points of a path. */
  points: Point[];
}

const DIRECTIONS: Point[] = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const GAPS = [13, 28];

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
    obstacles.points.filter(([px, py]) =>
      px > x - 4 && px < x + width + 4 && py > y - 4 && py < y + height + 4
    ).length;

  return labels.map((label) => {
    let [best, lowest]: [Box | null, number] = [null, Infinity];
    for (const [order, box] of candidates(label).entries()) {
      if (!inside(box) || taken.some((other) => overlap(box, other, 2))) continue;
      const cost = 3 * covered(box) + order;
      if (cost < lowest) [best, lowest] = [box, cost];
    }
    if (best) taken.push(best);
    return best;
  });
}
