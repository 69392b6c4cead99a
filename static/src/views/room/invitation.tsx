/** How to get in: the QR code, the address and the code, and who is in already. */
import { useState } from "preact/hooks";
import type { Invitation } from "../../api/room/types.ts";
import { formatCount } from "../../draw/format.ts";
import { invitation, setAddress, setLocked } from "../../state/room/hosting.ts";
import { keys, members, poll, room } from "../../state/room/session.ts";
import { Failure } from "../../ui/panel.tsx";
import { Button, Form, TextField } from "./controls.tsx";
import { spaced } from "./words.ts";

/** Modules of white that a scanner needs around the code. */
const BORDER = 4;
const NAMES_SHOWN = 40;

function Qr({ rows }: { rows: string[] }) {
  const bars = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) =>
      `M${index} ${y}h${length}v1h-${length}z`
    )
  );
  const side = rows.length + 2 * BORDER;
  return (
    <svg
      class="qr"
      viewBox={`${-BORDER} ${-BORDER} ${side} ${side}`}
      role="img"
      aria-label="QR code"
    >
      <path d={bars.join("")} />
    </svg>
  );
}

/** A browser assumes plain http, so that much need not be typed. */
const typed = (address: string) => address.replace(/^http:\/\//, "");

/** For those who come late. It gives way to a poll. */
export function SmallInvitation() {
  const found = invitation.answer.value;
  if (!found || room.value?.locked || poll.value) return null;
  return (
    <div class="small-invitation">
      <Qr rows={found.qr} />
      <p>
        {typed(found.address)} <b>{spaced(keys.value!.code)}</b>
      </p>
    </div>
  );
}

function AddressSettings({ found: { warning, suggestions, address } }: { found: Invitation }) {
  const [open, setOpen] = useState(false);
  if (!warning && !open) {
    return (
      <button type="button" class="link" onClick={() => setOpen(true)}>Change the address</button>
    );
  }
  const use = async (next: string | null) => setOpen(!await setAddress(next));
  return (
    <div class={`address-settings ${warning ? "warned" : ""}`}>
      {warning && (
        <p>
          <strong>Phones cannot reach this address.</strong> {warning}
        </p>
      )}
      <Form action="Use it" onSubmit={(read) => use(read("address").trim() || null)}>
        <TextField label="Address for phones" name="address" placeholder="Empty for automatic" />
      </Form>
      <div class="buttons">
        {suggestions.filter((each) => `${each}/join` !== address).map((each) => (
          <Button
            key={each}
            onClick={() => use(each)}
          >
            Use {typed(each)}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Arrivals() {
  const all = members.value;
  return (
    <section class="arrivals" aria-label="Who is here">
      <p>
        {all.length > 0
          ? (
            <>
              <b>{formatCount(all.length)}</b> here
            </>
          )
          : "Nobody is here yet."}
      </p>
      <ul>
        {all.slice(-NAMES_SHOWN).reverse().map(({ id, name }) => (
          <li key={id}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function InvitationScreen() {
  const [found, failure] = [invitation.answer.value, invitation.failure.value];
  if (!found) {
    return (
      <main class="room-entry">
        {failure && <Failure text={failure} onRetry={invitation.retry} />}
      </main>
    );
  }
  if (room.value?.locked) {
    return (
      <main class="arena welcome locked">
        <div class="arena-side">
          <h2>The room is locked</h2>
          <Button primary onClick={() => setLocked(false)}>Let people in</Button>
          <Arrivals />
        </div>
      </main>
    );
  }
  return (
    <main class="arena welcome">
      <div class="qr-frame">
        <Qr rows={found.qr} />
      </div>
      <div class="arena-side">
        <h2>Scan to join, or go to</h2>
        <a class="join-address" href={found.url} target="_blank" rel="noreferrer">
          {typed(found.address)}
        </a>
        <p class="room-code">{spaced(keys.value!.code)}</p>
        <AddressSettings found={found} />
        <Arrivals />
      </div>
    </main>
  );
}
