import { expect, test } from "vitest";
import { duration } from "./duration";
import { i18n, languageFor, speak } from "./i18n";
import { en, zh } from "./texts";

await Promise.all([speak("en"), speak("zh")]);

function flat(texts: object, above = ""): [string, string][] {
  return Object.entries(texts).flatMap(([key, text]): [string, string][] =>
    typeof text === "string" ? [[above + key, text]] : flat(text, `${above}${key}.`),
  );
}

/** Each key with the placeholders that its text fills. */
function outline(locale: object): string[] {
  return flat(locale)
    .filter(([key]) => !key.endsWith("_one"))
    .map(([key, text]) => `${key} ${text.match(/{{\w+}}/g)?.sort() ?? ""}`)
    .sort();
}

test("Chinese has every key and placeholder that English has", () => {
  expect(outline(zh)).toEqual(outline(en));
});

test("no Chinese text was left in English", () => {
  const texts = flat(zh).map(([, text]) => text);
  const names = [zh.settings.version, "Git", "ClawHub", "OAuth", "JSON"];
  expect(texts.filter((text) => !/\p{Script=Han}/u.test(text) && !names.includes(text))).toEqual([]);
});

test.each([
  [["zh-CN", "en"], "zh"],
  [["en-GB", "zh-CN"], "en"],
  [["fr", "zh-Hans"], "zh"],
  [["de"], "en"],
])("a system that prefers %j gets %s", (tags, language) => {
  expect(languageFor(tags)).toBe(language);
});

test("counts and durations read naturally in both languages", () => {
  const line = (language: string, count: number, seconds: number) => {
    const t = i18n.getFixedT(language);
    return t("steps.worked", { count, time: duration(t, seconds) });
  };
  expect(line("en", 9, 42)).toBe("Worked 42 s · 9 steps");
  expect(line("en", 1, 119.7)).toBe("Worked 2 min 0 s · 1 step");
  expect(line("zh", 1, 3720)).toBe("用时 1 小时 2 分 · 1 步");
});
