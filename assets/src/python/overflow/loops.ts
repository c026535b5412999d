// Puts a check in front of each of NumPy's loops that can overflow, for pycore/browser/overflow.py.
// In WebAssembly a pointer to a function is an index in a table, whose entries can be replaced.
// Python's objects are given by their addresses.
import type { PyodideAPI } from "pyodide";
import { CASTS, dotFits, type Loop, timesFit, UFUNCS, UNSIGNED_UFUNCS, wordAt } from "./fits";

/** Where NumPy keeps things, in words. Its headers for 2.4.6 and for 2.6.0 agree on these. */
const AT = {
  ufuncLoops: 6, // ufuncobject.h
  getArrayFunctions: 365, // numpy_api.py
  dot: 27, // ndarraytypes.h
  context: 1, // ufunc_call_info, in ufunc_object.c
  contextMethod: 1, // dtype_api.h
  boundMethod: 3, // array_method.h, as are the rest
  flags: 6,
  stridedLoops: [12, 13, 14, 15],
  indexedLoop: 16,
};
/** With this flag, NumPy looks for an exception after each call of a method's loop. */
const REQUIRES_PYAPI = 1;
/** Python's numbers for `**` and `<<`, in typeslots.h. */
const UNCHECKED_SCALAR_SLOTS = [33, 28];

type Compiled = (...words: number[]) => number | undefined;
type Word = number;

interface Exports {
  HEAP32: Int32Array;
  addFunction(body: Compiled, signature: string): Word;
  getWasmTableEntry(index: Word): Compiled;
  setWasmTableEntry(index: Word, entry: Compiled): void;
  _PyCapsule_GetName(capsule: Word): Word;
  _PyCapsule_GetPointer(capsule: Word, name: Word): Word;
  _PyErr_Occurred(): Word;
  _PyGILState_Ensure(): Word;
  _PyGILState_Release(state: Word): void;
  _PyObject_CallNoArgs(callable: Word): Word;
  _PyType_GetSlot(type: Word, slot: Word): Word;
  _Py_DecRef(object: Word): void;
}

/** Each `watch` takes a Python function to call on an overflow. If it raises, the loop is not run. */
export function offerLoopChecks(pyodide: PyodideAPI): void {
  const python = (pyodide as unknown as { _module: Exports })._module;
  const read = (address: Word, index: number) => wordAt(python.HEAP32, address, index);
  const write = (address: Word, index: number, value: Word) =>
    python.HEAP32.set([value], (address >>> 2) + index);
  const inside = (capsule: Word) =>
    python._PyCapsule_GetPointer(capsule, python._PyCapsule_GetName(capsule));

  const functionsOf = (api: Word, dtype: Word) =>
    python.getWasmTableEntry(read(inside(api), AT.getArrayFunctions))(dtype) as Word;

  function raises(report: Word): boolean {
    const state = python._PyGILState_Ensure();
    const result = python._PyErr_Occurred() ? 0 : python._PyObject_CallNoArgs(report);
    python._Py_DecRef(result);
    python._PyGILState_Release(state);
    return !result;
  }

  function guard(
    index: Word,
    signature: string,
    report: Word,
    fits: (...words: Word[]) => boolean,
  ) {
    const loop = python.getWasmTableEntry(index);
    if (loop.length !== signature.length - 1) throw new Error("This NumPy's layout is not known");
    const guarded = (...words: Word[]) => (!fits(...words) && raises(report) ? -1 : loop(...words));
    python.setWasmTableEntry(
      index,
      python.getWasmTableEntry(python.addFunction(guarded, signature)),
    );
  }

  const passOnErrors = (method: Word) =>
    write(method, AT.flags, read(method, AT.flags) | REQUIRES_PYAPI);

  pyodide.registerJsModule("_loop_checks", {
    ufuncs: Object.keys(UFUNCS),
    unsigned_ufuncs: Object.keys(UNSIGNED_UFUNCS),
    casts: Object.keys(CASTS),
    watch_ufunc(
      name: string,
      isSigned: boolean,
      ufunc: Word,
      loop: number,
      callInfo: Word,
      report: Word,
    ) {
      const fits = (isSigned ? UFUNCS : UNSIGNED_UFUNCS)[name] as Loop;
      guard(read(read(ufunc, AT.ufuncLoops), loop), "viiii", report, (arrays, sizes, strides) =>
        fits(python.HEAP32, arrays, sizes, strides),
      );
      const method = read(read(inside(callInfo), AT.context), AT.contextMethod);
      passOnErrors(method);
      write(method, AT.indexedLoop, 0); // so that `np.add.at` uses the loop above
    },
    watch_cast(from: string, boundMethod: Word, report: Word) {
      const [fits, method] = [CASTS[from] as Loop, read(boundMethod, AT.boundMethod)];
      for (const loop of new Set(AT.stridedLoops.map((at) => read(method, at)))) {
        guard(loop, "iiiiii", report, (_context, arrays, sizes, strides) =>
          fits(python.HEAP32, arrays, sizes, strides),
        );
      }
      passOnErrors(method);
    },
    watch_dot(api: Word, dtype: Word, report: Word) {
      guard(
        read(functionsOf(api, dtype), AT.dot),
        "viiiiiii",
        report,
        (a, aStep, b, bStep, _out, n) => dotFits(python.HEAP32, a, aStep, b, bStep, n),
      );
    },
    /** A type's functions start with its casts, by the number of the type that they give. */
    watch_time_cast(api: Word, dtype: Word, toNumber: number, boundMethod: Word, report: Word) {
      guard(read(functionsOf(api, dtype), toNumber), "viiiii", report, (from, _to, count) =>
        timesFit(python.HEAP32, from, count),
      );
      passOnErrors(read(boundMethod, AT.boundMethod));
    },
    /** Has a scalar's `**` and `<<` go by way of the ufuncs, as those of `np.generic` do. */
    watch_scalar(type: Word, generic: Word) {
      for (const slot of UNCHECKED_SCALAR_SLOTS) {
        const viaUfunc = python.getWasmTableEntry(python._PyType_GetSlot(generic, slot));
        python.setWasmTableEntry(python._PyType_GetSlot(type, slot), viaUfunc);
      }
    },
  });
}
