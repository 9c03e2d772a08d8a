import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { ancestors } from "../../files/paths.js";
import { UsageError, messageOf } from "../../model/errors.js";
import type { Result } from "../../model/result.js";
import type { ReportContext } from "../../reports/context.js";

function checkWritable(file: string): void {
  const path = resolve(file);
  const existing = ancestors(path).find((candidate) => fs.existsSync(candidate)) ?? path;
  const isDirectory = fs.statSync(existing).isDirectory();
  if (isDirectory && existing === path) throw new Error("it is a directory");
  if (!isDirectory && existing !== path) throw new Error(`${existing} is not a directory`);
  fs.accessSync(existing, fs.constants.W_OK);
}

function onReport(file: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new UsageError(`cannot write the report ${JSON.stringify(file)}: ${messageOf(error)}.`);
  }
}

export function writeReport(file: string, text: string): void {
  onReport(file, () => {
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  });
}

/** Checks the files now and returns their writer: once the code is migrated, no second run can make its report. */
export async function prepareReports(
  files: readonly string[],
): Promise<(result: Result, context: ReportContext) => void> {
  if (files.length === 0) return () => {};
  const { formatOfFile, renderReport } = await import("../../reports/index.js");
  const reports = files.map((file) => {
    const format = formatOfFile(file);
    if (!format) throw new UsageError(`the report ${JSON.stringify(file)} must end in .json, .md, .sarif or .html.`);
    onReport(file, () => checkWritable(file));
    return { file, format };
  });
  return (result, context) => {
    for (const { file, format } of reports) writeReport(file, renderReport(format, result, context));
  };
}
