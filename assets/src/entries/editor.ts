// CodeMirror, set up for Python in the colours of the book's other code.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--purple)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: tags.number, color: "var(--orange)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.meta], color: "var(--blue)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { maxHeight: "70vh", borderRadius: "6px", background: "var(--wash)" },
  "&.cm-focused": { outline: "2px solid transparent", boxShadow: "0 0 0 2px var(--accent)" },
  ".cm-scroller": { borderRadius: "6px", fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.8rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--wash)", color: "var(--muted)" },
});

window.shrinkageEditor = (parent, doc, options, keys) => {
  const run = () => {
    options.onRun?.();
    return true;
  };
  const editing = [
    keymap.of([{ key: "Mod-Enter", run }, { key: "Shift-Enter", run }, indentWithTab]),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    history(),
    indentUnit.of("    "),
    indentOnInput(),
    EditorView.editorAttributes.of({ "data-keys": keys.shown }),
    EditorView.contentAttributes.of({ "aria-description": keys.spoken }),
  ];
  const reading = [
    EditorView.editable.of(false),
    EditorState.readOnly.of(true),
    // CodeMirror's own scrolling would move the page too.
    EditorView.scrollHandler.of((shown, { head }) => {
      shown.scrollDOM.scrollTop = shown.lineBlockAt(head).top;
      return true;
    }),
  ];
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      options.onRun ? editing : reading,
      lineNumbers(),
      EditorView.lineWrapping,
      pythonLanguage,
      bracketMatching(),
      syntaxHighlighting(colors),
      theme,
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) options.onChange?.(update.state.doc.toString());
      }),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    setText(insert) {
      if (insert === view.state.doc.toString()) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    focus: () => view.focus(),
    showLine(number) {
      const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start" }) });
    },
  };
};
