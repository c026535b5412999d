// The readers' Python, for the builder: site_builder/book/reader/python.py gives the orders.
import "../python/shell/stand-ins";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { failureOf } from "../python/crashes";
import { interpreterIn, SETTINGS } from "../python/interpreter";
import type { Package } from "../python/messages";
import { watchBookFiles } from "../python/shell/book-files";
import { ask, askForText, interruption } from "../python/shell/host";
import { Rewinder } from "../python/shell/rewinding";

export { mailbox } from "../python/shell/host";

type Order =
  | { type: "package"; wanted: Package }
  | { type: "run"; task: string; args: string }
  | { type: "keep" | "rewind" };

export async function serve(): Promise<void> {
  try {
    await takeOrders();
  } catch (error) {
    ask("answer", failureOf(error));
  }
}

async function takeOrders(): Promise<never> {
  const rewinder = new Rewinder();
  const isForMarking = askForText("is for marking", null) !== "";
  const pyodide = await loadPyodide({
    ...SETTINGS,
    indexURL: "/",
    packageBaseUrl: "/",
    createPyodideModule(settings) {
      if (isForMarking) rewinder.listenIn(settings);
      return createPyodideModule(settings);
    },
  });
  if (isForMarking) pyodide.setInterruptBuffer(interruption);
  const python = interpreterIn(pyodide, ask("runtime", "pycore.zip"), ask("runtime", "book.zip"));
  python.addLibrary(ask("runtime", "library-rest.zip"));
  const takeLooks = watchBookFiles(pyodide);
  let printed = "";
  python.onOutput((text) => {
    printed += text;
  });
  let answer: object = { type: "ready" };
  for (;;) {
    const order: Order = JSON.parse(askForText("answer", answer));
    if (order.type === "package") {
      await python.addPackage(order.wanted, ask("package", order.wanted.name));
      takeLooks();
      rewinder.spoil();
      answer = { type: "ready" };
    } else if (order.type === "run") {
      printed = "";
      python.begin(0, order.task, order.args);
      answer = { ...rewinder.watching(() => python.advance(0)), printed, looks: takeLooks() };
    } else {
      if (order.type === "keep") rewinder.keep(pyodide);
      else rewinder.rewind(pyodide);
      interruption[0] = 0;
      answer = { type: "ready" };
    }
  }
}
