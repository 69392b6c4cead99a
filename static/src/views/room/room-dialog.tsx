/** Looking after the room: its lock, its members, its results, and its end. */
import { useState } from "preact/hooks";
import { plural } from "../../draw/format.ts";
import {
  deleteRoom,
  downloadResults,
  privateLink,
  removeMember,
  returnToLobby,
  setLocked,
} from "../../state/room/hosting.ts";
import { keys, members, room } from "../../state/room/session.ts";
import { Copyable } from "../../ui/copyable.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/files.ts";
import { IconButton } from "../../ui/icon.tsx";
import { Button, Complaint } from "./controls.tsx";
import { spaced } from "./words.ts";

function Members() {
  const [doomed, setDoomed] = useState<number | null>(null);
  const all = members.value.toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <h3>{plural(all.length, "member")}</h3>
      <ul class="member-list">
        {all.map(({ id, name }) => (
          <li key={id}>
            <bdi>{name}</bdi>
            {id === doomed
              ? <Button onClick={() => removeMember(id)}>Remove, with results</Button>
              : <IconButton icon="bin" label={`Remove ${name}`} onClick={() => setDoomed(id)} />}
          </li>
        ))}
      </ul>
    </>
  );
}

/** The link is not in the page at all until it is asked for, as the room may be watching. */
function PrivateLink() {
  const [shown, setShown] = useState(false);
  return (
    <>
      <h3>Resume on another device</h3>
      <p class="quiet">
        Whoever has the private link is the presenter. Turn the projector away before you show it.
      </p>
      {shown
        ? <Copyable noun="private link" text={privateLink.value} rows={2} />
        : <Button onClick={() => setShown(true)}>Show the private link</Button>}
    </>
  );
}

function Ending() {
  const [asked, setAsked] = useState(false);
  return (
    <>
      <h3>When you are done</h3>
      {asked && <p class="failure">This deletes every member and result, for good.</p>}
      <div class="buttons">
        {asked
          ? <Button primary onClick={deleteRoom}>Delete it for good</Button>
          : <Button onClick={returnToLobby}>Leave, and keep the room</Button>}
        <Button onClick={() => setAsked(!asked)}>{asked ? "Keep it" : "Delete the room"}</Button>
      </div>
    </>
  );
}

export function RoomDialog({ onClose }: { onClose(): void }) {
  const locked = room.value?.locked;
  return (
    <Dialog title={`Room ${spaced(keys.value!.code)}`} onClose={onClose}>
      <Complaint />
      <div class="buttons">
        <Button onClick={() => downloadResults(download)}>Download the results (CSV)</Button>
        <Button onClick={() => setLocked(!locked)}>{locked ? "Unlock" : "Lock"} the room</Button>
        <span class="quiet">
          {locked ? "Nobody new can join." : "Anyone with the code can join."}
        </span>
      </div>
      <Members />
      <PrivateLink />
      <Ending />
    </Dialog>
  );
}
