// Loaded when a reader first brings a file.
import { detect } from "chardet";

declare global {
  interface Window {
    shrinkageEncodingOf: (bytes: Uint8Array) => string | null;
  }
}

window.shrinkageEncodingOf = detect;
