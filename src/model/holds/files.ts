/** Reasons to hold that lie in files that were not read or may not be written. */
export const FILE_HOLDS = {};
