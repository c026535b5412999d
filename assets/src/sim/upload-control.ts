// The markup of a control that takes a file.
import { say } from "../strings";
import { type Content, h } from "../view/markup";
import { markedEncoding } from "./byte-order-mark";
import type { Upload } from "./spec";

export interface Uploaded {
  filename: string;
  text: string;
  /** Both are absent for pasted text and for a workbook. */
  bytes?: Uint8Array;
  encoding?: string;
  /** A workbook's sheets as CSV, and the name of the one in use. */
  sheets?: Map<string, string>;
  sheet?: string;
}

const ENCODINGS = [
  ...["utf-8", "utf-16le", "utf-16be", "windows-1252", "windows-1250", "windows-1251"],
  ...["windows-1253", "windows-1254", "windows-1255", "windows-1256", "iso-8859-2", "macintosh"],
  ...["shift_jis", "gb18030", "big5", "euc-kr"],
];

export function drawUpload(
  control: Upload,
  file: Uploaded | undefined,
  disabled: boolean,
): Content {
  const { name } = control;
  const offered = file?.bytes && markedEncoding(file.bytes) ? [] : ENCODINGS;
  const encodings = [...new Set([...offered, file?.encoding ?? "utf-8"])].map((value) =>
    h("option", { value, selected: value === file?.encoding }, value),
  );
  const sheets = [...(file?.sheets?.keys() ?? [])].map((value) =>
    h("option", { value, selected: value === file?.sheet }, value),
  );
  const paste = {
    name,
    rows: 1,
    placeholder: say("upload.paste_here"),
    "aria-label": say("upload.paste_label"),
  };
  return h(
    "div",
    { class: "drop", "data-drop": name },
    h(
      "label",
      { class: "button primary" },
      h("input", { type: "file", name, class: "visually-hidden", disabled }),
      say("upload.choose"),
    ),
    h("span", { class: "invitation" }, say("upload.or_drop")),
    h("textarea", { ...paste, disabled }),
    h("span", { class: "filename" }, file?.filename),
    file?.encoding &&
      h(
        "label",
        {},
        `${say("upload.encoding")} `,
        h("select", { name: `${name}-encoding` }, encodings),
      ),
    file?.sheets &&
      h("label", {}, `${say("upload.sheet")} `, h("select", { name: `${name}-sheet` }, sheets)),
    file &&
      h("button", { type: "button", class: "aside", "data-aside": name }, say("upload.put_aside")),
  );
}
