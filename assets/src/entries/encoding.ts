// Loaded when a reader first brings a file.
import { chardet } from "jschardet";

declare global {
  interface Window {
    shrinkageEncodingOf: (bytes: Uint8Array) => string;
  }
}

// A table has few letters to go by, so the guess is kept to what spreadsheets commonly write.
const WINDOWS = [1250, 1251, 1252, 1253, 1254, 1255, 1256].map((page) => `cp${page}`);
const includeEncodings = ["utf-8", "utf-16-le", "utf-16-be", ...WINDOWS];

window.shrinkageEncodingOf = (bytes) => {
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length });
  return encoding?.replace("utf-16-", "utf-16") ?? "utf-8";
};
