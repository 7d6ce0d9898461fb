export const WORDS = {
  file: { en: "File", zh: "文件" },
  refresh: { en: "Refresh", zh: "刷新" },
  ask: { en: "Ask the agent", zh: "问问智能体" },
  type: { en: "Chart", zh: "图表" },
  bar: { en: "Bars", zh: "柱状图" },
  stacked: { en: "Stacked bars", zh: "堆叠柱状图" },
  line: { en: "Lines", zh: "折线图" },
  dots: { en: "Dots", zh: "散点图" },
  x: { en: "X axis", zh: "横轴" },
  y: { en: "Y axis", zh: "纵轴" },
  series: { en: "Series", zh: "系列" },
  none: { en: "None", zh: "无" },
  aggregate: { en: "Aggregate", zh: "汇总方式" },
  sum: { en: "Sum", zh: "总和" },
  mean: { en: "Average", zh: "平均值" },
  median: { en: "Median", zh: "中位数" },
  min: { en: "Minimum", zh: "最小值" },
  max: { en: "Maximum", zh: "最大值" },
  count: { en: "Row count", zh: "行数" },
  period: { en: "Group dates", zh: "日期分组" },
  exact: { en: "As they are", zh: "不分组" },
  day: { en: "By day", zh: "按日" },
  month: { en: "By month", zh: "按月" },
  year: { en: "By year", zh: "按年" },
  decimal: { en: "Decimal mark", zh: "小数点符号" },
  ".": { en: "Point (1.5)", zh: "句点（1.5）" },
  ",": { en: "Comma (1,5)", zh: "逗号（1,5）" },
  blank: { en: "(blank)", zh: "（空白）" },
  other: { en: "All others", zh: "其余全部" },
  loading: { en: "Reading…", zh: "正在读取…" },
  empty: {
    en: "This folder has no CSV or TSV files. Add one, or ask the agent to make one, then refresh.",
    zh: "此文件夹中没有 CSV 或 TSV 文件。请添加一个，或让智能体生成一个，然后刷新。",
  },
  keys: { en: "The arrow keys go through the values.", zh: "用方向键逐个查看数值。" },
};

/** @typedef {import("deskhand").TableSummary} Summary */

/** @param {Summary["query"]} query */
export function title({ x, y, series, aggregate }) {
  const { en, zh } = WORDS[aggregate];
  return {
    en: `${en}${y ? ` of ${y}` : ""} by ${x}${series ? ` and ${series}` : ""}`,
    zh: `按 ${x}${series ? ` 和 ${series}` : ""} 统计的${y ? ` ${y} ` : ""}${zh}`,
  };
}

/** @param {number} count */
export const rows = (count) => ({
  en: `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`,
  zh: `${count.toLocaleString("zh")} 行`,
});

/**
 * It names the chart and holds no cells, which would pass for the user's own words.
 * @type {(path: string, query: Summary["query"]) => {en: string, zh: string}}
 */
export function question(path, query) {
  const { en, zh } = title(query);
  const period = query.period && query.period !== "exact" && WORDS[query.period];
  return {
    en: `I am looking at a chart of “${path}”: “${en}”${period ? `, ${period.en.toLowerCase()}` : ""}. What stands out, and what might explain it?`,
    zh: `我在看“${path}”的图表：“${zh}”${period ? `，${period.zh}分组` : ""}。有哪些值得注意的地方？可能是什么原因？`,
  };
}
