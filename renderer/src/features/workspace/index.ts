import type { Feature } from "../../app/feature";
import { FolderPicker } from "./FolderPicker";

export const workspace: Feature = { name: "workspace", composerControl: FolderPicker };
