import type { Optimizer } from "../../api/types.ts";
import { NumberField } from "../../ui/number-field.tsx";
import { MEMORIES, type Memory } from "../../ui/words.ts";

interface MemoryProps {
  of: Optimizer;
  onChange(change: Partial<Optimizer>): void;
}

/** The momentum, decay or betas that an optimiser reads. */
export function MemoryFields({ of: optimizer, onChange }: MemoryProps) {
  return (Object.entries(MEMORIES[optimizer.name]) as [Memory, string][]).map(([field, label]) => (
    <NumberField
      key={field}
      label={label}
      hint="The share of its running average that the optimiser keeps at each step."
      value={optimizer[field]}
      min={0}
      below={1}
      onChange={(value) => onChange({ [field]: value })}
    />
  ));
}
