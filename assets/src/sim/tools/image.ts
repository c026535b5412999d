// The view on show as a picture that needs no stylesheet or font of ours.
import { type Content, h, type Tag, toHtml } from "../../view/markup";
import { tenth } from "../../view/scale";

const MARGIN = 16;
const PNG_SCALE = 2;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray"].concat([
  ...["stroke-opacity", "stroke-linejoin", "stroke-linecap", "fill-rule", "paint-order"],
]);
const TYPE = ["font-family", "font-size", "font-weight", "font-style"];

export interface Picture {
  text: string;
  width: number;
  height: number;
}

export function svgOf(view: HTMLElement): Picture {
  const box = view.getBoundingClientRect();
  const size = {
    width: Math.ceil(box.width) + 2 * MARGIN,
    height: Math.ceil(box.height) + 2 * MARGIN,
  };
  const corner = { x: tenth(box.left - MARGIN), y: tenth(box.top - MARGIN) };
  const viewBox = `${corner.x} ${corner.y} ${size.width} ${size.height}`;
  const paper = h("rect", {
    ...corner,
    ...size,
    fill: getComputedStyle(document.body).backgroundColor,
  });
  const svg = h(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox },
    paper,
    traced(view),
  );
  return { text: toHtml(svg), ...size };
}

export async function pngOf({ text, width, height }: Picture): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function styles(element: Element, names: string[]): Record<string, string> {
  const style = getComputedStyle(element);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

/** HTML is redrawn word by word and rule by rule, where the browser has laid it out. */
function traced(node: Node): Content {
  if (node instanceof Text) return words(node);
  if (!(node instanceof Element) || node.matches(".katex-mathml, button")) return null;
  const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
  if (node instanceof SVGSVGElement) {
    const copy = copied(node);
    return { ...copy, attributes: { ...copy.attributes, x: left, y: top, width, height } };
  }
  const { borderBottomWidth, borderBottomColor, backgroundColor } = getComputedStyle(node);
  const rule = { d: `M${left},${bottom}H${right}`, stroke: borderBottomColor };
  return [
    node.matches("td[style]") &&
      h("rect", { x: left, y: top, width, height, fill: backgroundColor }),
    borderBottomWidth !== "0px" && h("path", rule),
    [...node.childNodes].map(traced),
  ];
}

function words(node: Text): Content {
  const parent = node.parentElement as Element;
  const look = { ...styles(parent, TYPE), fill: getComputedStyle(parent).color };
  const range = document.createRange();
  const drawn = [...node.data.matchAll(/[^\s\u200b]+/g)].map(({ 0: word, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { left, top, width, height } = range.getBoundingClientRect();
    return h("text", { x: tenth(left), y: tenth(top + height * 0.75), ...fitted(width) }, word);
  });
  return drawn.length > 0 && h("g", look, drawn);
}

/** Holds text to its width here, whatever font the viewer has. */
function fitted(width: number) {
  return { textLength: tenth(width), lengthAdjust: "spacingAndGlyphs" };
}

function copied(element: Element): Tag {
  const own = [...element.attributes].filter(
    ({ name }) => !/^(class|style|data-|xmlns)/.test(name),
  );
  const isText = element instanceof SVGTextElement;
  const attributes = {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...(element.matches("g, svg, title") ? {} : styles(element, PAINT)),
    ...(isText ? { ...styles(element, TYPE), ...fitted(element.getComputedTextLength()) } : {}),
  };
  const children = [...element.childNodes].map((child) =>
    child instanceof Element ? !child.matches(".reach") && copied(child) : child.textContent,
  );
  return h(element.localName, attributes, children);
}
