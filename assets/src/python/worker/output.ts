// What one run prints, passed on at a rate that leaves the page free to stop it.

/** No timer fires while Python runs, so held text waits for the next write. The first never wait. */
const PROMPT_WRITES = 200;
const BATCH_MS = 50;
const MOST_CHARACTERS = 1_000_000;

export class Output {
  private held = "";
  private writes = 0;
  private room = MOST_CHARACTERS;
  private sentAt = 0;

  constructor(private readonly send: (text: string) => void) {}

  write(text: string): void {
    if (this.room < 0) return;
    this.held += text.slice(0, this.room);
    this.room -= text.length;
    if (this.room < 0) this.held += "\n[Output past a million characters is not shown.]\n";
    const due = ++this.writes <= PROMPT_WRITES || performance.now() - this.sentAt >= BATCH_MS;
    if (due || this.room < 0) this.flush();
  }

  flush(): void {
    if (this.held) this.send(this.held);
    this.held = "";
    this.sentAt = performance.now();
  }
}
