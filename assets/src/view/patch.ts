// Touches only what differs from the last drawing, so focus and a drag in progress survive.
import { attributeText, type Content, flatten, type Markup, type Tag } from "./markup";

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap<Element, Markup[]>();

export function patch(parent: Element, content: Content): void {
  const children = flatten(content);
  if (!drawn.has(parent)) parent.replaceChildren();
  patchChildren(parent, drawn.get(parent) ?? [], children);
  drawn.set(parent, children);
}

function patchChildren(parent: Element, before: Markup[], after: Markup[]): void {
  after.forEach((next, index) => {
    const last = before[index];
    const node = parent.childNodes[index];
    if (last === next) return;
    if (!node || last === undefined) parent.append(create(parent, next));
    else if (typeof last === "string" && typeof next === "string") node.nodeValue = next;
    else if (typeof last === "string" || typeof next === "string" || !alike(last, next)) {
      node.replaceWith(create(parent, next));
    } else update(node as Element, last, next);
  });
  while (parent.childNodes.length > after.length) parent.lastChild?.remove();
}

function alike(last: Tag, next: Tag): boolean {
  return last.name === next.name && (last.html === undefined) === (next.html === undefined);
}

function create(parent: Element, markup: Markup): Node {
  if (typeof markup === "string") return document.createTextNode(markup);
  const element =
    markup.name === "svg" || parent.namespaceURI === SVG
      ? document.createElementNS(SVG, markup.name)
      : document.createElement(markup.name);
  update(element, { name: markup.name, attributes: {}, children: [] }, markup);
  return element;
}

function update(element: Element, last: Tag, next: Tag): void {
  for (const name in { ...last.attributes, ...next.attributes }) {
    if (last.attributes[name] === next.attributes[name]) continue;
    const text = attributeText(next.attributes[name]);
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
  if (next.html === undefined) patchChildren(element, last.children, next.children);
  else if (next.html !== last.html) element.innerHTML = next.html;
  syncInput(element, last, next);
}

/** Once a reader has touched an input, its attributes no longer set what it shows. */
function syncInput(element: Element, last: Tag, { attributes }: Tag): void {
  if (element instanceof HTMLOptionElement) element.selected = attributes.selected === true;
  if (!(element instanceof HTMLInputElement) || element.type === "file") return;
  element.checked = attributes.checked === true;
  const beingTyped = element.type === "text" && element === document.activeElement;
  if (beingTyped && last.attributes.value === attributes.value) return;
  const value = String(attributes.value ?? "");
  if (element.value !== value) element.value = value;
}
