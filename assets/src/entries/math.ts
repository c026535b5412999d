// KaTeX, which reaches the browser only for an equation that the build has not typeset.
import { typeset } from "../math";

declare global {
  interface Window {
    shrinkageTypeset: typeof typeset;
  }
}

window.shrinkageTypeset = typeset;
