/** The shapes that stand for kinds of point, so that none depends on colour alone. */

const SHAPES = {
  best: "M0-8.5 2.4-3 8.3-2.5 3.8 1.5 5.1 7.3 0 4.2-5.1 7.3-3.8 1.5-8.3-2.5-2.4-3z",
  trap: "M0-6.2 6.2 0 0 6.2-6.2 0z",
  saddle: "M-3.6-3.6 3.6 3.6M-3.6 3.6 3.6-3.6",
  peak: "M0-5.5 5.5 4H-5.5z",
};

export type Shape = keyof typeof SHAPES;

/** A hollow star is the lowest minimum found; a solid one is proved global. */
export function Marker(
  { shape, x, y, hollow }: { shape: Shape; x: number; y: number; hollow?: boolean },
) {
  return (
    <g class={`marker ${shape} ${hollow ? "hollow" : ""}`} transform={`translate(${x},${y})`}>
      <path class="marker-halo" d={SHAPES[shape]} />
      <path class="marker-shape" d={SHAPES[shape]} />
    </g>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span class="swatch" style={{ background: colour }} />;
}
