/** Requests that may carry a token. */
import { Refused } from "../failure.ts";
import { address, disconnected, refusal } from "../http.ts";

interface Options {
  token?: string;
  body?: unknown;
  headers?: Record<string, string>;
  /** Without one, the request is given up after a time: on bad Wi-Fi it may never fail by itself. */
  signal?: AbortSignal;
}

const PATIENCE = 30_000;

/** A header holds bytes, and a password may hold any character. */
function bearer(token: string): string {
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`;
}

export async function request(method: string, path: string, options: Options = {}) {
  const { token, body, headers, signal = AbortSignal.timeout(PATIENCE) } = options;
  const response = await fetch(address(path), {
    method,
    headers: {
      ...token && { Authorization: bearer(token) },
      ...body !== undefined && { "Content-Type": "application/json" },
      ...headers,
    },
    body: JSON.stringify(body),
    signal,
  }).catch(disconnected);
  if (!response.ok) throw await refusal(response);
  return response;
}

export async function requestJson<Reply>(method: string, path: string, options?: Options) {
  const text = await (await request(method, path, options)).text().catch(disconnected);
  return (text ? JSON.parse(text) : undefined) as Reply;
}

/** The server's own name for a refusal. A proxy's 401 or 404 has none. */
export function refusalKind(error: unknown): string | null {
  return error instanceof Refused ? error.faults[0]?.type ?? null : null;
}
