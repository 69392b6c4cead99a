/** Saving and opening experiment files. */
import { explainUnreadable } from "./address.ts";
import { present } from "./playhead.ts";
import { readFile, writeFile } from "./saving/file.ts";
import { scene, showScene } from "./scene.ts";
import { replacing } from "./undo.ts";

export function presentFile(): Blob {
  return writeFile(scene.peek());
}

export async function openExperimentFile(file: File): Promise<void> {
  try {
    const next = await readFile(file);
    replacing(`${file.name} has replaced your experiment.`, () => showScene(next));
    present();
  } catch (error) {
    explainUnreadable(file.name, error);
  }
}
