import type { Translation } from "../translation";

export const en = {
  diff: { unified: "Unified", split: "Side by side", same: "No lines changed." },
};

export const zh: Translation<typeof en> = {
  diff: { unified: "合并显示", split: "并排显示", same: "没有更改任何行。" },
};
