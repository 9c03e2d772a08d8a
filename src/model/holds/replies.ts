import { wording } from "./wording.js";

/** `added` is the block that the reply can newly hold: "a thinking block", or "text before the call". */
interface Added {
  added: string;
}

const BY_TYPE = "Select the blocks by their `type`";

/** Reasons to hold that lie in the readers of a reply. */
export const REPLY_HOLDS = {
  "read-by-position": wording({
    rule: "content-index",
    why: () => "Another block can come first in this reply, and it is not evident which one this read is after.",
    step: () => "Select the block by its `type`",
    nextRun: "rerun",
  }),
  "blocks-counted": wording({
    rule: "content-index",
    why: ({ added }: Added) => `This depends on how many blocks the reply has, and it can now also have ${added}.`,
    step: () => "Count only the blocks of the `type` that the code uses",
    nextRun: "rerun",
  }),
  "block-assumed": wording({
    rule: "content-index",
    why: ({ added, key }: Added & { key: string }) =>
      `This reads \`${key}\` of every block, and the reply can now hold ${added}, which has none.`,
    step: () => BY_TYPE,
    nextRun: "rerun",
  }),
  "block-unexpected": wording({
    rule: "content-index",
    why: ({ added }: Added) => `The reply can now hold ${added}, which would end up here and change the result.`,
    step: () => "Skip the blocks whose `type` the code has no use for",
    nextRun: "rerun",
  }),
  "text-only-schema": wording({
    rule: "content-index",
    why: () => "This schema takes every block to be text, and the reply can now hold a thinking block.",
    step: () => 'Let the schema pass blocks of type `"thinking"`',
    nextRun: "rerun",
  }),
  "delta-assumed": wording({
    rule: "content-index",
    why: ({ added, key }: Added & { key: string }) =>
      `This takes every block of the stream to bring \`${key}\`, and the stream can now carry ${added}.`,
    step: () => "Test the `type` of the delta or block first",
    nextRun: "rerun",
  }),
  "stream-position": wording({
    rule: "content-index",
    why: ({ added }: Added) => `This goes by the first block of the stream, which can now be ${added}.`,
    step: () => "Go by the block's `type`, not by its place in the stream",
    nextRun: "rerun",
  }),
  "prose-taken-for-answer": wording({
    rule: "forced-tool-choice",
    why: () =>
      "A forced reply held no text. With `auto`, text can come before the call, and this would use it instead.",
    step: () => "Look for the tool call before the text",
    nextRun: "rerun",
  }),
  "thinking-assumed": wording({
    rule: "thinking",
    why: ({ target }: { target: string }) =>
      `This takes the reply to hold a thinking block, but ${target} decides for itself whether to think.`,
    step: () => "Allow for a reply without a thinking block",
    nextRun: "rerun",
  }),
  "thinking-shown": wording({
    rule: "thinking",
    why: ({ target }: { target: string }) =>
      `This uses the text of thinking blocks, which ${target} leaves empty unless the request asks for a summary.`,
    step: () => 'Send `thinking: { type: "adaptive", display: "summarized" }`',
    nextRun: "rerun",
  }),
  "signature-dropped": wording({
    rule: "thinking",
    why: () => "A thinking block would be put together here and sent back without its signature, which is a 400.",
    step: () => "Keep each thinking block's `signature`, or leave thinking blocks out of the turn that is sent back",
    nextRun: "rerun",
  }),
  "history-edited": wording({
    rule: "thinking",
    why: () =>
      "This changes the earlier turns of a history that keeps whole replies. These can now hold thinking blocks, and one that is sent back after changed turns can be a 400.",
    step: () => "Only append to the history. If it must change, take the thinking out of all finished turns as it does",
    nextRun: "unsafe",
  }),
  "prefix-varies": wording({
    rule: "thinking",
    why: ({ field, target }: { field: string; target: string }) =>
      `\`${field}\` differs between the turns of this conversation. ${target} will think, and can reject thinking that is sent back under another \`${field}\`.`,
    step: ({ field }) => `Send the same \`${field}\` on every turn`,
    nextRun: "rerun",
  }),
  "prefix-may-vary": wording({
    rule: "thinking",
    why: ({ field, target, source }: { field: string; target: string; source: string }) =>
      `\`${field}\` depends on ${source}, which can change while a conversation lasts. Its turns can now hold thinking, which ${target} can reject under another \`${field}\`.`,
    step: ({ field }) => `Work \`${field}\` out once for each conversation, and put what changes in the user's turn`,
    nextRun: "unsafe",
  }),
  "reply-lost": wording({
    rule: "content-index",
    why: ({ added, cause }: Added & { cause: string }) =>
      `The reply can now hold ${added}, and its readers cannot be followed from here: ${cause}.`,
    step: () => "Check that they select blocks by `type`",
    nextRun: "unsafe",
  }),
  "stray-reader": wording({
    rule: "content-index",
    why: ({ added, file }: Added & { file: string }) =>
      `This expects one kind of block, and may be reading the reply that ${file} passes on, which can now hold ${added}.`,
    step: () => BY_TYPE,
    nextRun: "rerun",
  }),
  "one-call-answered": wording({
    rule: "forced-tool-choice",
    why: () =>
      "Forcing gave one call, and the code sends a result back for only one. With `auto` a turn can make several, and Converse has no setting against that.",
    step: () => "Send a result for every `toolUse` block",
    nextRun: "rerun",
  }),
  "no-place-for-guard": wording({
    rule: "forced-tool-choice",
    why: ({ cause, tool }: { cause: string; tool: string }) =>
      `${cause}, so no check can be added that ${tool} was called, and with \`auto\` a skipped call would pass in silence.`,
    step: () => "Fail where the reply holds no `tool_use` block",
    nextRun: "unsafe",
  }),
};
