import { useEffect, useRef } from "preact/hooks";
import type { Poll } from "../../api/room/types.ts";
import { ownVote, vote, voting } from "../../state/room/answers.ts";
import { Failure } from "../../ui/panel.tsx";
import { Options } from "./poll.tsx";

function news({ revealed, answer }: Poll): string {
  const chosen = ownVote.value;
  if (!revealed) {
    if (chosen === null) return "Tap your answer.";
    return voting.pending.value ? "Sending…" : "Your vote is in. You can still change it.";
  }
  if (chosen === null || answer === null) return "The voting is over.";
  return chosen === answer ? "You were right." : "Not this time.";
}

export function PollPhone({ poll }: { poll: Poll }) {
  const element = useRef<HTMLElement>(null);
  useEffect(() => void element.current!.scrollIntoView({ block: "end" }), [poll.id]);
  const failure = voting.failure.value;
  return (
    <section class="poll-card" aria-label="Poll" ref={element}>
      <h2>{poll.question}</h2>
      <Options poll={poll} chosen={ownVote.value} onChoose={poll.revealed ? undefined : vote} />
      {failure
        ? <Failure text={failure} onRetry={voting.retry} />
        : <p aria-live="polite">{news(poll)}</p>}
    </section>
  );
}
