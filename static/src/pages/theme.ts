/** Runs before the first paint, so that a dark page never flashes white. */
import { applyTheme } from "../state/theme-choice.ts";

applyTheme();
