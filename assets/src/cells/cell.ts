// Code that the reader can edit and run, with what it printed.

import { action, element, part } from "../dom";
import { type Editor, openEditor } from "../editor";
import { Draft, type DraftOptions } from "../progress/draft";
import type { Key } from "../progress/store";
import { PythonError, Stopped } from "../python/python";
import { say } from "../strings";
import { Output } from "./output";
import { type Listeners, type Outcome, python } from "./runner";

interface CellOptions {
  key: Key;
  onRun(): void;
  onChange?(): void;
  onReset?(): void;
  question?: DraftOptions["question"];
  signal?: AbortSignal;
}

export function publishedCode(root: HTMLElement): string {
  return part(root, ".highlight").textContent ?? "";
}

export class Cell {
  readonly draft: Draft;
  readonly published: string;
  readonly output: HTMLElement;
  private readonly listing: HTMLElement;
  private readonly publishedOutput: Node[];
  private editor: Promise<Editor | undefined> | undefined;
  private latestRun = 0;

  constructor(
    readonly root: HTMLElement,
    private readonly options: CellOptions,
  ) {
    this.listing = part(root, ".highlight");
    this.output = part(root, ".cell-output");
    this.published = publishedCode(root);
    this.publishedOutput = [...this.output.childNodes];
    const show = () => {
      this.showDraft();
      options.onChange?.();
    };
    const { key, signal, question } = options;
    const focus = () => void this.edit();
    this.draft = new Draft(key, { published: this.published, show, focus, signal, question });
    root.append(this.draft.notices);
    action(root, "run").onclick = options.onRun;
    action(root, "stop").onclick = () => python.stop();
    action(root, "reset").onclick = () => this.reset();
    action(root, "edit").onclick = () => this.edit();
    // A drag that selects some code is not a wish to edit it.
    this.listing.onclick = () => getSelection()?.isCollapsed && this.edit();
    if (this.code !== this.published) this.showDraft();
  }

  get code(): string {
    return this.draft.text;
  }

  get hasOutput(): boolean {
    return this.output.textContent !== "" || this.output.querySelector("img") !== null;
  }

  /** Gives nothing if the work was stopped, failed to start, or was overtaken by a later run. */
  async attempt<T>(work: (onStatus: Listeners["onStatus"]) => Promise<T>): Promise<T | undefined> {
    const run = ++this.latestRun;
    this.setRunning(true);
    try {
      const result = await work((words) => run === this.latestRun && this.showStatus(words));
      return run === this.latestRun ? result : undefined;
    } catch (error) {
      if (run !== this.latestRun) return;
      if (!(error instanceof Stopped)) this.showError((error as Error).message);
      this.showStatus(wordsFor(error));
      return undefined;
    } finally {
      if (run === this.latestRun) this.setRunning(false);
    }
  }

  /** Replaces the output with that of `work`. */
  async run(work: (tell: Listeners) => Promise<Outcome>): Promise<Outcome | undefined> {
    const output = new Output(this.output);
    const tell = { onOutput: (text: string) => output.add(text), onRepeat: () => output.clear() };
    const outcome = await this.attempt(async (onStatus) => {
      const result = await work({ ...tell, onStatus }).finally(() => output.showText());
      await output.finish(result.shown);
      return result;
    });
    if (!outcome) return;
    this.showError(outcome.error);
    this.showStatus(say(outcome.error ? "cell.failed" : "cell.finished"));
    return outcome;
  }

  showStatus(words: string): void {
    part(this.root, ".cell-status").textContent = words;
  }

  private showDraft(): void {
    action(this.root, "reset").hidden = this.code === this.published;
    part(this.listing, "code").textContent = this.code;
    void this.editor?.then((editor) => editor?.setText(this.code));
  }

  private async edit(): Promise<void> {
    (await this.openEditor())?.focus();
  }

  private openEditor(): Promise<Editor | undefined> {
    const onChange = (code: string) => {
      this.draft.save(code);
      action(this.root, "reset").hidden = code === this.published;
      this.options.onChange?.();
    };
    const options = { label: say("editor.label"), onRun: this.options.onRun, onChange };
    this.editor ??= openEditor(part(this.root, ".cell-code"), this.code, options).then(
      (editor) => {
        this.listing.remove();
        action(this.root, "edit").hidden = true;
        return editor;
      },
      () => {
        this.editor = undefined;
        this.showStatus(say("editor.not_loaded"));
        return undefined;
      },
    );
    return this.editor;
  }

  /** Through the editor, so that its own undo works too. */
  private async reset(): Promise<void> {
    const editor = await this.openEditor();
    if (!editor) return;
    if (this.root.dataset.running) python.stop();
    this.latestRun++;
    this.draft.reset();
    editor.setText(this.published);
    editor.focus();
    this.output.replaceChildren(...this.publishedOutput);
    this.options.onReset?.();
    this.setRunning(false);
    this.showStatus("");
  }

  private showError(message: string): void {
    const shown = Object.assign(element("pre", message), { className: "cell-error" });
    if (message) this.output.append(shown);
  }

  private setRunning(running: boolean): void {
    const stop = action(this.root, "stop");
    if (document.activeElement === stop) action(this.root, "run").focus();
    stop.hidden = !running;
    this.root.dataset.running = running ? "true" : "";
  }
}

function wordsFor(error: unknown): string {
  if (error instanceof Stopped) return say("cell.stopped");
  return say(error instanceof PythonError ? "cell.failed" : "cell.did_not_run");
}
