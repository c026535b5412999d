// Cells that share names: each runs after those above it. pycore/browser/series.py holds the names.

import { button, element, part } from "../dom";
import { same } from "../sim/spec";
import { say } from "../strings";
import { Cell } from "./cell";
import { keysOf } from "./keys";
import { type Listeners, type Outcome, python, runTask } from "./runner";

interface Member {
  cell: Cell;
  /** What its output came from: the code down to its own, and the values that it started with. */
  basis: { codes: string[]; given: string };
  /** A digest of the values that it left, when it last ran here or at the build. */
  leaves: string;
  hasFailed: boolean;
  note: HTMLElement;
}

export class Series {
  private readonly members: Member[];

  /** `name` tells these cells from all others in the book. */
  constructor(
    private readonly name: string,
    roots: HTMLElement[],
    signal?: AbortSignal,
  ) {
    this.members = keysOf(name, roots).map((key, index) => {
      const cell = new Cell(roots[index] as HTMLElement, {
        key,
        onRun: () => this.run(index),
        onChange: () => this.markStale(),
        onReset: () => this.restore(index),
        signal,
      });
      cell.draft.place = index;
      const note = Object.assign(element("p"), { className: "cell-stale" });
      cell.output.before(note);
      this.offerRestart(cell);
      return { cell, basis: { codes: [], given: "" }, leaves: "", hasFailed: false, note };
    });
    for (const index of this.members.keys()) this.restore(index);
  }

  /** The cell shows what the build put there. */
  private restore(index: number): void {
    const built = (at: number) => this.members[at]?.cell.root.dataset.leaves ?? "";
    const codes = this.members.slice(0, index + 1).map(({ cell }) => cell.published);
    const basis = { codes, given: built(index - 1) };
    Object.assign(this.members[index] as Member, { basis, leaves: built(index) });
    this.markStale();
  }

  private givenTo(index: number): string {
    return this.members[index - 1]?.leaves ?? "";
  }

  private current(last: number): string[] {
    return this.members.slice(0, last + 1).map(({ cell }) => cell.code);
  }

  private async run(last: number): Promise<void> {
    const members = this.members.slice(0, last + 1);
    const { name } = this;
    const cells = this.current(last);
    /** `echo` repeats the wait beside the cell that was asked for, which may be screens below. */
    const runOne = async (index: number, echo?: Listeners["onStatus"]) => {
      const member = members[index] as Member;
      const args = { name, cells: cells.slice(0, index + 1) };
      member.basis = { codes: args.cells, given: this.givenTo(index) };
      this.markStale();
      const outcome = await member.cell.run((tell) => {
        const onStatus = (words: string, isRunning = false) => {
          tell.onStatus(words);
          echo?.(isRunning ? say("cell.running_above") : words);
        };
        return runTask<Outcome>("series:run", args, { ...tell, onStatus });
      });
      member.hasFailed = Boolean(outcome?.error);
      member.leaves = outcome?.leaves ?? member.leaves;
      this.markStale();
      return outcome;
    };
    const { cell } = members[last] as Member;
    const isReady = await cell.attempt(async (onStatus) => {
      const first =
        last && (await runTask<number>("series:first_due", { name, cells }, { onStatus }));
      for (let index = first; index < last; index++) {
        if (await runOne(index, onStatus)) continue;
        const isCutOff = python.status.phase === "failed";
        onStatus(say(isCutOff ? "cell.not_run_offline" : "cell.not_run"));
        return false;
      }
      return true;
    });
    if (!isReady) return;
    const outcome = await runOne(last);
    if (outcome && members.slice(0, last).some(({ hasFailed }) => hasFailed)) {
      cell.showStatus(say(outcome.error ? "cell.failed_after_error" : "cell.finished_after_error"));
    }
  }

  private markStale(): void {
    let hasOtherValues = false;
    for (const [index, { cell, basis, note }] of this.members.entries()) {
      // As when a cell above draws random numbers with no seed, and has been run again.
      hasOtherValues ||= basis.given !== this.givenTo(index);
      let cause = hasOtherValues ? "cell.stale_values" : "";
      if (!same(basis.codes, this.current(index))) {
        cause = basis.codes[index] === cell.code ? "cell.stale_above" : "cell.stale_own";
      }
      const isStale = cause !== "" && cell.hasOutput;
      cell.root.toggleAttribute("data-stale", isStale);
      note.textContent = isStale ? say(cause) : "";
    }
  }

  private offerRestart(cell: Cell): void {
    const restart = button(say("cell.restart"), () => {
      python.stop();
      cell.showStatus(say("cell.restarted"));
    });
    restart.title = say("cell.restart_title");
    restart.hidden = true;
    part(cell.root, ".cell-status").before(restart);
    python.watch(({ phase }) => {
      restart.hidden &&= phase !== "ready";
    });
  }
}
