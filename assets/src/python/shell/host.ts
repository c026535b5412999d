// The engine's only way out: it leaves a message in memory that the builder shares, and waits for
// the reply. site_builder/core/guest.py is the other end.
import type { Bytes } from "../../load";

const MOST_BYTES = 2 ** 27;
const [TURN, LENGTH, HEADER_BYTES] = [0, 1, 12];
const HOSTS_TURN = 1;
/** Python cannot wake a waiting thread, so this looks again, less and less often. */
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [0.1, 10];

export const mailbox = new SharedArrayBuffer(MOST_BYTES);
const header = new Int32Array(mailbox, 0, 2);
/** The builder may put the number of a signal here at any time. */
export const interruption = new Uint8Array(mailbox, 8, 1);
const body = new Uint8Array(mailbox, HEADER_BYTES);

export function ask(kind: string, about: unknown): Bytes {
  const message = new TextEncoder().encode(JSON.stringify([kind, about]));
  body.set(message);
  header[LENGTH] = message.length;
  Atomics.store(header, TURN, HOSTS_TURN);
  let wait = FIRST_WAIT_MS;
  while (Atomics.wait(header, TURN, HOSTS_TURN, wait) === "timed-out") {
    wait = Math.min(1.2 * wait, LONGEST_WAIT_MS);
  }
  return body.slice(0, header[LENGTH]);
}

export function askForText(kind: string, about: unknown): string {
  return new TextDecoder().decode(ask(kind, about));
}
