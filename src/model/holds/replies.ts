/** Reasons to hold that lie in the readers of a reply. */
export const REPLY_HOLDS = {};
