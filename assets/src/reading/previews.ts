// Shows what a reference, a citation or a term stands for, without leaving the sentence.

import { element } from "../dom";
import { loadJson } from "../load";
import { site, siteUrl } from "../site";
import { say } from "../strings";

const LINKS = "a.ref, a.cite, a.term";
const HOVER_MILLISECONDS = 150;
const MARGIN = 8;

export function startPreviews(): void {
  const card = Object.assign(element("div"), {
    className: "preview",
    id: "preview",
    role: "tooltip",
  });
  let previews: Promise<Record<string, string>> | undefined;
  let wanted: HTMLAnchorElement | null = null;
  let waiting: number | undefined;
  let isTouch = false;
  const linkAt = ({ target }: Event) =>
    (target as Element).closest?.<HTMLAnchorElement>(LINKS) ?? null;

  /** Returns whether there is anything to show. */
  const show = async (link: HTMLAnchorElement | null): Promise<boolean> => {
    clearTimeout(waiting);
    wanted?.removeAttribute("aria-describedby");
    wanted = link;
    card.remove();
    if (!link) return false;
    previews ??= loadJson<Record<string, string>>("previews.json.gz").catch(() => {
      previews = undefined;
      return {};
    });
    const html = (await previews)[keyOf(link)];
    if (!html || wanted !== link) return false;
    card.innerHTML = html.replaceAll(' src="../', ` src="${site.root}`);
    if (isTouch)
      card.append(
        Object.assign(element("a", say("page.go_there")), {
          href: link.href,
          onclick: () => show(null),
        }),
      );
    link.setAttribute("aria-describedby", card.id);
    document.body.append(card);
    place(card, link);
    return true;
  };

  document.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
    if (!linkAt(event) && !card.contains(event.target as Node)) void show(null);
  });
  document.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    clearTimeout(waiting);
    const link = linkAt(event);
    const stays =
      link === wanted ||
      card.contains(event.target as Node) ||
      (!link && wanted?.matches(":focus-visible"));
    if (!stays) waiting = setTimeout(() => show(link), HOVER_MILLISECONDS);
  });
  document.addEventListener("focusin", (event) => {
    if (!card.contains(event.target as Node) && (event.target as Element).matches(":focus-visible"))
      void show(linkAt(event));
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  // A finger cannot hover, so its first tap shows the preview, and its second follows the link.
  document.addEventListener("click", async (event) => {
    const link = linkAt(event);
    if (!link) return;
    if (!isTouch || link === wanted) return void show(null);
    event.preventDefault();
    if (!(await show(link)) && wanted === link) location.href = link.href;
  });
}

function keyOf(link: HTMLAnchorElement): string {
  const page = link.pathname
    .slice(new URL(siteUrl("")).pathname.length)
    .replace(/(\.html)?$/, ".html");
  return page + decodeURIComponent(link.hash);
}

function place(card: HTMLElement, link: HTMLElement): void {
  const [line = link.getBoundingClientRect()] = link.getClientRects();
  const most = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(line.left + line.width / 2 - card.offsetWidth / 2, most));
  const isAbove =
    line.bottom + card.offsetHeight + MARGIN > innerHeight && line.top > innerHeight / 2;
  const top = isAbove ? line.top - card.offsetHeight - MARGIN : line.bottom + MARGIN;
  Object.assign(card.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
}
