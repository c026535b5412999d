// A code editor. CodeMirror is large, so it loads only when one is first opened.
import { loadScript } from "./load";

export interface Editor {
  text(): string;
  /** The reader can undo this. */
  setText(text: string): void;
  focus(): void;
}

export interface EditorOptions {
  label: string;
  /** Called on Ctrl+Enter or Shift+Enter. */
  onRun(): void;
  onChange?(text: string): void;
}

declare global {
  interface Window {
    shrinkageEditor(parent: HTMLElement, text: string, options: EditorOptions): Editor;
  }
}

/** Adds an editor to `parent`. Call again to retry after a failed load. */
export async function openEditor(
  parent: HTMLElement,
  text: string,
  options: EditorOptions,
): Promise<Editor> {
  await loadScript("editor.js");
  return window.shrinkageEditor(parent, text, options);
}
