// What the reader has typed or ticked in an exercise's form, as text that can be kept.
import { optionsIn } from "./fingerprint";

export class Answer {
  private readonly field: HTMLInputElement | HTMLTextAreaElement | null;
  private readonly boxes: HTMLInputElement[];

  constructor(private readonly form: HTMLElement) {
    this.field = form.querySelector(".exercise-number input, .exercise-words textarea");
    this.boxes = [...form.querySelectorAll<HTMLInputElement>(".exercise-options input")];
  }

  /** Ticks are their options' positions, as in "0 2". */
  get text(): string {
    const ticked = this.boxes.flatMap((box, index) => (box.checked ? [index] : []));
    return this.field?.value ?? ticked.join(" ");
  }

  /** `asked` is the fingerprint that it was given under, so ticks follow options that have moved. */
  show(text: string, asked = this.form.dataset.asked): void {
    if (this.field && this.field.value !== text) this.field.value = text;
    const [then, now] = [optionsIn(asked), optionsIn(this.form.dataset.asked)];
    const positions = text.split(" ").filter((word) => /^\d+$/.test(word));
    const ticked = positions.map(Number).map((at) => {
      const option = then[at] ?? "";
      return option === now[at] ? at : now.indexOf(option);
    });
    for (const [index, box] of this.boxes.entries()) box.checked = ticked.includes(index);
  }
}
