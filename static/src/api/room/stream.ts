/** A room's events, through sleep, bad Wi-Fi and restarts. EventSource cannot send a token. */
import { roomPath } from "./endpoints.ts";
import { refusalKind, request } from "./request.ts";
import type { Keys, RoomEvent } from "./types.ts";

/** The server speaks every 15 s, so a stream that is silent for this long is dead. */
const SILENCE = 35_000;
const FIRST_WAIT = 500;
const LONGEST_WAIT = 8000;

interface Listener {
  /** Leaves out the news of other members. */
  quiet: boolean;
  onEvents(events: RoomEvent[]): void;
  onLink(live: boolean): void;
  /** The token no longer opens the room, or there is no room. */
  onShutOut(reason: "removed" | "deleted"): void;
}

function field(frame: string, name: string): string | undefined {
  return frame.split("\n").find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
}

/** Listen until the function that is returned is called. */
export function listen({ code, token }: Keys, listener: Listener): () => void {
  const listening = new AbortController();
  let connection = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  let lastId: string | undefined;
  let failures = 0;

  async function read(own: AbortController): Promise<void> {
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => own.abort(), SILENCE);
    };
    expectMore();
    const response = await request("GET", `${roomPath(code)}/events?quiet=${listener.quiet}`, {
      token,
      signal: own.signal,
      headers: { Accept: "text/event-stream", ...lastId && { "Last-Event-ID": lastId } },
    });
    let rest = "";
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    while (true) {
      const { done, value } = await reader.read();
      if (done || own.signal.aborted) return;
      expectMore();
      failures = 0;
      const frames = (rest + value).split("\n\n");
      rest = frames.pop()!;
      const events = frames.flatMap((frame): RoomEvent[] => {
        lastId = field(frame, "id") ?? lastId;
        const data = field(frame, "data");
        return data ? [JSON.parse(data)] : [];
      });
      listener.onLink(true);
      listener.onEvents(events);
    }
  }

  function hangUp(): void {
    clearTimeout(timer);
    connection.abort();
    connection = new AbortController();
  }

  async function connect(): Promise<void> {
    hangUp();
    // A browser has six connections for all its tabs, and a hidden one can catch up later.
    if (document.hidden) return;
    const own = connection;
    const kind = await read(own).then(() => null, refusalKind);
    if (own !== connection) return;
    hangUp();
    if (kind === "bad_token") return listener.onShutOut("removed");
    if (kind === "not_found") return listener.onShutOut("deleted");
    listener.onLink(false);
    // The jitter keeps a whole class from coming back in the same instant.
    const wait = Math.min(LONGEST_WAIT, FIRST_WAIT * 1.6 ** failures++);
    timer = setTimeout(connect, wait * (0.5 + Math.random() / 2));
  }

  const { signal } = listening;
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", connect, { signal });
  void connect();
  return () => {
    listening.abort();
    hangUp();
  };
}
