// In order: the mark of UTF-32 starts with that of UTF-16.
import { say } from "../strings";

const MARKS: [string, number[]][] = [
  ["utf-32", [0xff, 0xfe, 0, 0]],
  ["utf-32", [0, 0, 0xfe, 0xff]],
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
  ["gb18030", [0x84, 0x31, 0x95, 0x33]],
];

/** The encoding that a file's first bytes declare. No guess or choice overrules it. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  const [encoding] = MARKS.find(([, mark]) => mark.every((byte, i) => bytes[i] === byte)) ?? [];
  if (encoding === "utf-32") throw new Error(say("upload.utf32"));
  return encoding;
}
