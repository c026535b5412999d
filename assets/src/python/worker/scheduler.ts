// Runs take turns a slice at a time. Between slices the worker reads its messages, which is the
// only moment at which a newer input can replace an older one.

import type { Interpreter } from "../interpreter";
import type { Reply, RunRequest } from "../messages";

/** A reader's cell is ended long before this. */
const MOST_CHARACTERS = 200_000;

interface Job {
  id: number;
  channel: string | undefined;
  /** How many more characters of what it prints will be passed on. */
  room: number;
}

export class Scheduler {
  private queue: Job[] = [];
  private running: Job | undefined;
  private turnRequested = false;
  /** Unlike a timer, a message is never delayed by 4 ms, nor throttled in a hidden tab. */
  private readonly turns = new MessageChannel();

  constructor(
    private readonly python: Interpreter,
    private readonly reply: (message: Reply) => void,
    onCrash: (error: unknown) => void,
  ) {
    python.onOutput((text) => this.print(text));
    this.turns.port1.onmessage = () => {
      try {
        this.takeTurn();
      } catch (error) {
        onCrash(error);
      }
    };
  }

  add({ id, task, args, channel }: RunRequest): void {
    const older = this.queue.find((job) => channel !== undefined && job.channel === channel);
    if (older) {
      this.queue = this.queue.filter((job) => job !== older);
      this.python.drop(older.id);
      this.reply({ type: "superseded", id: older.id });
    }
    this.python.begin(id, task, args);
    this.queue.push({ id, channel, room: MOST_CHARACTERS });
    this.requestTurn();
  }

  /** Nothing is held back, since no timer would fire to send it if an endless loop came next. */
  private print(text: string): void {
    const job = this.running;
    if (!job || job.room <= 0) return;
    this.reply({ type: "output", id: job.id, text: text.slice(0, job.room) });
    job.room -= text.length;
  }

  private requestTurn(): void {
    if (this.turnRequested || this.queue.length === 0) return;
    this.turnRequested = true;
    this.turns.port2.postMessage(null);
  }

  private takeTurn(): void {
    this.turnRequested = false;
    const job = this.queue.shift();
    if (!job) return;
    this.running = job;
    const outcome = this.python.advance(job.id);
    this.running = undefined;
    this.reply({ ...outcome, id: job.id });
    if (outcome.type === "progress") this.queue.push(job);
    this.requestTurn();
  }
}
