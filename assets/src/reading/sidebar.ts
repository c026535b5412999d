// The book's contents and the chapter's, beside the text, with the present section marked.

import { element } from "../dom";
import { say } from "../strings";
import { rememberPlace } from "./place";

/** A section is the present one once its heading is in this top share of the screen. */
const READING_LINE = 0.3;

export function startSidebar(): void {
  const chapters = document.querySelector<HTMLElement>(".contents-menu > ol")?.cloneNode(true);
  if (!document.querySelector("article.chapter") || !(chapters instanceof HTMLElement)) return;
  const sidebar = Object.assign(element("nav", chapters), {
    className: "sidebar",
    ariaLabel: say("page.contents"),
  });
  const here = chapters.querySelector<HTMLElement>("[aria-current]");
  document.querySelector("main")?.before(sidebar);
  sidebar.scrollTop = (here?.offsetTop ?? 0) - sidebar.clientHeight / 4;

  const links = [...chapters.querySelectorAll<HTMLAnchorElement>(":scope ol a")];
  const headings = links.map((link) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1))),
  );
  let present = Number.NaN;
  const follow = () => {
    const isPassed = (heading: Element | null) =>
      !!heading && heading.getBoundingClientRect().top < innerHeight * READING_LINE;
    const now = headings.findLastIndex(isPassed);
    if (now === present) return;
    present = now;
    for (const [at, link] of links.entries()) link.ariaCurrent = at === now ? "location" : null;
    rememberPlace(links[now]?.hash ?? "");
  };
  addEventListener("scroll", follow, { passive: true });
  follow();
}
