/** What links and experiment files have in common. Old ones must open for ever. */

export const FORMAT = "error-surface";
export const VERSION = 1;

/** A link or file that cannot be opened. The message finishes "This link…" or "This file…". */
export class Unreadable extends Error {}

export function expectVersion(version: unknown): void {
  if (typeof version === "number" && version > VERSION) {
    throw new Unreadable("was made by a newer version of Error Surface");
  }
  if (version !== VERSION) throw new Unreadable("has no format version");
}
