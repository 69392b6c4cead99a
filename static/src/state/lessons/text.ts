/** A lesson's text: a blank line divides paragraphs, and *asterisks* mark emphasis. */

export function paragraphs(text: string): string[] {
  return text.trim().split(/\n\s*\n/).map((paragraph) => paragraph.replace(/\s+/g, " "));
}

/** Plain and emphasised parts in turn. An asterisk with space beside it is a multiplication. */
export function parts(paragraph: string): string[] {
  return paragraph.split(/\B\*(\S(?:[^*]*\S)?)\*\B/);
}

export function plainText(paragraph: string): string {
  return parts(paragraph).join("");
}
