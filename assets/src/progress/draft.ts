// One piece of the reader's work as this tab has it. Writing it never loses another tab's.

import { button, element } from "../dom";
import { dateAndTime, say } from "../strings";
import { exportProgress } from "./export";
import { distinct, type Entry, type Key, read, type Version, watchOtherTabs, write } from "./store";

export interface DraftOptions {
  /** The text before any edit. */
  published?: string;
  /** Puts a version in front of the reader. */
  show(text: string): void;
  /** Takes the focus from an Undo button that has done its job. */
  focus?(): void;
  /** Ticks take no work to redo, so only their latest version is kept. */
  isSlight?: boolean;
  /** The question on show, to which whatever is typed is an answer. */
  question?: { place: number; asked?: string };
  signal?: AbortSignal;
}

/** Stands for code that the reader has deleted, since no work at all means the published code. */
const EMPTIED = "\n";

export class Draft {
  /** Offers the other versions, and says when storage fails. Its owner puts it in the page. */
  readonly notices = element("div");
  place: number;
  asked: string | undefined;
  private work: string;
  /** The stored work that this tab opened with, or wrote last. */
  private own: string;
  private isEdited = false;
  private isStored = true;
  private drawn = "";
  /** What `reset` took away, until the reader writes something else. */
  private undone = "";

  constructor(
    private readonly key: Key,
    private readonly options: DraftOptions,
  ) {
    ({ work: this.work, place: this.place, asked: this.asked } = read(key));
    this.own = this.work;
    this.notices.className = "work-notices";
    this.draw();
    watchOtherTabs(() => this.follow(), options.signal);
  }

  get text(): string {
    return this.work || (this.options.published ?? "");
  }

  get hasWork(): boolean {
    return this.work !== "";
  }

  showAgain(): void {
    this.options.show(this.text);
  }

  save(text: string): void {
    const work = text === (this.options.published ?? "") ? "" : text || EMPTIED;
    const { place = this.place, asked = this.asked } = this.options.question ?? {};
    if (work === this.work && (!work || (place === this.place && asked === this.asked))) return;
    [this.place, this.asked] = [place, asked];
    this.replace(work);
  }

  /** Goes back to the published text, and offers to undo that. */
  reset(): void {
    const { work } = this;
    if (!work) return;
    this.replace("");
    this.undone = work;
    this.draw();
  }

  update(changes: Partial<Entry>): void {
    this.isStored = write(this.key, { ...read(this.key), ...changes });
    this.draw();
  }

  private replace(work: string, kept: Version[] = [], discarded = ""): void {
    const old = read(this.key);
    const unseen = old.work === this.own ? [] : [old];
    const others = [...distinct(old.others, this.work), ...unseen, ...kept];
    this.own = this.work = work;
    this.isEdited = true;
    this.undone = "";
    this.update({
      work,
      // A clock that is behind must not make new work look old.
      at: Math.max(Date.now(), old.at + 1),
      others: this.options.isSlight ? [] : distinct(others, discarded),
      place: this.place,
      asked: this.asked,
    });
  }

  /** A tab in which nothing was typed shows what the others write. */
  private follow(): void {
    const { work, place, asked } = read(this.key);
    if (!this.isEdited && (work !== this.work || asked !== this.asked)) {
      [this.work, this.place, this.asked] = [work, place, asked];
      this.options.show(this.text);
    }
    this.draw();
  }

  private draw(): void {
    const stored = read(this.key);
    const all = this.options.isSlight ? [] : [stored, ...stored.others];
    const others = distinct(all, this.work, this.options.published ?? "");
    // Redrawing at each keystroke would unfold what the reader has folded.
    const wanted = JSON.stringify([others, this.isStored, this.undone]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.notices.replaceChildren(...others.map((version) => this.offer(version)));
    if (this.undone) this.notices.prepend(this.undoNotice());
    if (!this.isStored) this.notices.append(unsavedNotice());
  }

  private undoNotice(): HTMLElement {
    const undo = button(say("work.undo"), () => {
      this.replace(this.undone);
      this.options.show(this.text);
      this.options.focus?.();
    });
    return Object.assign(element("p", `${say("work.cleared")} `, undo), { role: "status" });
  }

  private offer({ work, at, place, asked }: Version): HTMLElement {
    const swap = () => {
      const shown = {
        work: this.work,
        at: read(this.key).at,
        place: this.place,
        asked: this.asked,
      };
      [this.place, this.asked] = [place ?? this.place, asked];
      this.replace(work, [shown]);
      this.options.show(this.text);
    };
    const discard = () => this.replace(this.work, [], work);
    const offer = element(
      "details",
      element("summary", say("work.other_version", { when: dateAndTime(at) })),
      Object.assign(element("pre", work), { tabIndex: 0 }),
      button(say("work.use_version"), swap),
      button(say("work.discard"), discard),
    );
    return Object.assign(offer, { open: true });
  }
}

function unsavedNotice(): HTMLElement {
  const words = `${say("work.not_stored")} `;
  const notice = element("p", words, button(say("progress.export"), exportProgress));
  return Object.assign(notice, { role: "status" });
}
