// A sim's own Python, to read, edit and run. Edits run in a worker that Cancel or Restore ends.

import { openEditor } from "../../editor";
import { loadJson, loadScript } from "../../load";
import { type PythonError, wasCalledOff } from "../../python/errors";
import { say } from "../../strings";
import { h } from "../../view/markup";
import { patch } from "../../view/patch";
import type { Sim } from "../sim";
import type { Solver } from "../solver";
import { addTabs, type ReadingList } from "./source-tabs";

// Closing the drawer loses no edit: it comes back as it was left.
const drawers = new WeakMap<Sim, HTMLElement>();

export function openSource(sim: Sim, body: HTMLElement): void {
  const kept = drawers.get(sim);
  if (kept) {
    body.replaceWith(kept);
    return;
  }
  drawers.set(sim, body);
  fill(sim, body).catch((error: Error) => {
    drawers.delete(sim);
    body.textContent = say("source.not_loaded", { reason: error.message });
  });
}

async function fill(sim: Sim, body: HTMLElement): Promise<void> {
  const own = body.appendChild(document.createElement("div"));
  const place = own.appendChild(document.createElement("div"));
  const foot = own.appendChild(document.createElement("div"));
  // The editor too, so that it is there by the time another tab can change the draft.
  const [{ text: published, ...further }] = await Promise.all([
    loadJson<ReadingList & { text: string }>(sim.spec.source),
    loadScript("editor.js"),
  ]);
  addTabs(own, `${sim.spec.name}.py`, further);
  let starting: Solver | undefined;
  const draw = (message: string, traceback = "") => {
    const button = (action: string, label: string, className = "button") =>
      h("button", { type: "button", class: className, "data-source-action": action }, label);
    const buttons = [
      button("run", say("cell.run"), "button primary"),
      button("restore", say("source.restore")),
      starting && button("stop", say("cell.stop")),
    ];
    patch(foot, [
      h("div", { class: "row" }, buttons, h("span", { role: "status" }, message)),
      traceback && h("pre", { class: "scroll problem", tabindex: 0 }, traceback),
    ]);
  };
  const report = ({ message, traceback }: PythonError) => draw(message, traceback);
  const describe = () => {
    if (starting) return;
    const running = sim.solver.source ?? published;
    if (running === draft.text) draw(running === published ? "" : say("source.runs_yours"));
    else draw(say(running === published ? "source.runs_published" : "source.runs_earlier"));
  };
  const stop = () => {
    starting?.python.stop();
    starting = undefined;
  };
  const run = async () => {
    stop();
    const solver = sim.newSolver(editor.text());
    starting = solver;
    draw(say("source.starting"));
    try {
      const definition = await solver.describe();
      starting = undefined;
      await sim.adopt(solver, definition);
    } catch (error) {
      if (wasCalledOff(error)) return;
      stop();
      report(error as PythonError);
    }
  };
  const label = say("source.label", { title: sim.spec.title });
  const draft = sim.newDraft({
    published,
    show: (text) => editor.setText(text),
    focus: () => editor.focus(),
  });
  const onChange = (text: string) => {
    draft.save(text);
    sim.dispatchEvent(new Event("edit"));
    // A traceback stays while the reader mends what it points at.
    if (!foot.querySelector(".problem")) describe();
  };
  const editor = await openEditor(place, draft.text, { label, onRun: run, onChange });
  own.append(draft.notices);
  foot.addEventListener("click", ({ target }) => {
    const action = (target as Element).closest("button")?.dataset.sourceAction;
    if (action === "run") void run();
    if (action !== "stop" && action !== "restore") return;
    stop();
    draw(action === "stop" ? say("cell.stopped") : "");
    if (action === "stop") return;
    draft.reset();
    editor.setText(published);
    void sim.adopt();
  });
  sim.addEventListener("failure", (event) => report((event as CustomEvent).detail));
  sim.addEventListener("state", describe);
  describe();
}
