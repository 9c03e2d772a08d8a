import type { Rule } from "./rule.js";

export const modelRule: Rule = {
  name: "model",
  docs: {
    summary: "Moves the model id where it is written.",
    why: "A request on a retired model fails. Newer models accept other settings, so the id has to move together with the rest of the request.",
    does: "Moves Sonnet, Opus and retired Haiku ids to their own family at 5.5, or to `--to`, in the spelling of the platform or router. Haiku 4.5 moves only under `--from` or `--to`. Tables, allow-lists and pickers gain an entry for the new id, and a condition on the id keeps its outcome.",
    todo: "Where the id comes from the environment or a database, change it there. Check the prices that were written against your contract.",
    edits: true,
    before: `model: "claude-sonnet-4-6",`,
    after: `model: "claude-sonnet-5-5",`,
  },
};
