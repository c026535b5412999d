// One student's answer on the marking page, with its rubric, points and comment.
import { part } from "../dom";
import { readings } from "../typed-number";
import { give, givenTo } from "./given";

export class Card {
  private readonly key: string;
  private readonly points: HTMLInputElement;
  private readonly comment: HTMLTextAreaElement;
  private readonly ticks: HTMLInputElement[];

  /** `onChange` is told whether the browser has kept the change. */
  constructor(
    readonly root: HTMLElement,
    private readonly worth: number,
    private readonly onChange: (isKept: boolean) => void,
  ) {
    this.key = root.dataset.key ?? "";
    this.points = part(root, "[name=points]");
    this.comment = part(root, "[name=comment]");
    this.ticks = [...root.querySelectorAll<HTMLInputElement>("fieldset input")];
    root.oninput = ({ target }) => {
      if (this.ticks.includes(target as HTMLInputElement)) {
        const shares = this.ticks.map((tick) => (tick.checked ? Number(tick.value) : 0));
        this.points.value = String(Number(shares.reduce((a, b) => a + b).toFixed(6)));
      }
      this.keep();
    };
    const fold = root.querySelector("details");
    fold?.addEventListener("toggle", () => this.fill(fold), { once: true });
    this.show();
  }

  get student(): string {
    return part(this.root, "h2 > span").textContent ?? "";
  }

  get isLeft(): boolean {
    return !this.root.dataset.automatic && this.typedPoints() === null;
  }

  get needsEye(): boolean {
    return "needsEye" in this.root.dataset || this.points.value !== "" || this.comment.value !== "";
  }

  get hasSuggestion(): boolean {
    return this.isLeft && Boolean(this.root.dataset.suggested);
  }

  acceptSuggestion(): void {
    this.points.value = this.root.dataset.suggested ?? "";
    this.keep();
  }

  focus(): void {
    this.points.focus();
    this.root.scrollIntoView({ block: "nearest" });
  }

  show(): void {
    const given = givenTo(this.key);
    // A mark out of other points is no mark for this.
    const holds = given?.worth === this.worth;
    this.points.value = holds ? String(given.points ?? "") : "";
    this.comment.value = given?.comment ?? "";
    for (const [at, tick] of this.ticks.entries()) tick.checked = holds && given.ticks.includes(at);
    this.showState();
  }

  /** Nothing, unless it is one number that this question can be given. */
  private typedPoints(): number | null {
    // A marker's "4/5" is four points of five.
    const [points = "", outOf] = this.points.value.split("/");
    if (outOf !== undefined && readings(outOf)[0] !== this.worth) return null;
    const [value] = readings(points);
    return value !== undefined && value >= 0 && value <= this.worth + 1e-6 ? value : null;
  }

  private keep(): void {
    const ticks = this.ticks.flatMap((tick, at) => (tick.checked ? [at] : []));
    const mark = {
      points: this.typedPoints(),
      worth: this.worth,
      comment: this.comment.value,
      ticks,
    };
    const isKept = give(this.key, mark);
    this.showState();
    this.onChange(isKept);
  }

  private showState(): void {
    const { automatic, suggested } = this.root.dataset;
    const [state, typed] = [part(this.root, "[data-state]"), this.typedPoints()];
    const worth = Number(this.worth.toFixed(2));
    const isFaulty = typed === null && this.points.value.trim() !== "";
    const left = suggested ? `To mark; the key suggests ${suggested}` : "To mark";
    const marked = `${typed ?? automatic} of ${worth}${typed === null ? ", by the key" : ""}`;
    state.textContent = isFaulty ? `Give from 0 to ${worth} points` : this.isLeft ? left : marked;
    state.className = `points ${isFaulty ? "wrong" : this.isLeft ? "" : "right"}`;
    this.points.ariaInvalid = String(isFaulty);
  }

  /** Students with the same numbers share one copy of their question. */
  private fill(fold: HTMLDetailsElement): void {
    const selector = `template[data-version="${fold.dataset.version}"]`;
    const version = part<HTMLTemplateElement>(this.root.parentNode as ParentNode, selector);
    fold.append(version.content.cloneNode(true));
  }
}
