// Markup as data, so that one renderer serves the build (as text) and the page (as nodes).

export type Attributes = Record<string, string | number | boolean | null | undefined>;

export interface Tag {
  name: string;
  attributes: Attributes;
  children: Markup[];
  /** Typeset math, in place of children. Every other string stays text. */
  html?: string;
}

export type Markup = Tag | string;
export type Content = Markup | false | null | undefined | Content[];

export function h(name: string, attributes: Attributes = {}, ...content: Content[]): Tag {
  return { name, attributes, children: flatten(content) };
}

export function flatten(content: Content, into: Markup[] = []): Markup[] {
  if (Array.isArray(content)) for (const item of content) flatten(item, into);
  else if (content) into.push(content);
  return into;
}

/** An attribute's text, or null where it is left out. */
export function attributeText(value: Attributes[string]): string | null {
  if (value === false || value === null || value === undefined) return null;
  return value === true ? "" : String(value);
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function toHtml(content: Content): string {
  return flatten(content).map(markupHtml).join("");
}

function markupHtml(markup: Markup): string {
  if (typeof markup === "string") return escapeHtml(markup);
  let opening = markup.name;
  for (const [name, value] of Object.entries(markup.attributes)) {
    const text = attributeText(value);
    if (text !== null) opening += ` ${name}="${escapeHtml(text)}"`;
  }
  if (markup.name === "input") return `<${opening}>`;
  return `<${opening}>${markup.html ?? toHtml(markup.children)}</${markup.name}>`;
}
