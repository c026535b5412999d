// The line that says what a sim is waiting for, or what went wrong.

import { type Status, waitingFor } from "../python/python";
import { say } from "../strings";
import { type Content, h } from "../view/markup";

export interface Situation {
  phase: "busy" | "ready" | "error";
  python: Status;
  /** How far long work has come. */
  progress: number | null;
  failure: string | null;
  /** Answers an input that was not taken as given. */
  notice: string | null;
  canStop: boolean;
  canUndo: boolean;
  /** Python is the page's, and its news belongs with the figures that wait for it. */
  isQuiet: boolean;
}

function action(name: string, label: string): Content {
  return h("button", { type: "button", class: "button", "data-action": name }, label);
}

function working(label: string, fraction: number | null): Content {
  const bar = fraction !== null && h("progress", { value: fraction, "aria-label": label });
  const text =
    fraction === null
      ? say("sim.working", { task: label })
      : say("sim.working_share", { task: label, percent: Math.round(fraction * 100) });
  return h("span", { class: "working" }, bar, h("span", {}, text));
}

function alert(text: string): Content {
  return h("span", { class: "problem", role: "alert" }, text);
}

export function drawStatus(situation: Situation): Content {
  const { phase, notice, canUndo, isQuiet } = situation;
  const isSilent = isQuiet && phase === "ready" && !notice;
  return [!isSilent && news(situation), canUndo && action("undo", say("sim.undo_reset"))];
}

function news({ phase, python, progress, failure, notice, canStop }: Situation): Content {
  if (python.phase === "failed" && phase !== "busy") {
    const text = say(phase === "error" ? "sim.needs_python" : "sim.only_precomputed");
    return [
      alert(text),
      action("retry", say("sim.retry")),
      phase === "error" && action("back", say("sim.go_back")),
    ];
  }
  if (phase === "error")
    return [
      alert(say("sim.failed", { reason: failure ?? "" })),
      action("back", say("sim.go_back")),
    ];
  if (notice) return alert(notice);
  const wait = waitingFor(python);
  const loading = wait && working(say("sim.loading", { name: wait.title }), wait.progress);
  if (phase !== "busy") return python.phase === "loading" && loading;
  const stop = (canStop || progress !== null) && action("back", say("sim.cancel"));
  if (loading) return h("span", { class: "working" }, loading, stop);
  return h("span", { class: "late" }, working(say("sim.computing"), progress), stop);
}
