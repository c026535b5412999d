// Whether the results of one of NumPy's loops over 32-bit integers will fit. Each is worked out here
// in floats, from the loop's own arguments. Addresses and strides are in bytes.

/** The arguments of a ufunc's loop: where its lists of arrays, sizes and strides are. */
export type Loop = (words: Int32Array, arrays: number, sizes: number, strides: number) => boolean;

const LIMIT = 2 ** 31;

const isWithin = (value: number) => !(value >= LIMIT || value < -LIMIT);

export const wordAt = (words: Int32Array, address: number, index = 0) =>
  words[(address >>> 2) + index] as number;

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);

/** In a sum or a running sum, each step reads what the one before it has written. */
const isChained: Loop = (words, arrays, _sizes, strides) =>
  wordAt(words, strides, 0) === wordAt(words, strides, 2) &&
  wordAt(words, arrays, 0) + wordAt(words, strides, 0) === wordAt(words, arrays, 2);

function elementwise(operate: (left: number, right: number) => number, isSigned = true): Loop {
  const shift = isSigned ? 0 : LIMIT;
  return (words, arrays, sizes, strides) => {
    const read = (at: number) => (isSigned ? wordAt(words, at) : wordAt(words, at) >>> 0);
    const [left, right] = [wordAt(words, arrays, 0), wordAt(words, arrays, 1)];
    const [leftStep, rightStep] = [wordAt(words, strides, 0), wordAt(words, strides, 1)];
    const carriesOn = isChained(words, arrays, sizes, strides);
    let result = read(left);
    for (let i = 0, n = wordAt(words, sizes); i < n; i++) {
      const first = carriesOn ? result : read(left + i * leftStep);
      result = operate(first, read(right + i * rightStep));
      if (!isWithin(result - shift)) return false;
    }
    return true;
  };
}

const square: Loop = (words, arrays, sizes, strides) => {
  const [start, step] = [wordAt(words, arrays), wordAt(words, strides)];
  for (let i = wordAt(words, sizes) - 1; i >= 0; i--) {
    if (!isWithin(wordAt(words, start + i * step) ** 2)) return false;
  }
  return true;
};

export function dotFits(
  words: Int32Array,
  left: number,
  leftStep: number,
  right: number,
  rightStep: number,
  length: number,
): boolean {
  let total = 0;
  for (let i = 0; i < length; i++) {
    total += wordAt(words, left + i * leftStep) * wordAt(words, right + i * rightStep);
  }
  return isWithin(total);
}

/**
 * A stack of products of an m × n and an n × p matrix. `sizeNames` and `strideNames` say in what
 * order NumPy lists what this kind of product has; a size that it lacks is 1.
 */
function product(sizeNames: string[], strideNames: string[]): Loop {
  return (words, arrays, sizes, strides) => {
    const size = (name: string) =>
      sizeNames.includes(name) ? wordAt(words, sizes, 1 + sizeNames.indexOf(name)) : 1;
    const stride = (name: string) =>
      strideNames.includes(name) ? wordAt(words, strides, 3 + strideNames.indexOf(name)) : 0;
    const [m, n, p] = [size("m"), size("n"), size("p")];
    const [leftM, leftN] = [stride("left m"), stride("left n")];
    const [rightN, rightP] = [stride("right n"), stride("right p")];
    for (let layer = 0; layer < wordAt(words, sizes); layer++) {
      const left = wordAt(words, arrays, 0) + layer * wordAt(words, strides, 0);
      const right = wordAt(words, arrays, 1) + layer * wordAt(words, strides, 1);
      for (let i = 0; i < m; i++) {
        for (let j = 0; j < p; j++) {
          if (!dotFits(words, left + i * leftM, leftN, right + j * rightP, rightN, n)) return false;
        }
      }
    }
    return true;
  };
}

/** The ufuncs whose results can be larger than what they are given. */
export const UFUNCS: Record<string, Loop> = {
  add: elementwise((a, b) => a + b),
  subtract: elementwise((a, b) => a - b),
  multiply: elementwise((a, b) => a * b),
  power: elementwise((a, b) => (b < 0 ? 0 : a ** b)), // NumPy refuses a negative one itself
  left_shift: elementwise((a, b) => a * 2 ** b),
  lcm: elementwise((a, b) => a && Math.abs((a / gcd(a, b)) * b)),
  square,
  matmul: product(["m", "n", "p"], ["left m", "left n", "right n", "right p"]),
  matvec: product(["m", "n"], ["left m", "left n", "right n"]),
  vecmat: product(["n", "p"], ["left n", "right n", "right p"]),
  vecdot: product(["n"], ["left n", "right n"]),
};

/** Hashes wrap these round on purpose. But NumPy also totals bytes in them, as in a photograph. */
export const UNSIGNED_UFUNCS: Record<string, Loop> = {
  add: elementwise((a, b) => a + b, false),
  multiply: elementwise((a, b) => a * b, false),
};

type Reader = (memory: DataView, address: number) => number;

const unsigned: Reader = (memory, at) => memory.getUint32(at, true);
const signed64: Reader = (memory, at) =>
  memory.getInt32(at + 4, true) * 2 ** 32 + unsigned(memory, at);

/** Dates and durations, which lie one after another when they are cast. */
export function timesFit(words: Int32Array, start: number, count: number): boolean {
  const memory = new DataView(words.buffer);
  for (let i = 0; i < count; i++) {
    if (!isWithin(signed64(memory, (start >>> 0) + 8 * i))) return false;
  }
  return true;
}

function cast(read: Reader): Loop {
  return (words, arrays, sizes, strides) => {
    const memory = new DataView(words.buffer);
    const [start, step] = [wordAt(words, arrays) >>> 0, wordAt(words, strides)];
    for (let i = wordAt(words, sizes) - 1; i >= 0; i--) {
      if (!isWithin(Math.trunc(read(memory, start + i * step)))) return false;
    }
    return true;
  };
}

/** By NumPy's letter for the type that is cast from. */
export const CASTS: Record<string, Loop> = {
  d: cast((memory, at) => memory.getFloat64(at, true)),
  f: cast((memory, at) => memory.getFloat32(at, true)),
  q: cast(signed64),
  Q: cast((memory, at) => unsigned(memory, at + 4) * 2 ** 32 + unsigned(memory, at)),
  I: cast(unsigned),
  L: cast(unsigned),
};
