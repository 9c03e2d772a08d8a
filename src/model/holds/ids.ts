/** Reasons to hold that lie in the uses of a model id. */
export const ID_HOLDS = {};
