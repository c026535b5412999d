// One sim on the page: its state, and the view that answers it. The newest input always wins.
import { Stopped, Superseded } from "../python/python";
import { typesetMissing, ViewOnPage } from "../view/mount";
import { patch } from "../view/patch";
import type { View } from "../view/types";
import { drawControls, type Look } from "./controls";
import { precomputed } from "./frames";
import { Solver } from "./solver";
import { type Definition, defaultsOf, type Spec, type State, same } from "./spec";
import { drawStatus, type Situation } from "./status";
import type { Uploaded } from "./upload-control";

const QUIET_BEFORE_SPEAKING = 700;

export class Sim extends EventTarget {
  definition: Definition;
  state: State;
  uploads: Record<string, Uploaded> = {};
  playing: string | null = null;
  phase: Situation["phase"] = "ready";
  solver: Solver;
  readonly stage: ViewOnPage;
  /** What the view on show answers. */
  shown: { state: State; uploads: Record<string, Uploaded>; ticket: number };
  private readonly published: Solver;
  private ticket = 0;
  private progress: number | null = null;
  private failure: string | null = null;
  private notice: string | null = null;
  private speaking: number | undefined;

  constructor(
    readonly root: HTMLElement,
    readonly spec: Spec,
    private readonly firstView: Look["view"],
  ) {
    super();
    this.definition = spec;
    this.state = defaultsOf(spec);
    this.shown = { state: this.state, uploads: this.uploads, ticket: 0 };
    this.stage = new ViewOnPage(this.part("view"));
    this.published = this.solver = this.newSolver();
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

  /** Runs the reader's edit of the sim or, given none, the published sim again. */
  adopt(solver = this.published, definition: Definition = this.spec): Promise<void> {
    if (this.solver !== this.published && this.solver !== solver) this.solver.python.stop();
    const kept = definition.controls
      .filter((control) => this.definition.controls.some((old) => same(old, control)))
      .map(({ name }) => [name, this.state[name]]);
    this.solver = solver;
    this.definition = definition;
    this.state = { ...defaultsOf(definition), ...Object.fromEntries(kept) };
    this.shown.state = defaultsOf(definition);
    return this.refresh();
  }

  set(changes: State): Promise<void> {
    this.state = { ...this.state, ...changes };
    this.notice = null;
    this.dispatchEvent(new Event("state"));
    return this.refresh();
  }

  reset(): Promise<void> {
    this.playing = null;
    this.uploads = {};
    return this.set(defaultsOf(this.definition));
  }

  /** Gives up on the present settings, and returns to those of the view on show. */
  goBack(): void {
    this.playing = null;
    this.uploads = this.shown.uploads;
    if (!this.solver.ownsWorker) return void this.set(this.shown.state);
    // Asking again could hang again, and the view on show is already the answer.
    this.solver.python.stop();
    this.state = this.shown.state;
    this.shown.ticket = ++this.ticket;
    this.settle("ready");
    this.dispatchEvent(new Event("state"));
  }

  tell(notice: string): void {
    this.notice = notice;
    this.drawStatus();
  }

  /** Leaves the static frame for one drawn at the real width. Nothing has changed, so: not busy. */
  async wake(): Promise<void> {
    const view = this.ticket ? undefined : await precomputed(this.spec, this.state).catch(() => {});
    if (view && !this.ticket) this.show(view, "precomputed");
    this.solver.warmUp(this.ticket ? undefined : this.state);
  }

  async refresh(): Promise<void> {
    const asked = { state: this.state, uploads: this.uploads, ticket: ++this.ticket };
    const isNewest = () => asked.ticket === this.ticket;
    this.settle("busy");
    try {
      const edited = this.solver !== this.published;
      // Python can stand in for a file of frames that fails to load.
      const stored = edited ? undefined : await precomputed(this.spec, asked.state).catch(() => {});
      if (!stored && !isNewest()) return;
      const view = stored ?? (await this.compute(asked.state, isNewest));
      await typesetMissing(view);
      // During a drag an overtaken answer still moves the picture on, but stays marked as busy.
      if (asked.ticket < this.shown.ticket) return;
      this.shown = asked;
      this.show(view, stored ? "precomputed" : "python");
      if (isNewest()) this.settle("ready");
    } catch (error) {
      if (!isNewest() || error instanceof Superseded || error instanceof Stopped) return;
      this.failure = error instanceof Error ? error.message : String(error);
      this.playing = null;
      this.settle("error");
      this.dispatchEvent(new CustomEvent("failure", { detail: error }));
    }
  }

  drawControls(): void {
    const { state, playing, uploads } = this;
    const look = { state, playing, uploads, view: this.stage.view ?? this.firstView };
    patch(this.part("sim-controls"), drawControls(this.definition, { ...look, disabled: false }));
  }

  private async compute(state: State, isNewest: () => boolean): Promise<View> {
    // Only Retry loads Python again: a dragged slider would do so at every step.
    if (this.solver.python.status.phase === "failed") throw new Error("Python could not load.");
    return this.solver.answer(state, (fraction) => {
      if (!isNewest()) return;
      this.progress = fraction;
      this.drawStatus();
    });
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
    const situation = { phase, progress, failure, notice, python, canStop: solver.ownsWorker };
    patch(this.part("sim-status"), drawStatus(situation));
  }
}
