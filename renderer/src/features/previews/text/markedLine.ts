import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const mark = StateEffect.define<number>();

export const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marked, { changes, effects }) {
    const at = effects.find((effect) => effect.is(mark))?.value;
    return at === undefined
      ? marked.map(changes)
      : Decoration.set(Decoration.line({ class: "cm-marked" }).range(at));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function goToLine(view: EditorView, line: number, column = 1): void {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const anchor = Math.min(to, from + Math.max(0, column - 1));
  view.dispatch({
    selection: { anchor },
    effects: [mark.of(from), EditorView.scrollIntoView(anchor, { y: "center" })],
  });
}
