import { Palette } from "./Palette";
import { Sheet } from "./Sheet";

export const dialogs = { palette: Palette, sheet: Sheet };
