// The readers' Python, for the builder: site_builder/book/reader/python.py gives the orders.
import "../python/shell/stand-ins";
import { loadPyodide } from "pyodide";
import { failureOf } from "../python/crashes";
import { interpreterIn, SETTINGS } from "../python/interpreter";
import type { Package } from "../python/messages";
import { watchBookFiles } from "../python/shell/book-files";
import { ask, askForText } from "../python/shell/host";

export { mailbox } from "../python/shell/host";

type Order = { type: "package"; wanted: Package } | { type: "run"; task: string; args: string };

export async function serve(): Promise<void> {
  try {
    await takeOrders();
  } catch (error) {
    ask("answer", failureOf(error));
  }
}

async function takeOrders(): Promise<never> {
  const pyodide = await loadPyodide({ ...SETTINGS, indexURL: "/", packageBaseUrl: "/" });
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
      answer = { type: "ready" };
    } else {
      printed = "";
      python.begin(0, order.task, order.args);
      answer = { ...python.advance(0), printed, looks: takeLooks() };
    }
  }
}
