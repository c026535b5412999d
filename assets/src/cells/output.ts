// A run's output: its text as it is printed, and at the end its figures and tables in their places.
import { element } from "../dom";
import { showView } from "../view/mount";
import { patch } from "../view/patch";
import { drawFrame, drawPlot, type Shown } from "./shown";

/** pycore/browser/cells.py prints this where something is shown. */
const PLACE = "\ufffc";

export class Output {
  private printed = "";
  private readonly live = textBlock("");
  private frame = 0;

  constructor(private readonly holder: HTMLElement) {
    holder.replaceChildren(this.live);
  }

  /** A loop can print faster than a page can be laid out. */
  add(text: string): void {
    this.printed += text;
    this.frame ||= requestAnimationFrame(() => this.showText());
  }

  clear(): void {
    this.printed = "";
    this.showText();
  }

  showText(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.live.textContent = this.printed.replaceAll(PLACE, "");
  }

  async finish(shown: Shown[]): Promise<void> {
    // A reset, or a later run, may have taken the place.
    if (!this.live.isConnected) return;
    const { holder } = this;
    const views: Promise<void>[] = [];
    holder.replaceChildren();
    for (const [index, text] of this.printed.split(PLACE).entries()) {
      if (text) holder.append(textBlock(text));
      const item = shown[index];
      if (item?.kind === "View") views.push(showView(holder, item.view));
      else if (item) holder.append(...nodesOf(item));
    }
    await Promise.all(views);
  }
}

function nodesOf(item: Exclude<Shown, { kind: "View" }>): Node[] {
  const holder = element("div");
  patch(holder, [item.kind === "Plot" ? drawPlot(item) : drawFrame(item)]);
  return [...holder.childNodes];
}

function textBlock(text: string): HTMLElement {
  return Object.assign(element("pre", text), { tabIndex: 0 });
}
