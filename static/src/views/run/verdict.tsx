/** How the run ended, and one thing worth trying next. */
import { formatCount } from "../../draw/format.ts";
import { canUndo, undo } from "../../state/experiment/undo.ts";
import { followAdvice } from "../../state/run/advice.ts";
import { outcome, run } from "../../state/run/run.ts";
import { runIsMoving } from "../../state/screen/gesture.ts";
import { layer } from "../../state/screen/layout.ts";
import { retryAll, trouble } from "../../state/server/connection.ts";
import { FirstStart } from "../../ui/first-start.tsx";
import { once } from "../../ui/once.ts";
import { FailureOf, staleIf } from "../../ui/panel.tsx";
import { verdictColour } from "../../ui/words.ts";

function Message({ text }: { text: string }) {
  const [, lead, rest] = text.match(/^(.*?[:.])(\s.*)$/s) ?? [text, text, ""];
  return (
    <>
      <strong>{lead}</strong>
      {rest}
    </>
  );
}

function Progress() {
  const reached = run.fresh.value?.step.at(-1) ?? 0;
  const steps = run.asked.value?.experiment.steps;
  return (
    <span class="quiet">
      Training… <progress aria-label="Training" max={steps} value={reached || undefined} />
      {reached > 0 && ` step ${formatCount(reached)} of up to ${formatCount(steps!)}`}
      <FirstStart />
    </span>
  );
}

/** `advises` is false where there are no controls to follow advice with. */
export function Verdict({ advises = true }) {
  const ended = outcome.value;
  const next = ended?.action?.name === "basins" && layer.value === "basins" ? null : ended?.action;
  if (trouble.value) {
    return (
      <div class="verdict troubled">
        <FailureOf resource={{ ...trouble.value, retry: retryAll }} />
        {trouble.value.refused.value && canUndo.value && (
          <button type="button" class="button primary" onClick={once(undo)}>Undo that</button>
        )}
      </div>
    );
  }
  return (
    <div
      class={`verdict ${staleIf(run)}`}
      style={{ "--status": ended ? verdictColour(ended) : undefined }}
    >
      <p
        role="status"
        aria-busy={run.pending.value || runIsMoving.value}
        data-status={ended?.status}
      >
        {ended ? <Message text={ended.message} /> : <Progress />}
      </p>
      {advises && next && (
        <button
          type="button"
          class="button primary"
          aria-disabled={!run.current.value}
          onClick={once(followAdvice)}
        >
          {next.label}
        </button>
      )}
    </div>
  );
}
