import { HEIGHT } from "./protocol";

/** In a frame, tells the host page how tall the content is. That is all it is ever told. */
export function startHeightReports(): void {
  if (window === window.parent) return;
  const report = () => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    window.parent.postMessage({ type: HEIGHT, height }, "*");
  };
  new ResizeObserver(report).observe(document.documentElement);
  addEventListener("message", ({ source, data }) => {
    if (source === window.parent && data === HEIGHT) report();
  });
}
