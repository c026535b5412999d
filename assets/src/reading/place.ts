// Where the reader left off, so that the landing page can offer the way back.

import { site, siteUrl } from "../site";
import { sayWith } from "../strings";

const KEY = `shrinkage-place:${site.book}`;
const VERSION = 1;

export function rememberPlace(hash: string): void {
  const page = document.querySelector<HTMLElement>("article.chapter")?.dataset.page;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, page, hash }));
  } catch {
    // With storage blocked, the landing page offers the start.
  }
}

export function forgetPlace(): void {
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Then nothing was stored.
  }
}

export function offerPlace(): void {
  const link = document.querySelector<HTMLAnchorElement>("a.begin");
  const { version, page, hash } = storedPlace();
  const chapters = [...document.querySelectorAll<HTMLAnchorElement>(".contents li > a")];
  // The chapter may have left the book since.
  const chapter = version === VERSION && chapters.find(({ href }) => href === siteUrl(page));
  if (!link || !chapter) return;
  link.href = chapter.href + hash;
  // Less its number, and the space after that.
  const title = [...chapter.cloneNode(true).childNodes].slice(1);
  if (title[0] instanceof Text) title[0].data = title[0].data.trimStart();
  link.replaceChildren(...sayWith("page.continue_reading", { title }).flat());
}

function storedPlace(): { version?: number; page: string; hash: string } {
  try {
    return Object(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return { page: "", hash: "" };
  }
}
