/** Numbers as people read them. */
import { sum } from "d3-array";

const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";
const GROUPED = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

const minus = (text: string) => text.replace("-", "−");

export function subscript(n: number): string {
  return String(n).replace(/\d/g, (digit) => SUBSCRIPTS[Number(digit)]);
}

export function superscript(n: number): string {
  return String(n).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
}

/** A name such as w⁽¹⁾₂₁ as its letters, "(1)" and "21", for whatever can set true scripts. */
export function scriptsOf(name: string): [letters: string, upper: string, lower: string] {
  const [, letters, upper = "", lower] = name.match(/^(.*?)(⁽.+⁾)?([₀-₉,]*)$/su)!;
  return [letters, upper.normalize("NFKD"), lower.normalize("NFKD")];
}

export function formatCount(value: number): string {
  return minus(GROUPED.format(Math.round(value)));
}

/** `digits` significant figures, with an exponent only where plain digits would be too long. */
export function formatNumber(value: number, digits = 3): string {
  if (value === 0) return "0";
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e6) {
    return size >= 10 ** digits
      ? formatCount(value)
      : minus(String(Number(value.toPrecision(digits))));
  }
  return withExponent(value, Math.min(digits, 2) - 1);
}

/** Exactly so many significant figures, for a number that is to be calculated with. */
export function formatDigits(value: number, digits: number): string {
  const size = Math.abs(value);
  return value === 0 || (size >= 1e-4 && size < 1e7)
    ? minus(String(Number(value.toPrecision(digits))))
    : withExponent(value, digits - 1);
}

function withExponent(value: number, decimals: number): string {
  const [mantissa, exponent] = value.toExponential(decimals).split("e");
  return `${Number(mantissa)}e${Number(exponent)}`.replaceAll("-", "−");
}

/** An error, where what is left of a perfect fit is only rounding. */
export function formatError(value: number): string {
  return value > 0 && value < 1e-20 ? "≈ 0" : formatNumber(value);
}

/** With just enough decimals to tell apart values that are `resolution` apart. */
export function formatFixed(value: number, resolution: number): string {
  const [size, finest] = [Math.abs(value), Math.ceil(-Math.log10(resolution) - 1e-6)];
  if (size >= 1e6 || (size < 1e-3 && finest > 4 && size >= resolution / 2)) {
    return withExponent(value, Math.max(0, Math.min(12, Math.floor(Math.log10(size)) + finest)));
  }
  if (size < resolution / 2 && finest > 4) return "0";
  const decimals = Math.min(12, Math.max(0, finest));
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? (0).toFixed(decimals) : minus(text);
}

/** Rounding never turns "a few" into none, nor "most" into all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Math.round(100 * share)}%`;
}

export function formatCompact(value: number): string {
  return COMPACT.format(value);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Whole numbers in proportion to `shares` that add up to `total`, by the largest remainders. */
export function apportion(shares: number[], total: number): number[] {
  const whole = sum(shares);
  const exact = shares.map((share) => whole ? total * share / whole : 0);
  const rounded = exact.map(Math.floor);
  const neediest = [...exact.keys()].sort((a, b) => exact[b] % 1 - exact[a] % 1);
  for (const n of neediest.slice(0, total - sum(rounded))) rounded[n]++;
  return rounded;
}
