// A view kept on the page: drawn at its real width, and redrawn only where it changes.
import { loadScript } from "../load";
import { site } from "../site";
import { type Templates, withPlaceholders } from "./equation";
import { linkHighlights } from "./highlight";
import type { Tag } from "./markup";
import { drawPanel } from "./panels";
import { patch } from "./patch";
import { pointingAt } from "./pointing";
import type { Panel, View } from "./types";

export const templates: Templates = {};

/** Typesets what the build could not foresee, such as an equation that the reader has edited. */
export async function typesetMissing(view: View): Promise<void> {
  for (const panel of view.panels) {
    if (panel.kind !== "Equation" || panel.tex in templates) continue;
    await loadScript("math.js");
    templates[panel.tex] = window.shrinkageTypeset(withPlaceholders(panel.tex), true, site.macros);
  }
}

export class ViewOnPage {
  view: View | undefined;
  width = 0;
  /** As they are drawn, which on a slide may differ from the view's. */
  panels: Panel[] = [];
  arrange = (panels: Panel[]) => panels;
  pointed = "";
  private drawn = new Map<Panel, Tag>();

  constructor(readonly element: HTMLElement) {
    linkHighlights(element);
    new ResizeObserver(([entry]) => {
      const width = entry?.contentRect.width ?? 0;
      // Drawing changes the element's height, which an observer may not do.
      if (width && width !== this.width) requestAnimationFrame(() => this.resize(width));
    }).observe(element);
  }

  show(view: View): void {
    this.view = view;
    this.draw();
  }

  draw(): void {
    const { view } = this;
    this.width ||= this.element.clientWidth;
    if (!this.width || !view) return;
    const panels = this.arrange(view.panels);
    const figure = { panels, width: this.width, live: true, templates };
    // Precomputed frames share the objects of their unchanged panels.
    const draw = (panel: Panel) => this.drawn.get(panel) ?? drawPanel(panel, figure);
    this.drawn = new Map(panels.map((panel) => [panel, draw(panel)]));
    this.panels = panels;
    const tags = [...this.drawn.values()];
    patch(this.element, this.pointed ? pointingAt(tags, this.pointed) : tags);
  }

  resize(width: number): void {
    if (width === this.width) return;
    this.width = width;
    this.redraw();
  }

  redraw(): void {
    this.drawn.clear();
    this.draw();
  }
}

/** Draws a view in a new child of `parent`. */
export async function showView(parent: HTMLElement, view: View): Promise<void> {
  const holder = parent.appendChild(document.createElement("div"));
  holder.className = "view-holder";
  const element = holder.appendChild(document.createElement("div"));
  element.className = "view";
  await typesetMissing(view);
  new ViewOnPage(element).show(view);
}
