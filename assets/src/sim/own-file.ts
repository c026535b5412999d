// What becomes of the reader's file, and the choices made from it, when other controls change.
import type { View } from "../view/types";
import type { Sim } from "./sim";
import {
  type Control,
  type Definition,
  defaultsOf,
  isOpen,
  type State,
  same,
  type Upload,
} from "./spec";

/** Open menus get their options from the reader's file, and from the menus before them. */
function shapesLaterMenus(control: Control): boolean {
  return (
    control.kind === "Upload" || (control.kind === "Menu" && !control.steps) || isOpen(control)
  );
}

/** The choices that lapse with a change of `name`. Those from one file outlast one another. */
export function lapsingWith(sim: Sim, name: string): Record<string, null> {
  const { controls } = sim.definition;
  const [changed, ...later] = controls.slice(controls.findIndex((one) => one.name === name));
  const isNewSource = changed && shapesLaterMenus(changed) && !isOpen(changed);
  if (!isNewSource || sim.stage.view?.idle.includes(name)) return {};
  return lapsed(later.filter(isOpen).map((control) => control.name));
}

/** The open menus that hold a choice which the view no longer offers, or only such ticks. */
export function orphanedChoices(view: View, state: State): string[] {
  const orphans = view.controls.filter(({ name, options }) => {
    const chosen = [state[name] ?? []].flat();
    return chosen.length > 0 && !options.some(([value]) => chosen.includes(value));
  });
  return orphans.map(({ name }) => name);
}

export function lapsed(names: string[]): Record<string, null> {
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** The open menus whose options, in the view that answers `shown`, may not suit `state`. */
export function outdatedMenus({ controls }: Definition, shown: State, state: State): string[] {
  const first = controls.findIndex(
    (one) => shapesLaterMenus(one) && !same(shown[one.name], state[one.name]),
  );
  const later = first < 0 ? [] : controls.slice(first + 1);
  return later.filter(isOpen).map(({ name }) => name);
}

function filesInUse({ definition, state }: Sim): Upload[] {
  return definition.controls.filter(
    (one): one is Upload => one.kind === "Upload" && !!state[one.name],
  );
}

/** The defaults, but for the reader's files and the choices that were made from them. */
export function afterReset(sim: Sim): State {
  const files = filesInUse(sim);
  const own = files.length ? [...files, ...sim.definition.controls.filter(isOpen)] : [];
  const kept = own.map(({ name }) => [name, sim.state[name]]);
  const arrivals = files.flatMap(({ sets }) => sets);
  return { ...defaultsOf(sim.definition), ...Object.fromEntries([...arrivals, ...kept]) };
}

/** The file waits behind a button, with every choice as it was. */
export function putAside(sim: Sim, name: string): void {
  const isFirst = filesInUse(sim)[0]?.name === name;
  sim.setAside = sim.state;
  void sim.set(isFirst ? defaultsOf(sim.definition) : { [name]: "" });
}

/**
 * Goes to the state of a preset or a link. While the reader's file is in use, only what it names
 * changes. But if it names a menu that the file overrules, such as which example to show, the
 * file is set aside.
 */
export function visit(sim: Sim, named: State): void {
  const isOverruled = ({ kind, name }: Control) =>
    kind === "Menu" && name in named && sim.stage.view?.idle.includes(name);
  const hasFile = filesInUse(sim).length > 0;
  const keepsFile = hasFile && !sim.definition.controls.some(isOverruled);
  if (hasFile && !keepsFile) sim.setAside = sim.state;
  sim.playing = null;
  void sim.set(keepsFile ? named : { ...defaultsOf(sim.definition), ...named });
}
