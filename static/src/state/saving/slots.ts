/** The lab's colours for a saved page's paths. The server knows only their names. */

type Slots = Record<string, number>;

const RECORDING = '<script id="recording" type="text/plain"';

/** The page that the server made, with a note of each path's slot on its recording. */
export function withSlots(page: string, slots: Slots): string {
  const at = page.indexOf(RECORDING) + RECORDING.length;
  const note = ` data-slots="${encodeURIComponent(JSON.stringify(slots))}"`;
  return page.slice(0, at) + note + page.slice(at);
}

/** Empty unless the lab saved this page. */
export function savedSlots(): Map<string | null, number> {
  const note = document.getElementById("recording")!.dataset.slots;
  return new Map(Object.entries<number>(note ? JSON.parse(decodeURIComponent(note)) : {}));
}
