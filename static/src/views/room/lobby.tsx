/** Before there is a room to present. */
import { address } from "../../api/http.ts";
import { needsPassword, openRoom, ownRooms, resumeRoom } from "../../state/room/hosting.ts";
import { ending } from "../../state/room/session.ts";
import { Button, Complaint, Form } from "./controls.tsx";
import { spaced } from "./words.ts";

const ENDINGS = {
  deleted: "That room has been deleted.",
  removed: "That private link does not open its room. It may have been cut short.",
};

export function Lobby() {
  return (
    <main class="room-entry">
      {ending.value && <p class="room-news" role="alert">{ENDINGS[ending.value]}</p>}
      <h2>Teach a room of phones</h2>
      <p class="lead">
        Put this page on the projector. Attendees scan a code and give a nickname. Then they follow
        your lessons, vote on what happens next, and each drop a ball on the same surface. Or set
        lessons as homework, under Results, and see who has done what.
      </p>
      <Form action="Open a room" onSubmit={(read) => openRoom(read("password"))}>
        {needsPassword.value && (
          <label class="text-field">
            Presenter password
            <input type="password" name="password" required ref={(field) => field?.focus()} />
          </label>
        )}
      </Form>
      <Complaint />
      <div class="buttons">
        {ownRooms.value.map((code) => (
          <Button key={code} onClick={() => resumeRoom(code)}>Resume {spaced(code)}</Button>
        ))}
      </div>
      <p class="quiet">
        Attending? <a class="link" href={address("/join")}>Join a room</a>
      </p>
    </main>
  );
}
