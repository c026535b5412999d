// A code editor. CodeMirror is large, so it loads only when one is first opened.

import { loadScript } from "./load";
import { say } from "./strings";

export interface Editor {
  text(): string;
  /** The reader can undo this. */
  setText(text: string): void;
  focus(): void;
  /** Scrolls to that line. */
  showLine(number: number): void;
}

export interface EditorOptions {
  label: string;
  /** Called on Ctrl+Enter or Shift+Enter. Without it the text is only to read. */
  onRun?(): void;
  onChange?(text: string): void;
}

/** How to run the code and how to leave, for a screen reader and for the eye. */
interface KeysHelp {
  spoken: string;
  shown: string;
}

declare global {
  interface Window {
    shrinkageEditor(
      parent: HTMLElement,
      text: string,
      options: EditorOptions,
      keys: KeysHelp,
    ): Editor;
  }
}

/** Adds an editor to `parent`. Call again to retry after a failed load. */
export async function openEditor(
  parent: HTMLElement,
  text: string,
  options: EditorOptions,
): Promise<Editor> {
  await loadScript("editor.js");
  const keys = { spoken: say("editor.keys_spoken"), shown: say("editor.keys_shown") };
  return window.shrinkageEditor(parent, text, options, keys);
}
