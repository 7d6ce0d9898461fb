import type { Feature } from "../app/feature";
import { conversation } from "./conversation";
import { files } from "./files";
import { models } from "./models";
import { modes } from "./modes";
import { requests } from "./requests";
import { settings } from "./settings";
import { shell } from "./shell";
import { todo } from "./todo";
import { workspace } from "./workspace";

/** Where several features fill the same slot, they appear in this order. */
export const features: Feature[] = [
  conversation,
  workspace,
  modes,
  models,
  requests,
  files,
  shell,
  todo,
  settings,
];
