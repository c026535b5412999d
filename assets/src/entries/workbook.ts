// Loaded when a reader first brings an Excel workbook.

import readWorkbook from "read-excel-file/universal";
import { say } from "../strings";

declare global {
  interface Window {
    shrinkageSheetsOf: (
      bytes: Uint8Array<ArrayBuffer>,
      megabytes: number,
    ) => Promise<Map<string, string>>;
  }
}

/** A workbook is compressed, and holds about so many times its size in text. */
const PACKING = 2.5;

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00:00)?\.\d+Z$/, "");
  if (typeof cell !== "string") return String(cell ?? "");
  // A row stays one line, so that a message's line is the sheet's row.
  return `"${cell.replace(/\s+/g, " ").replaceAll('"', '""')}"`;
}

/** Each sheet that holds anything, as CSV. */
window.shrinkageSheetsOf = async (bytes, megabytes) => {
  const limit = megabytes / PACKING;
  if (bytes.length > limit * 2 ** 20) throw new Error(say("upload.workbook_limit", { limit }));
  const sheets = await readWorkbook(bytes.buffer).catch(() => {
    throw new Error(say("upload.damaged_workbook"));
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (!filled.length) throw new Error(say("upload.empty_workbook"));
  const lineOf = (row: unknown[]) => row.map(cellText).join(",");
  return new Map(filled.map(({ sheet, data }) => [sheet, data.map(lineOf).join("\n")]));
};
