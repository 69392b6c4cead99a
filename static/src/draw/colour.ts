/** Colours as the painters want them. They are defined once, in tokens.css. */
import { interpolateLab, piecewise } from "d3-interpolate";
import type { Status } from "../api/types.ts";

export type Rgb = [red: number, green: number, blue: number];

export interface Palette {
  paper: string;
  ink: string;
  /** From the lowest error to the highest. */
  surface: string[];
  contour: string;
  /** Resolve any other token, such as `run-0`. */
  token(name: string): string;
}

export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  const read: Record<string, string> = {};
  const token = (name: string) => read[name] ??= style.getPropertyValue(`--${name}`).trim();
  return {
    paper: token("paper"),
    ink: token("ink"),
    surface: [0, 1, 2, 3].map((stop) => token(`surface-${stop}`)),
    contour: token("contour"),
    token,
  };
}

/** `count` colours along `stops`, evenly spaced to the eye. */
export function ramp(stops: string[], count: number): string[] {
  const along = piecewise(interpolateLab, stops);
  return Array.from({ length: count }, (_, n) => along(count > 1 ? n / (count - 1) : 0.5));
}

export function mix(from: string, to: string, share: number): string {
  return interpolateLab(from, to)(share);
}

export function toRgb(colour: string): Rgb {
  return mix(colour, colour, 0).match(/\d+/g)!.map(Number) as Rgb;
}

/** The name of an ending's colour in tokens.css. */
export function statusToken(status: Status): string {
  return status.replace("_", "-");
}
