/** Joining a room, and coming back to it as the same member. */
import { computed, effect } from "@preact/signals";
import { address } from "../../api/http.ts";
import * as api from "../../api/room/endpoints.ts";
import { attempt, ending, enter, keys, leave, room } from "./session.ts";
import { stored, without } from "../saving/stored.ts";

const seats = stored<Record<string, { name: string; token: string }>>("memberships", {});
/** Every member's token by room and name, so that those who share a browser can take turns. */
const sharers = stored<Record<string, string>>("sharing", {});
const seatName = (code: string, name: string) => `${code} ${name.trim().toLowerCase()}`;
/** For each room that is being joined: what makes a second try the same as the first. */
const secrets = stored<Record<string, string>>("joining", {});

function secretFor(code: string): string {
  // Not randomUUID, which a page on plain http does not have.
  const fresh = crypto.getRandomValues(new Uint32Array(8)).join("-");
  secrets.change((all) => ({ [code]: fresh, ...all }));
  return secrets.current.peek()[code];
}

/** A code as people type it: in any case, with spaces or dashes. */
export function tidyCode(typed: string): string {
  return typed.normalize("NFKC").toUpperCase().replace(/[^A-Z0-9]/g, "");
}

/** What the address held when the page was opened. */
export const invited = {
  code: tidyCode(location.pathname.slice(address("/join").length).replace(/%../g, "")),
  key: new URLSearchParams(location.search).get("key"),
};

/** The rooms that this browser has joined, the latest first. */
export const memberships = computed(() =>
  Object.entries(seats.current.value).map(([code, { name }]) => ({ code, name })).reverse()
);

function sit(code: string, token: string): void {
  history.replaceState(history.state, "", address(`/join/${code}`));
  enter({ code, token }, { quiet: true });
}

/** Whether this browser is a member of the room, in which case it is now back in it. */
export function rejoin(code: string): boolean {
  const seat = seats.current.peek()[code];
  if (seat) sit(code, seat.token);
  return Boolean(seat);
}

/** A member's own link holds their token after the `#`, which no server sees. */
export function arrive(): void {
  const token = location.hash.match(/^#member=([\w-]+)$/)?.[1];
  if (token) sit(invited.code, token);
  else rejoin(invited.code);
}

export const ownLink = computed(() =>
  keys.value &&
  `${location.origin}${address(`/join/${keys.value.code}`)}#member=${keys.value.token}`
);

function keepSeat(code: string, name: string, token: string): void {
  const former = seats.current.peek()[code];
  if (former?.token === token) return;
  if (former) sharers.change((all) => ({ ...all, [seatName(code, former.name)]: former.token }));
  seats.change((all) => ({ ...all, [code]: { name, token } }));
}

export async function join(code: string, wanted: string): Promise<void> {
  const known = seats.current.peek()[code]?.name.toLowerCase() === wanted.trim().toLowerCase();
  if (known && rejoin(code)) return;
  const shared = sharers.current.peek()[seatName(code, wanted)];
  if (shared) return sit(code, shared);
  await attempt(async () => {
    const key = code === invited.code ? invited.key : null;
    const { name, token } = await api.join(code, { name: wanted, key, secret: secretFor(code) });
    keepSeat(code, name, token);
    secrets.change((all) => without(all, code));
    rejoin(code);
  });
}

/** With `code`, the join form has it filled in. */
export function returnToJoinForm(code = ""): void {
  history.replaceState(null, "", address("/join"));
  invited.code = code;
  leave();
}

// A link's token is kept only once it has worked, so that a damaged one cannot replace a good one.
const ownName = computed(() => room.value?.you.member?.name);
effect(() => {
  if (!keys.value) return;
  const { code, token } = keys.value;
  if (ownName.value) keepSeat(code, ownName.value, token);
  if (!ending.value) return;
  seats.change((all) => all[code]?.token === token ? without(all, code) : all);
  sharers.change((all) => Object.fromEntries(Object.entries(all).filter(([, t]) => t !== token)));
});
