/** Signs that an id records the past. They keep an id from being reported; they never move one. */

const RECORD_FOLDER =
  /(?:^|\/)(?:docs?|archived?|logs?|(?:\w+[-_])?results?|reports?|baselines?|snapshots?|migrations?|drizzle\/meta|seeds?|stubs?|_*fixtures?_*|_*mocks?_*|samples?|recordings?|cassettes?)\//i;
const RECORD_NAME =
  /(?:^|[/._-])(?:changelog|history|seeds?|fixtures?|mocks?|stubs?|results?|baselines?)(?:[._-][^/]*)?$/i;
/** Applications also give these names to their features. */
const FEATURE = /(?<=^|[/._-])(?:docs?|logs?|results?|reports?|history|samples?)(?=[/._-])/gi;
const TIME_KEY = /(?:[a-z](?:At|Date)|_(?:at|date)|^(?:date|time|timestamp|created|generated))$/;

/** `file` is relative, with forward slashes. */
export function isRecordFile(file: string): boolean {
  return RECORD_FOLDER.test(file) || RECORD_NAME.test(file);
}

/** Whether the name is one that no live code would have, so that even a setting in the file is of the past. */
export function isRecordCode(file: string): boolean {
  return isRecordFile(file.replace(FEATURE, "feature"));
}

export function isSeedFile(file: string): boolean {
  return /(?:^|[/._-])seed(?:s|ers?|_?data)?[/._-]/i.test(file);
}

export function isMigrationFile(file: string): boolean {
  return /(?:^|\/)(?:migrations?\/|drizzle\/[^/]*\.sql$)/i.test(file) && !/\/meta\/|snapshot/.test(file);
}

export function isTimeKey(key: string): boolean {
  return TIME_KEY.test(key);
}
