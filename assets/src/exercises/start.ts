import { Series } from "../cells/series";
import { startContents } from "../progress/contents";
import { Exercise } from "./exercise";
import { startHomework } from "./homework";

export function startExercises(): void {
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  for (const root of all("[data-exercise]:not([data-withheld])")) new Exercise(root);
  for (const foot of all(".hand-in[data-chapter]")) startHomework(foot);
  // A host may leave off ".html", and "index.html" altogether.
  const page = /([^/]*?)(\.html)?$/.exec(location.pathname)?.[1] || "index";
  new Series(page, all(".cell:not(.exercise .cell)"));
  for (const record of all("[data-progress]")) startContents(record);
}
