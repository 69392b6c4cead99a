/** Rows that are no preset's: where to get them, and what is said of them. */
import { plural } from "../draw/format.ts";
import { inputCount, problem, rowCount } from "../state/experiment.ts";
import { generate, type Recipe, recipe } from "../state/generators.ts";
import { NumberField } from "../ui/number-field.tsx";

const GENERATORS: Record<Recipe["kind"], string> = {
  line: "A noisy line",
  clusters: "Two clusters",
  trap: "A new trap",
};

export function DataSources() {
  return (
    <select
      class="data-source"
      aria-label="Generate"
      onChange={({ currentTarget: menu }) => {
        void generate(menu.value as Recipe["kind"]);
        menu.value = "";
      }}
    >
      <option value="" hidden>Generate</option>
      {Object.entries(GENERATORS).map(([kind, text]) => (
        <option key={kind} value={kind}>{text}</option>
      ))}
    </select>
  );
}

export function OwnData() {
  const [made, target] = [recipe.value, problem.value.target_name];
  return (
    <div class="preset-about">
      <p>
        <strong>{made ? GENERATORS[made.kind] : "Your rows"}.</strong>{" "}
        {plural(rowCount.value, "row")} of {plural(inputCount.value, "input")}
        {target && `, to predict ${target}`}. {made && (
          <button
            type="button"
            class="link"
            onClick={() => generate(made.kind)}
          >
            Another
          </button>
        )}
      </p>
      {made && (
        <NumberField
          label="Data seed"
          value={made.seed}
          whole
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          onChange={(seed) => generate(made.kind, seed)}
        />
      )}
    </div>
  );
}
