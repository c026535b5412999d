/** What the service worker says while it saves, on a channel named by the site's root. */
export type SaveReport = { fraction: number } | Failure;

/** Why a copy was not saved. `detail` is a file's path, or the browser's own words. */
export interface Failure {
  cause: "noRoom" | "cutOff" | "updating" | "notSent" | "other";
  detail: string;
}

/** What a page may ask of the service worker. */
export type Question = "check" | "store" | "moved";

/** A file that is too large for a saved copy. */
export interface LeftOut {
  name: string;
  bytes: number;
}

/** The reply to any question. A copy is "thinned" if it was whole, and has since lost files. */
export interface Answer {
  copy: "whole" | "saving" | "unfinished" | "thinned";
  leftOut: LeftOut[];
}

/** Other books on the origin have another root, and no address holds a space. */
export const cachePrefix = (root: string) => `shrinkage ${root} `;
