// A code part: its editor, and a run against the tests that the page has.
import { Cell } from "../cells/cell";
import { type Outcome, runTask } from "../cells/runner";
import { part } from "../dom";
import { markTests, type Verdict } from "./marking";
import type { Shown } from "./sets";

/** `tell` gets a verdict on the code, or nothing when the last one no longer holds. */
export function startProgram(shown: Shown, tell: (verdict?: Verdict) => void): Cell {
  const { key, form, question, signal } = shown;
  const listing = form.querySelector<HTMLElement>(".exercise-tests");
  const tests = listing?.querySelector("code")?.textContent ?? "";
  const own_builtins = listing?.dataset.ownBuiltins?.split(" ") ?? [];
  const onRun = async () => {
    const { code } = cell;
    tell();
    const ran = await cell.run((listeners) =>
      runTask<Outcome>("cells:run_cell", { code, tests, own_builtins }, listeners),
    );
    // A verdict is on the code on show, which may have been edited meanwhile.
    if (tests && ran && code === cell.code) tell(markTests(ran.error, ran.failures));
  };
  const onChange = () => tell();
  const cell: Cell = new Cell(part(form, ".cell"), { key, onRun, onChange, question, signal });
  return cell;
}
