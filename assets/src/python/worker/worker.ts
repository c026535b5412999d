// The worker's side of python.ts. Bundled with Pyodide's own scripts into runtime/worker.js.
import type { Bytes } from "../../load";
import { failureOf } from "../crashes";
import type { Reply, Request, StartFile } from "../messages";
import { boot } from "./boot";
import { Scheduler } from "./scheduler";
import { archiveIn } from "./unpacking";

const reply = (message: Reply) => postMessage(message);
const fail = (error: unknown) => reply(failureOf(error));

const arriving = new Map<StartFile, ReadableStreamDefaultController<Bytes>>();
const started = boot(
  (name) => new ReadableStream<Bytes>({ start: (stream) => void arriving.set(name, stream) }),
).then((interpreter) => ({
  interpreter,
  scheduler: new Scheduler(interpreter, reply, fail),
}));
started.then(() => reply({ type: "ready" }), fail);

/** Requests are met in order, since a run may need the package that came just before it. */
let lastRequest: Promise<unknown> = started;

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.type === "part") arriving.get(data.name)?.enqueue(data.bytes);
  else if (data.type === "end") arriving.get(data.name)?.close();
  else lastRequest = lastRequest.then(() => meet(data)).catch(fail);
};

async function meet(request: Request): Promise<void> {
  const { interpreter, scheduler } = await started;
  if (request.type === "run") scheduler.add(request);
  else if (request.type === "library") interpreter.addLibrary(await archiveIn(request.bytes));
  else if (request.type === "package") {
    await interpreter.addPackage(request.wanted, await archiveIn(request.bytes));
    reply({ type: "installed", name: request.wanted.name });
  }
}
