// Loaded when a reader first brings a file.
import { analyse } from "chardet";

declare global {
  interface Window {
    shrinkageEncodingOf: (bytes: Uint8Array) => string;
  }
}

const LEAD = 200;
const SAMPLE = 8192;
const REPEATS = 4;
/** What chardet gives an East Asian encoding that it merely cannot rule out. */
const NO_EVIDENCE = 10;

// chardet takes seconds over a large file, whose digits drown out its few letters, and it trusts
// UTF-8 only after four accents. So it is shown the stretch with the first accent, repeated.
window.shrinkageEncodingOf = (bytes) => {
  const accent = bytes.findIndex((byte) => byte > 127);
  if (accent < 0) return "utf-8";
  const stretch = bytes.subarray(Math.max(0, accent - LEAD), accent + SAMPLE);
  // A character cut in half would count against its own encoding.
  const end = stretch.length < SAMPLE ? SAMPLE : stretch.findLastIndex((byte) => byte < 128) + 1;
  const repeats: number[][] = Array(REPEATS).fill([...stretch.subarray(0, end)]);
  const [best] = analyse(Uint8Array.from(repeats.flat()));
  return best && best.confidence > NO_EVIDENCE ? best.name : "windows-1252";
};
