/**
 * A browser serves the pointer before the network. On a slow device, acting on every move would
 * leave no time for the answers, and the picture would stand still until the drag ended.
 */
let latest: (() => void) | null = null;
let behind = false;

/** Act on a move now, or, if the page has not drawn breath since the last one, as soon as it has. */
export function paced(act: () => void): void {
  latest = act;
  if (behind) return;
  behind = true;
  catchUp();
  setTimeout(() => {
    behind = false;
    if (latest) paced(latest);
  });
}

/** Act on any move that is still waiting. Call this before ending a drag. */
export function catchUp(): void {
  const act = latest;
  latest = null;
  act?.();
}
