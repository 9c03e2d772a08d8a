export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** Stands in plain data for a value that is not known before run time. */
export const HIDDEN = Symbol("hidden");
