import * as configuration from "./configuration";
import * as conversation from "./conversation";
import * as frame from "./frame";
import * as git from "./git";
import * as history from "./history";
import * as localModel from "./localModel";
import * as models from "./models";
import * as onboarding from "./onboarding";
import * as palette from "./palette";
import * as previews from "./previews";
import * as projects from "./projects";
import * as receipts from "./receipts";
import * as requests from "./requests";
import * as safety from "./safety";
import * as terminal from "./terminal";
import * as uploads from "./uploads";
import * as usage from "./usage";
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
  ...onboarding.en,
  ...uploads.en,
  ...configuration.en,
  ...usage.en,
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
  ...onboarding.zh,
  ...uploads.zh,
  ...configuration.zh,
  ...usage.zh,
};
