/** Reasons to hold that lie in what the text search finds and the plan does not account for. */
export const LEDGER_HOLDS = {};
