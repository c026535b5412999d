// Loaded when a reader first brings an Excel workbook.
import readWorkbook from "read-excel-file/universal";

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
  if (bytes.length > limit * 2 ** 20) throw new Error(`The limit for a workbook is ${limit} MB.`);
  const sheets = await readWorkbook(bytes.buffer).catch(() => {
    throw new Error("It is a zip archive or a damaged workbook. Save the table as .xlsx or CSV.");
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (!filled.length) throw new Error("Every sheet of it is empty.");
  const lineOf = (row: unknown[]) => row.map(cellText).join(",");
  return new Map(filled.map(({ sheet, data }) => [sheet, data.map(lineOf).join("\n")]));
};
