export const WORDS = {
  pending: { en: "To do", zh: "待办" },
  active: { en: "In progress", zh: "进行中" },
  done: { en: "Done", zh: "已完成" },
  add: { en: "Add a card", zh: "添加卡片" },
  text: { en: "Card text", zh: "卡片内容" },
  back: { en: "Move back", zh: "移到上一列" },
  forward: { en: "Move forward", zh: "移到下一列" },
  compose: { en: "Put in the message box", zh: "放入输入框" },
  edit: { en: "Edit", zh: "编辑" },
  remove: { en: "Remove", zh: "删除" },
  removed: { en: "Removed: ", zh: "已删除：" },
  undo: { en: "Undo", zh: "撤销" },
  full: {
    en: "The list holds 100 cards; remove some first.",
    zh: "列表最多容纳 100 张卡片，请先删除一些。",
  },
  empty: {
    en: "No todos yet. The agent's plan appears here as it works, or you can add a card.",
    zh: "还没有待办。智能体工作时，它的计划会显示在这里；你也可以自己添加卡片。",
  },
  keys: {
    en: "Drag a card, or move it with Shift and the arrows. Enter edits, Delete removes, M puts it in the message box.",
    zh: "拖动或按 Shift+方向键移动，Enter 编辑，Delete 删除，M 放入输入框。",
  },
};
