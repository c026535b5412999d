// Handing text and files to the reader.
import { say } from "./strings";

const COPIED_MILLISECONDS = 1500;

export function download(name: string, data: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Copies the text or, where the clipboard is refused, shows it selected after `near`'s row.
 * A `caveat` about the text stays on show until the next copy.
 */
export async function copyText(text: string, near: HTMLElement, caveat = ""): Promise<void> {
  document.querySelector(".copy-note")?.remove();
  const note = document.createElement("div");
  note.className = "copy-note";
  note.setAttribute("role", "status");
  near.parentElement?.append(note);
  try {
    await navigator.clipboard.writeText(text);
    if (caveat) return note.append(say("copy.done_with_caveat", { caveat }));
    note.classList.add("copied");
    note.style.left = `${near.offsetLeft}px`;
    note.style.top = `${near.offsetTop}px`;
    note.textContent = say("copy.done");
    setTimeout(() => note.remove(), COPIED_MILLISECONDS);
  } catch {
    const box = document.createElement("textarea");
    box.readOnly = true;
    box.value = text;
    box.setAttribute("aria-label", say("copy.label"));
    note.append(say("copy.refused"), box, caveat);
    box.focus();
    box.select();
  }
}
