/** The named experiments. They come with the page, so the first plot does not wait for them. */
import type { Preset } from "../api/types.ts";

export const presets: Preset[] = JSON.parse(document.getElementById("presets")!.textContent!);
