/** Small pieces of MathML, named so that a formula reads in the source much as on the page. */
import type { ComponentChildren as Children } from "preact";
import { scriptsOf } from "../draw/format.ts";

export const op = (sign: string) => <mo>{sign}</mo>;
export const equals = () => op("=");
export const times = () => op("·");

/** A name such as `y`, `net`, `w₂` or `w⁽¹⁾₂₁`, whose small digits become true scripts. */
export function id(name: string) {
  const [letters, above, below] = scriptsOf(name);
  const [base, upper, lower] = [
    <mi key="base">{letters}</mi>,
    <mn key="upper">{above}</mn>,
    <mn key="lower">{below}</mn>,
  ];
  if (above) {
    return below ? <msubsup>{[base, lower, upper]}</msubsup> : <msup>{[base, upper]}</msup>;
  }
  return below ? <msub>{[base, lower]}</msub> : base;
}

export const row = (...parts: Children[]) => <mrow>{parts}</mrow>;
export const over = (top: Children, bottom: Children) => <mfrac>{row(top)}{row(bottom)}</mfrac>;
export const root = (inside: Children) => <msqrt>{inside}</msqrt>;
export const half = () => <mn>½</mn>;

export function power(base: Children, exponent: string) {
  return (
    <msup>
      {row(base)}
      <mn>{exponent}</mn>
    </msup>
  );
}

// Preact drops an attribute that is false, where MathML wants the word.
const RIGID: Record<string, string> = { stretchy: "false" };

export const rigid = (sign: string) => <mo {...RIGID}>{sign}</mo>;

export function brackets(...parts: Children[]) {
  return row(rigid("("), ...parts, rigid(")"));
}

export const call = (name: string, ...parts: Children[]) => row(id(name), brackets(...parts));

export function derivative(of: string, by: string, sign: "∂" | "d" = "∂") {
  const d = () => <mi>{sign}</mi>;
  return over([d(), id(of)], [d(), id(by)]);
}

export function num(value: number, digits: number) {
  const signed = (text: string | number) => String(text).replace("-", "−");
  const size = Math.abs(value);
  if (value === 0 || (size >= 1e-4 && size < 1e7)) {
    return <mn>{signed(Number(value.toPrecision(digits)))}</mn>;
  }
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return row(
    <mn>{signed(Number(mantissa))}</mn>,
    <mo lspace="0" rspace="0">×</mo>,
    power(<mn>10</mn>, signed(Number(exponent))),
  );
}

/** A number that follows an operator, and so needs brackets if it is negative. */
export const factor = (value: number, digits: number) =>
  value < 0 ? brackets(num(value, digits)) : num(value, digits);

export const result = (value: Children) => <mrow class="result">{value}</mrow>;

/** Browsers do not break MathML across lines, so each piece is a formula of its own.
 * An empty row goes first in each, so that a leading sign keeps the spacing of an operator. */
export function Equation({ name, pieces }: { name: string; pieces: Children[][] }) {
  return (
    <div class="equation" data-equation={name}>
      {pieces.map((piece, n) => <math key={n} displaystyle>{n > 0 && <mrow />}{piece}</math>)}
    </div>
  );
}
