import * as conversation from "./conversation";
import * as frame from "./frame";
import * as history from "./history";
import * as localModel from "./localModel";
import * as models from "./models";
import * as receipts from "./receipts";
import * as requests from "./requests";
import * as safety from "./safety";
import * as usage from "./usage";

export const en = {
  ...conversation.en,
  ...frame.en,
  ...history.en,
  ...localModel.en,
  ...models.en,
  ...receipts.en,
  ...requests.en,
  ...safety.en,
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
  ...usage.zh,
};
