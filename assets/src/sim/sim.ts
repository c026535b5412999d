// One sim on the page: its state, and the view that answers it. The newest input always wins.

import { Draft, type DraftOptions } from "../progress/draft";
import { wasCalledOff } from "../python/errors";
import { say } from "../strings";
import { typesetMissing, ViewOnPage } from "../view/mount";
import { patch } from "../view/patch";
import type { View } from "../view/types";
import { drawControls } from "./controls";
import { cutDown } from "./cut";
import { framesIn } from "./frames";
import { afterReset, lapsed, orphanedChoices, outdatedMenus } from "./own-file";
import { Solver } from "./solver";
import { type Definition, defaultsOf, type Spec, type State, same, stepsOf } from "./spec";
import { drawStatus, type Situation } from "./status";
import { whereStored } from "./stored";
import type { Uploaded } from "./upload-control";

const QUIET_BEFORE_SPEAKING = 700;

/** All that a view depends on. */
interface Question {
  solver: Solver;
  definition: Definition;
  state: State;
  uploads: Record<string, Uploaded>;
  ticket: number;
}

export class Sim extends EventTarget {
  definition: Definition;
  state: State;
  uploads: Record<string, Uploaded> = {};
  /** The state from before a preset, a link or Cancel set the reader's file aside. */
  setAside: State = {};
  playing: string | null = null;
  phase: Situation["phase"] = "ready";
  solver: Solver;
  readonly stage: ViewOnPage;
  /** What the view on show answers. */
  shown: Question;
  private readonly published: Solver;
  private ticket = 0;
  private progress: number | null = null;
  private failure: string | null = null;
  private notice: string | null = null;
  private beforeReset: State | null = null;
  private isInUse = false;
  private speaking: number | undefined;

  constructor(
    readonly root: HTMLElement,
    readonly spec: Spec,
    private readonly opening: View,
  ) {
    super();
    this.definition = spec;
    this.state = defaultsOf(spec);
    this.stage = new ViewOnPage(this.part("view"));
    this.stage.pointed = spec.excerpt?.cut.point ?? "";
    this.published = this.solver = this.newSolver();
    this.shown = this.question();
    this.drawControls();
    this.drawStatus();
  }

  part(className: string): HTMLElement {
    return this.root.querySelector(`.${className}`) as HTMLElement;
  }

  newSolver(source?: string): Solver {
    const solver = new Solver(this.spec, () => this.uploads, source);
    solver.python.watch(({ phase }) => {
      if (solver !== this.solver) return;
      // Another sim's Retry may have brought Python back.
      if (phase === "ready" && this.phase === "error") void this.refresh();
      else this.drawStatus();
    });
    return solver;
  }

  /** Made here, because a script that loads later would have a second copy of the store. */
  newDraft(options: DraftOptions): Draft {
    return new Draft(`sim:${this.spec.name}`, options);
  }

  /** Runs the reader's edit of the sim or, given none, the published sim again. */
  adopt(solver = this.published, definition: Definition = this.spec): Promise<void> {
    if (this.solver !== this.published && this.solver !== solver) this.solver.python.stop();
    const kept = definition.controls
      .filter((control) => this.definition.controls.some((old) => same(old, control)))
      .map(({ name }) => [name, this.state[name]]);
    this.solver = solver;
    this.definition = definition;
    this.state = defaultsOf(definition);
    return this.set(Object.fromEntries(kept));
  }

  set(changes: State): Promise<void> {
    this.state = { ...this.state, ...changes };
    this.notice = this.beforeReset = null;
    this.dispatchEvent(new Event("state"));
    return this.refresh();
  }

  /** The reader's file stays in use, and one press undoes the rest. */
  reset(): void {
    const [before, usual] = [this.state, afterReset(this)];
    this.playing = null;
    if (same(before, usual)) return void this.drawControls();
    void this.set(usual);
    if (!this.spec.excerpt) this.beforeReset = before;
    this.drawStatus();
  }

  undoReset(): void {
    if (this.beforeReset) void this.set(this.beforeReset);
  }

  /** Gives up on the present code and settings, and returns to those of the view on show. */
  goBack(): void {
    const given = this.question();
    if (this.solver.ownsWorker) this.solver.python.stop();
    this.playing = null;
    ({ solver: this.solver, definition: this.definition, state: this.state } = this.shown);
    this.uploads = { ...given.uploads, ...this.shown.uploads };
    const isNewFile = (name: string) => given.state[name] && !this.shown.uploads[name];
    if (Object.keys(given.uploads).some(isNewFile)) this.setAside = given.state;
    // Choices that were made just before a step was taken are no part of that step.
    const step = stepsOf(this.definition)?.name ?? "";
    const isStepBack =
      given.uploads === this.shown.uploads && given.state[step] !== this.state[step];
    if (isStepBack) this.state = { ...given.state, [step]: this.state[step] ?? null };
    // Asking again could hang again, and the view on show is already the answer.
    const isAnswered = given.solver.ownsWorker && same(this.state, this.shown.state);
    if (!isAnswered) return void this.set({});
    this.shown = { ...this.shown, uploads: this.uploads, ticket: ++this.ticket };
    this.stage.redraw();
    this.settle("ready");
    this.dispatchEvent(new Event("state"));
  }

