// Loaded when a reader first brings a file.
import { detect } from "chardet";

declare global {
  interface Window {
    shrinkageEncodingOf: (bytes: Uint8Array) => string | null;
  }
}

const LEAD = 200;
const SAMPLE = 8192;
const REPEATS = 4;

// chardet takes seconds over a large file, whose digits drown out its few letters, and it trusts
// UTF-8 only after four accents. So it is shown the stretch with the first accent, repeated.
window.shrinkageEncodingOf = (bytes) => {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - LEAD);
  const stretch = bytes.subarray(start, start + SAMPLE);
  const end = stretch.length < SAMPLE ? SAMPLE : stretch.findLastIndex((byte) => byte < 128) + 1;
  return detect(
    Uint8Array.from(
      Array(REPEATS)
        .fill([...stretch.subarray(0, end)])
        .flat(),
    ),
  );
};
