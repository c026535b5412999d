import { Cell } from "./cell";
import { startContents } from "./contents";
import { Exercise } from "./exercise";

export function startExercises(): void {
  const all = (selector: string) => document.querySelectorAll<HTMLElement>(selector);
  for (const root of all("[data-exercise]")) new Exercise(root);
  for (const root of all(".cell:not(.exercise-form > .cell)")) new Cell(root);
  for (const record of all("[data-progress]")) startContents(record);
}
