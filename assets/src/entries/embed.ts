// For other people's pages, as embed.js: keeps each iframe[data-shrinkage] as tall as its content.
import { HEIGHT } from "../embed/protocol";

const TALLEST = 20_000;

const frames = () => [...document.querySelectorAll<HTMLIFrameElement>("iframe[data-shrinkage]")];

addEventListener("message", ({ source, data }) => {
  // A sandboxed frame has no origin to check, so the sender must be the frame's own window.
  const frame = frames().find(({ contentWindow }) => source && contentWindow === source);
  if (!frame || data?.type !== HEIGHT || !Number.isFinite(data.height) || data.height <= 0) return;
  const sizedByBorder = getComputedStyle(frame).boxSizing === "border-box";
  const border = sizedByBorder ? frame.offsetHeight - frame.clientHeight : 0;
  frame.style.height = `${Math.min(data.height, TALLEST) + border}px`;
});

// Frames that loaded before this script have already reported, unheard.
for (const frame of frames()) frame.contentWindow?.postMessage(HEIGHT, "*");
