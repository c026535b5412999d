// Runs take turns a slice at a time. Between slices the worker reads its messages, which is the
// only moment at which a newer input can replace an older one.
import type { Reply, RunRequest } from "../messages";
import type { Interpreter } from "./boot";
import { Output } from "./output";

interface Job {
  id: number;
  channel: string | undefined;
  output: Output;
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
    python.onOutput((text) => this.running?.output.write(text));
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
    const output = new Output((text) => this.reply({ type: "output", id, text }));
    this.queue.push({ id, channel, output });
    this.requestTurn();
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
    job.output.flush();
    this.reply({ ...outcome, id: job.id });
    if (outcome.type === "progress") this.queue.push(job);
    this.requestTurn();
  }
}
