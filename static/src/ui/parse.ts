/** Read a number as people type it, and never guess. */

type Parsed = { value: number } | { problem: string };

export interface NumberRule {
  whole?: boolean;
  min?: number;
  max?: number;
  /** Bounds that are themselves not allowed. */
  above?: number;
  below?: number;
}

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const SPACED = /^[+-]?[1-9]\d{0,2}(\s\d{3})+([.,]\d*)?$/;
/** A thousand in one country, and one in the next. */
const ONE_MARK = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

function read(typed: string, whole: boolean): Parsed {
  let text = typed.trim().replace(/[−–]/g, "-");
  if (SPACED.test(text)) text = text.replace(/\s/g, "");
  if (ONE_MARK.test(text) && text.includes(whole ? "." : ",")) {
    const [large, small] = [text.replace(/[.,]/, ""), Number(text.replace(",", "."))];
    return { problem: `Is that ${large} or ${small}? Type one of those.` };
  }
  text = GROUPED.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
  if (!PLAIN.test(text)) {
    return { problem: whole ? "Type a whole number." : "Type a number, such as 0.5 or 1e-3." };
  }
  const value = Number(text);
  return Number.isFinite(value) ? { value } : { problem: "That number is too large." };
}

export function parseNumber(typed: string, rule: NumberRule = {}): Parsed {
  const parsed = read(typed, rule.whole ?? false);
  if ("problem" in parsed) return parsed;
  const { value } = parsed;
  const { whole, min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = rule;
  if (whole && !Number.isInteger(value)) return { problem: "Type a whole number." };
  if (value < min) return { problem: `Must be at least ${min}.` };
  if (value > max) return { problem: `Must be at most ${max}.` };
  if (value <= above) return { problem: `Must be more than ${above}.` };
  if (value >= below) return { problem: `Must be less than ${below}.` };
  return parsed;
}

/** Text that `parseNumber` reads back as exactly `value`. */
export function editableText(value: number): string {
  const extreme = value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e16);
  return (extreme ? value.toExponential() : String(value)).replace(/^-/, "−");
}
