import * as backups from "./backups";
import * as browser from "./browser";
import * as configuration from "./configuration";
import * as conversation from "./conversation";
import * as desktop from "./desktop";
import * as frame from "./frame";
import * as git from "./git";
import * as github from "./github";
import * as history from "./history";
import * as localModel from "./localModel";
import * as mcp from "./mcp";
import * as models from "./models";
import * as onboarding from "./onboarding";
import * as palette from "./palette";
import * as plugins from "./plugins";
import * as previews from "./previews";
import * as projects from "./projects";
import * as receipts from "./receipts";
import * as requests from "./requests";
import * as safety from "./safety";
import * as skills from "./skills";
import * as terminal from "./terminal";
import * as updates from "./updates";
import * as uploads from "./uploads";
import * as usage from "./usage";
import * as web from "./web";
import * as workbench from "./workbench";

export const en = {
  ...conversation.en,
  ...frame.en,
  ...history.en,
  ...localModel.en,
  ...models.en,
  ...receipts.en,
  ...requests.en,
  ...safety.en,
  ...projects.en,
  ...palette.en,
  ...workbench.en,
  ...previews.en,
  ...terminal.en,
  ...git.en,
  ...browser.en,
  ...web.en,
  ...onboarding.en,
  ...uploads.en,
  ...configuration.en,
  ...usage.en,
  ...plugins.en,
  ...skills.en,
  ...github.en,
  ...mcp.en,
  ...backups.en,
  ...updates.en,
  ...desktop.en,
};

export const zh = {
  ...conversation.zh,
  ...frame.zh,
  ...history.zh,
  ...localModel.zh,
  ...models.zh,
  ...receipts.zh,
  ...requests.zh,
  ...safety.zh,
  ...projects.zh,
  ...palette.zh,
  ...workbench.zh,
  ...previews.zh,
  ...terminal.zh,
  ...git.zh,
  ...browser.zh,
  ...web.zh,
  ...onboarding.zh,
  ...uploads.zh,
  ...configuration.zh,
  ...usage.zh,
  ...plugins.zh,
  ...skills.zh,
  ...github.zh,
  ...mcp.zh,
  ...backups.zh,
  ...updates.zh,
  ...desktop.zh,
};