  /** For work in the page itself, such as opening a file, which has no answer yet to wait for. */
  startWaiting(): void {
    this.settle("busy");
  }

  stopWaiting(): void {
    if (this.shown.ticket === this.ticket) this.settle("ready");
  }

  tell(notice: string): void {
    this.notice = notice;
    this.drawStatus();
  }

  /** Leaves the static frame for one drawn at the real width. Nothing has changed, so: not busy. */
  wake(): void {
    if (!this.stage.view) this.show(this.opening, "precomputed");
  }

  /** Gets the views that a first move is likely to need. */
  fetchFrames(): void {
    const { excerpt, frames, named } = this.spec;
    const here = whereStored(this.spec, this.state)?.path;
    const paths = excerpt ? [...frames, ...named].map(([, path]) => path) : here ? [here] : [];
    for (const path of paths) framesIn(path).catch(() => {});
  }

  /** The reader has taken the controls, so Python is worth its download. */
  expectMore(): void {
    this.isInUse = true;
  }

  async refresh(): Promise<void> {
    this.ticket++;
    const asked = this.question();
    const isNewest = () => asked.ticket === this.ticket;
    this.settle("busy");
    try {
      // Python can stand in for a file of frames that fails to load.
      const stored = this.isEdited ? undefined : await this.stored(asked.state);
      if (!stored && !isNewest()) return;
      const view = stored ?? (await this.compute(asked.state, isNewest));
      await typesetMissing(view);
      // During a drag an overtaken answer still moves the picture on, but stays marked as busy.
      if (asked.ticket < this.shown.ticket) return;
      this.shown = asked;
      this.show(view, stored ? "precomputed" : "python");
      if (!isNewest()) return;
      // Only now, or Python's download would hold up the answer's.
      if (this.isInUse && this.spec.source) this.solver.warmUp(asked.state);
      if (!stored) this.solver.preload(view.imports);
      const orphans = orphanedChoices(view, asked.state);
      if (orphans.length) await this.set(lapsed(orphans));
      else this.settle("ready");
    } catch (error) {
      if (!isNewest() || wasCalledOff(error)) return;
      // The sim may have tripped over a choice that it no longer offers.
      const outdated = outdatedMenus(this.definition, this.shown.state, asked.state);
      const carried = outdated.filter((name) => asked.state[name] !== null);
      if ((error as Error).name === "PythonError" && carried.length)
        return this.set(lapsed(carried));
      this.failure = error instanceof Error ? error.message : String(error);
      this.playing = null;
      this.settle("error");
      this.dispatchEvent(new CustomEvent("failure", { detail: error }));
    }
  }

  drawControls(): void {
    const { state, playing, uploads, setAside } = this;
    const view = this.stage.view ?? this.opening;
    const outdated = outdatedMenus(this.definition, this.shown.state, state);
    const look = { state, playing, uploads, setAside, outdated, view };
    patch(this.part("sim-controls"), drawControls(this.definition, { ...look, disabled: false }));
  }

  get isEdited(): boolean {
    return this.solver !== this.published;
  }

  /** The view of this state, if the build has computed it. */
  private async stored(state: State): Promise<View | undefined> {
    if (same(state, defaultsOf(this.spec))) return this.opening;
    const where = whereStored(this.spec, state);
    const view = where && (await framesIn(where.path).catch(() => undefined))?.[where.index];
    return view && where.isFrame ? this.cut(view) : view;
  }

  private question(): Question {
    const { solver, definition, state, uploads, ticket } = this;
    return { solver, definition, state, uploads, ticket };
  }

  private async compute(state: State, isNewest: () => boolean): Promise<View> {
    if (!this.spec.source) throw new Error(say("sim.views_not_loaded"));
    // Only Retry loads Python again: a dragged slider would do so at every step.
    if (this.solver.python.status.phase === "failed") throw new Error(say("sim.no_python"));
    const view = await this.solver.answer(state, (fraction) => {
      if (!isNewest()) return;
      this.progress = fraction;
      this.drawStatus();
    });
    return this.cut(view);
  }

  private cut(whole: View): View {
    const { excerpt, controls } = this.spec;
    return excerpt ? cutDown(whole, excerpt.cut, controls[0]?.name ?? "") : whole;
  }

  private show(view: View, source: "precomputed" | "python"): void {
    this.stage.show(view);
    this.root.dataset.source = source;
    this.dispatchEvent(new Event("view"));
  }

  private settle(phase: Situation["phase"]): void {
    this.phase = phase;
    this.progress = null;
    this.drawControls();
    this.drawStatus();
    clearTimeout(this.speaking);
    if (phase !== "ready") return;
    this.speaking = setTimeout(() => {
      if (!this.playing) this.part("sim-said").textContent = this.stage.view?.description ?? "";
    }, QUIET_BEFORE_SPEAKING);
  }

  private drawStatus(): void {
    const { phase, progress, failure, notice, solver } = this;
    const python = solver.python.status;
    this.root.dataset.state = phase;
    this.root.classList.toggle("changed", !same(this.state, afterReset(this)));
    const situation = { phase, progress, failure, notice, python, canStop: solver.ownsWorker };
    const isQuiet = !!this.spec.excerpt || !this.isInUse || !!this.root.closest(".deck");
    const status = drawStatus({ ...situation, isQuiet, canUndo: !!this.beforeReset });
    patch(this.part("sim-status"), status);
  }
}
