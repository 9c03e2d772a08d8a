import { AI_SDK_HOLDS } from "./ai-sdk.js";
import { BODY_HOLDS } from "./body.js";
import { FILE_HOLDS } from "./files.js";
import { ID_HOLDS } from "./ids.js";
import { LANGCHAIN_HOLDS } from "./langchain.js";
import { LEDGER_HOLDS } from "./ledger.js";
import { REPLY_HOLDS } from "./replies.js";
import { SHARING_HOLDS } from "./sharing.js";
import { STORE_HOLDS } from "./stores.js";
import type { Wording } from "./wording.js";

/** The closed list of reasons to hold a request. */
export const HOLDS = {
  ...BODY_HOLDS,
  ...SHARING_HOLDS,
  ...FILE_HOLDS,
  ...ID_HOLDS,
  ...STORE_HOLDS,
  ...LEDGER_HOLDS,
  ...REPLY_HOLDS,
  ...AI_SDK_HOLDS,
  ...LANGCHAIN_HOLDS,
};

export type HoldReason = keyof typeof HOLDS;
export type FactsOf<Reason extends HoldReason> = (typeof HOLDS)[Reason] extends Wording<infer Facts> ? Facts : never;
