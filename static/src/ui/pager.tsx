import { formatCount } from "../draw/format.ts";
import { IconButton } from "./icon.tsx";

interface PagerProps {
  /** What is paged, such as "rows". */
  noun: string;
  count: number;
  size: number;
  page: number;
  onTurn(page: number): void;
}

export function Pager({ noun, count, size, page, onTurn }: PagerProps) {
  if (count <= size) return null;
  const last = Math.min(count, (page + 1) * size);
  return (
    <div class="pager">
      <IconButton
        icon="back"
        label={`Earlier ${noun}`}
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      />
      {formatCount(page * size + 1)}–{formatCount(last)} of {formatCount(count)}
      <IconButton
        icon="forward"
        label={`Later ${noun}`}
        disabled={last === count}
        onClick={() => onTurn(page + 1)}
      />
    </div>
  );
}
