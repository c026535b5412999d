// The address of a sim's present state, and what of that state no address can hold.

import { siteUrl } from "../../site";
import { say } from "../../strings";
import { queryOf } from "../query";
import type { Sim } from "../sim";
import { defaultsOf } from "../spec";

export function addressOf(sim: Sim, theme?: string): string {
  const chosen = theme ?? new URLSearchParams(location.search).get("theme");
  // An edit of the source may have removed controls.
  const state = { ...defaultsOf(sim.spec), ...sim.state };
  return siteUrl(`sims/${sim.spec.name}.html`) + queryOf(state, sim.spec, chosen);
}

export function leftOutOfAddress({ solver, state, uploads }: Sim): string {
  const isEdited = solver.source !== undefined;
  const hasFile = Object.keys(uploads).some((name) => state[name]);
  if (isEdited) return say(hasFile ? "embed.without_both" : "embed.without_edits");
  return hasFile ? say("embed.without_file") : "";
}
