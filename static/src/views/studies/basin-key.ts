/** What a basin map's colours mean: one row to a colour, with percentages that total 100. */
import { extent, groups, sum } from "d3-array";
import type { End } from "../../api/types.ts";
import { endTokens } from "../../draw/basins.ts";
import { apportion, formatError } from "../../draw/format.ts";
import { ending, type Lowest } from "../../ui/words.ts";

function percentage(percent: number, share: number): string {
  if (percent === 0 && share > 0) return "<1%";
  return percent === 100 && share < 1 - 1e-9 ? ">99%" : `${percent}%`;
}

function errors(ends: End[]): string {
  if (ends[0].status === "no_minimum") return "as the weights keep growing";
  if (ends[0].status !== "global_minimum" && ends[0].status !== "local_minimum") return "";
  const range = new Set((extent(ends, ({ loss }) => loss) as number[]).map(formatError));
  return `${ends.length > 1 ? `${ends.length} minima, ` : ""}error ${[...range].join(" to ")}`;
}

export function basinKey(ends: End[], lowest: Lowest) {
  const tokens = endTokens(ends);
  const has = (status: End["status"]) => ends.some((end) => end.status === status);
  // A network seldom has a local minimum, and is held up by plateaus instead.
  const headlined = has("plateau") && !has("local_minimum") ? "plateau" : "local_minimum";
  const rows = groups(ends, (_, n) => tokens[n]).map(([token, alike]) => ({
    token,
    trapped: alike[0].status === headlined,
    name: ending(alike[0].status, lowest),
    detail: errors(alike),
    share: sum(alike, ({ share }) => share),
  }));
  // The trapped are rounded as one first, so that the headline is both right and its rows' sum.
  const sides = [true, false].map((trapped) => rows.filter((row) => row.trapped === trapped));
  const shares = sides.map((side) => side.map(({ share }) => share));
  const totals = apportion(shares.map((side) => sum(side)), 100);
  const percents = shares.flatMap((side, n) => apportion(side, totals[n]));
  return {
    trapped: percentage(totals[0], sum(shares[0])),
    fate: headlined === "plateau" ? "end on a plateau" : "are trapped",
    rows: rows.map((row) => ({
      ...row,
      percent: percentage(percents[sides.flat().indexOf(row)], row.share),
    })),
  };
}
