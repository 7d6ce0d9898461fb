import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { PanelTab } from "../../../app/panel";
import { IconButton } from "../../../ui/Button";
import { fileName } from "../fileName";
import { Tools } from "../Toolbar";
import { editorLook } from "./editorLook";
import { goToLine, markedLine } from "./markedLine";

const PROSE = /\.(md|markdown|txt|rst)$/i;
const PHRASES = {
  Find: "find",
  Replace: "replaceWith",
  next: "next",
  previous: "previous",
  all: "all",
  "match case": "matchCase",
  regexp: "pattern",
  "by word": "wholeWord",
  replace: "replace",
  "replace all": "replaceAll",
  close: "close",
  "Go to line": "goToLine",
  go: "go",
  "current match": "currentMatch",
  "on line": "onLine",
} as const;

const wording = new Compartment();

/** Only the stretch that differs, so that the cursor and the scroll position stay. */
function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let [from, shared] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (shared < most - from && before.at(-1 - shared) === after.at(-1 - shared)) shared++;
  return { from, to: before.length - shared, insert: after.slice(from, after.length - shared) };
}

interface Props {
  tab: PanelTab;
  text: string;
  onChange: (text: string) => void;
  onSave: () => void;
}

export default function Editor({ tab, text, onChange, onSave }: Props) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const held = useRef(text);
  const [view, setView] = useState<EditorView>();
  const changed = useEffectEvent(onChange);
  const saved = useEffectEvent(onSave);
  const name = fileName(tab.id);

  useLayoutEffect(() => {
    const made = new EditorView({
      parent: box.current ?? undefined,
      doc: held.current,
      extensions: [
        [lineNumbers(), highlightSpecialChars(), history(), search({ top: true }), markedLine, editorLook],
        PROSE.test(name) ? EditorView.lineWrapping : [],
        wording.of([]),
        EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
        keymap.of([
          {
            key: "Mod-s",
            preventDefault: true,
            stopPropagation: true,
            run: () => {
              saved();
              return true;
            },
          },
          ...searchKeymap,
          ...historyKeymap,
          ...defaultKeymap,
        ]),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged || transactions.every((each) => each.annotation(Transaction.remote))) return;
          held.current = state.doc.toString();
          changed(held.current);
        }),
      ],
    });
    setView(made);
    LanguageDescription.matchFilename(languages, name)
      ?.load()
      .then((language) => made.dispatch({ effects: StateEffect.appendConfig.of(language) }), reportError);
    return () => made.destroy();
  }, [name]);

  useLayoutEffect(() => {
    if (!view || text === held.current) return;
    view.dispatch({ changes: difference(held.current, text), annotations: Transaction.remote.of(true) });
    held.current = text;
  }, [view, text]);

  useEffect(() => {
    const phrases = Object.entries(PHRASES).map(([phrase, key]) => [phrase, t(`editor.${key}`)]);
    view?.dispatch({ effects: wording.reconfigure(EditorState.phrases.of(Object.fromEntries(phrases))) });
  }, [view, t]);

  useEffect(() => {
    if (view && tab.line) goToLine(view, tab.line, tab.column);
  }, [view, tab]);

  return (
    <>
      <Tools>
        <IconButton icon={Search} label={t("editor.find")} onClick={() => view && openSearchPanel(view)} />
      </Tools>
      <div ref={box} className="min-h-0 flex-1" />
    </>
  );
}
