// Recursion, which can use up the browser's own stack long before Python sees any danger.
import type { PyodideAPI } from "pyodide";
import type { Failure } from "./messages";

/**
 * Python can measure only the stack that it keeps in WebAssembly's memory. A worker in Chromium,
 * which has the least room, runs out at 157 KB of that or more where Python functions recurse.
 */
const STACK_BYTES = 128 * 1024;

/** Firefox has words of its own for it. */
const STACK_OVERFLOW = /Maximum call stack size exceeded|too much recursion/;

interface Exports {
  stackSave(): number;
  _PyThreadState_Get(): number;
  _PyUnstable_ThreadState_SetStackProtection(thread: number, start: number, size: number): void;
  _PyUnstable_ThreadState_ResetStackProtection(thread: number): void;
}

/** Has Python raise a RecursionError in time, at the same depth in every browser and at the build. */
export function limitStack(pyodide: PyodideAPI): void {
  const python = (pyodide as unknown as { _module: Exports })._module;
  const [thread, start] = [python._PyThreadState_Get(), python.stackSave() - STACK_BYTES];
  pyodide.pyimport("pycore.browser.stack").limit_with((isLimited: boolean) => {
    if (isLimited) python._PyUnstable_ThreadState_SetStackProtection(thread, start, STACK_BYTES);
    else python._PyUnstable_ThreadState_ResetStackProtection(thread);
  });
}

/** Some recursion, such as the `repr` of a deeply nested list, gets past that limit. */
export function failureOf(error: unknown): Failure {
  const isTooDeep = STACK_OVERFLOW.test(String(error));
  const message = isTooDeep ? "RecursionError: maximum recursion depth exceeded" : String(error);
  return { type: "failed", message, isTooDeep };
}
