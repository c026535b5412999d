/** What the builder tells every page about the site around it. */
export interface Site {
  /** The way from this page to the site's root: "" or "../". */
  root: string;
  /** Tells this book from others on the same origin. */
  book: string;
  /** Its author has given it no id, so `book` may change with its title. */
  mayBeRenamed?: boolean;
  /** Logical name to site path. */
  files: Record<string, string>;
  macros: Record<string, string>;
}

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "{}");

/** The absolute address of a path from the site's root. */
export function siteUrl(path: string): string {
  return new URL(`./${site.root}${path}`, document.baseURI).href;
}

/** The site path of a content-hashed file. */
export function sitePath(logicalName: string): string {
  const path = site.files[logicalName];
  if (!path) throw new Error(`This site has no ${logicalName}.`);
  return path;
}
