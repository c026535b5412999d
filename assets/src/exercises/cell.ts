// Code that the reader can edit and run, alone or as an exercise.
import { type Editor, openEditor } from "../editor";
import { PythonError, Stopped } from "../python/python";
import { showView } from "../view/mount";
import { action, element, part } from "./dom";
import { type Outcome, runCode, stopCode } from "./runner";

interface CellOptions {
  tests?: string;
  /** The reader's code from an earlier visit. */
  saved?: string;
  onEdit?(code: string): void;
  /** Called with nothing when the last outcome no longer stands. */
  onOutcome?(outcome?: Outcome): void;
}

export class Cell {
  private readonly listing: HTMLElement;
  private readonly output: HTMLElement;
  private readonly published: { code: string; output: Node[] };
  private code: string;
  private editor: Promise<Editor | undefined> | undefined;
  private latestRun = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly options: CellOptions = {},
  ) {
    this.listing = part(root, ".highlight");
    this.output = part(root, ".cell-output");
    this.published = { code: this.listing.textContent ?? "", output: [...this.output.childNodes] };
    this.code = options.saved || this.published.code;
    action(root, "run").onclick = () => this.run();
    action(root, "stop").onclick = stopCode;
    action(root, "reset").onclick = () => this.reset();
    action(root, "edit").onclick = () => this.edit();
    // A drag that selects some code is not a wish to edit it.
    this.listing.onclick = () => getSelection()?.isCollapsed && this.edit();
    if (this.code !== this.published.code) {
      part(this.listing, "code").textContent = this.code;
      action(root, "reset").hidden = false;
    }
  }

  private async edit(): Promise<void> {
    (await this.openEditor())?.focus();
  }

  private openEditor(): Promise<Editor | undefined> {
    const onChange = (code: string) => {
      this.code = code;
      action(this.root, "reset").hidden = code === this.published.code;
      this.options.onEdit?.(code);
    };
    const options = { label: "Python code", onRun: () => this.run(), onChange };
    this.editor ??= openEditor(part(this.root, ".cell-code"), this.code, options).then(
      (editor) => {
        this.listing.remove();
        action(this.root, "edit").hidden = true;
        return editor;
      },
      () => {
        this.editor = undefined;
        this.say("The editor could not be loaded. Press Edit to try again.");
        return undefined;
      },
    );
    return this.editor;
  }

  /** Through the editor, so that the reader can undo it. */
  private async reset(): Promise<void> {
    const editor = await this.openEditor();
    if (!editor) return;
    if (this.root.dataset.running) stopCode();
    this.latestRun++;
    editor.setText(this.published.code);
    editor.focus();
    this.output.replaceChildren(...this.published.output);
    this.options.onOutcome?.();
    this.finish("Reset. Undo brings your code back.");
  }

  private async run(): Promise<void> {
    const run = ++this.latestRun;
    const printed = element("pre");
    printed.tabIndex = 0;
    this.output.replaceChildren(printed);
    this.options.onOutcome?.();
    this.setRunning(true);
    try {
      const outcome = await runCode(this.code, this.options.tests ?? "", {
        onOutput: (text) => printed.append(text),
        onStatus: (words) => run === this.latestRun && this.say(words),
      });
      if (run !== this.latestRun) return;
      this.showError(outcome.error);
      this.options.onOutcome?.(outcome);
      for (const view of outcome.views) await showView(this.output, view);
      this.finish(outcome.error ? "Ended with an error." : "Finished.");
    } catch (error) {
      if (run !== this.latestRun) return;
      if (!(error instanceof Stopped)) this.showError((error as Error).message);
      this.finish(wordsFor(error));
    }
  }

  private showError(message: string): void {
    const shown = element("pre", message);
    shown.className = "cell-error";
    if (message) this.output.append(shown);
  }

  private finish(words: string): void {
    this.setRunning(false);
    this.say(words);
  }

  private setRunning(running: boolean): void {
    const stop = action(this.root, "stop");
    if (document.activeElement === stop) action(this.root, "run").focus();
    stop.hidden = !running;
    this.root.dataset.running = running ? "true" : "";
  }

  private say(words: string): void {
    part(this.root, ".cell-status").textContent = words;
  }
}

function wordsFor(error: unknown): string {
  if (error instanceof Stopped) return "Stopped.";
  return error instanceof PythonError ? "Ended with an error." : "That did not run. Try again.";
}
