/** An attendee's way in, and what they are told on the way out. */
import {
  invited,
  join,
  memberships,
  rejoin,
  returnToJoinForm,
  tidyCode,
} from "../../state/room/attendee.ts";
import type { Ending } from "../../state/room/session.ts";
import { Button, Complaint, Form, TextField } from "./controls.tsx";
import { spaced } from "./words.ts";

const ENDINGS: Record<Ending, string> = {
  removed: "The presenter has removed you from this room.",
  deleted: "This room has been deleted. Thank you for taking part.",
};

export function JoinForm() {
  return (
    <main class="room-entry">
      <h2>Join the workshop</h2>
      <Form action="Join" onSubmit={(read) => join(tidyCode(read("code")), read("name"))}>
        <TextField
          label="Room code"
          name="code"
          class="code-field"
          defaultValue={spaced(invited.code)}
          autocapitalize="characters"
          pattern=".*[A-Za-z0-9].*"
          maxLength={20}
          required
        />
        <TextField label="Nickname" name="name" maxLength={32} required />
        <Complaint />
      </Form>
      <p class="quiet">There is no account. The room will see your nickname.</p>
      {memberships.value.slice(0, 3).map(({ code, name }) => (
        <Button
          key={code}
          onClick={() => rejoin(code)}
        >
          Return to {spaced(code)} as <bdi>{name}</bdi>
        </Button>
      ))}
    </main>
  );
}

export function Farewell({ ending }: { ending: Ending }) {
  return (
    <main class="room-entry">
      <p class="room-news" role="alert">{ENDINGS[ending]}</p>
      <Button onClick={() => returnToJoinForm()}>Join a room</Button>
    </main>
  );
}
