import type { Feature } from "../app/feature";
import { backups } from "./backups";
import { browser } from "./browser";
import { conversation } from "./conversation";
import { desktop } from "./desktop";
import { files } from "./files";
import { git } from "./git";
import { github } from "./github";
import { goal } from "./goal";
import { history } from "./history";
import { inbox } from "./inbox";
import { localModel } from "./localModel";
import { mcp } from "./mcp";
import { models } from "./models";
import { modes } from "./modes";
import { onboarding } from "./onboarding";
import { palette } from "./palette";
import { plugins } from "./plugins";
import { previews } from "./previews";
import { projects } from "./projects";
import { receipts } from "./receipts";
import { requests } from "./requests";
import { safety } from "./safety";
import { settings } from "./settings";
import { shell } from "./shell";
import { skills } from "./skills";
import { terminal } from "./terminal";
import { todo } from "./todo";
import { updates } from "./updates";
import { uploads } from "./uploads";
import { usage } from "./usage";
import { web } from "./web";
import { workbench } from "./workbench";
import { workspace } from "./workspace";

/** Where several features fill the same slot, they appear in this order. */
export const features: Feature[] = [
  conversation,
  workspace,
  modes,
  safety,
  models,
  localModel,
  usage,
  inbox,
  receipts,
  files,
  shell,
  goal,
  todo,
  history,
  projects,
  palette,
  workbench,
  previews,
  terminal,
  git,
  browser,
  // After those that draw a question of their own differently.
  requests,
  web,
  onboarding,
  uploads,
  desktop,
  updates,
  backups,
  mcp,
  github,
  skills,
  plugins,
  settings,
];
