import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const token = (name: string) => `var(--color-${name})`;
const CONTROL = {
  height: "1.75rem",
  padding: "0 0.5rem",
  border: `1px solid ${token("edge")}`,
  borderRadius: "0.5rem",
  background: token("raised"),
  fontSize: "var(--text-xs)",
};

export const editorLook = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "var(--text-xs)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem", fontVariantLigatures: "none" },
    ".cm-content": { caretColor: token("ink") },
    ".cm-gutters": { background: token("page"), color: token("faint"), border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "3rem", padding: "0 0.5rem" },
    ".cm-marked": { background: token("accent-wash"), boxShadow: `inset 2px 0 ${token("accent")}` },
    ".cm-specialChar": { color: token("bad") },
    ".cm-searchMatch": { background: token("warn-wash"), outline: `1px solid ${token("edge")}` },
    ".cm-searchMatch-selected": { outlineColor: token("warn") },
    ".cm-panels": { background: token("sunken"), color: token("soft"), zIndex: 1 },
    ".cm-panels-top": { borderBottom: `1px solid ${token("line")}` },
    ".cm-panel.cm-search": { padding: "0.25rem 2rem 0.25rem 0.5rem" },
    ".cm-panel.cm-search label": {
      fontSize: "inherit",
      display: "inline-flex",
      alignItems: "center",
      verticalAlign: "middle",
    },
    ".cm-panel.cm-search [name=close]": { top: "0.25rem", width: "1.5rem", fontSize: "var(--text-lg)" },
    ".cm-textfield": { ...CONTROL, color: token("ink") },
    ".cm-button, .cm-button:active": CONTROL,
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.comment, tags.meta, tags.quote], color: token("faint") },
      { tag: [tags.keyword, tags.tagName, tags.typeName], color: token("code-keyword") },
      { tag: [tags.string, tags.regexp, tags.inserted, tags.monospace], color: token("code-string") },
      { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.deleted], color: token("code-number") },
      {
        tag: [tags.function(tags.variableName), tags.className, tags.propertyName, tags.link],
        color: token("accent"),
      },
      { tag: [tags.heading, tags.strong], fontWeight: "600" },
    ]),
  ),
];
