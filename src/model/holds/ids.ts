import { wording } from "./wording.js";

interface Ids {
  from: string;
  to: string;
}

/** Reasons to hold that lie in the uses of a model id. */
export const ID_HOLDS = {
  "figure-not-published": wording({
    rule: "model",
    why: ({ from, to, figure }: Ids & { figure: string }) =>
      `${to} needs an entry here, but ${figure} matches no published price of ${from}, so the new figure is yours to choose.`,
    step: ({ to }) => `Add an entry for ${to} here`,
    nextRun: "rerun",
  }),
  "figure-follows-id": wording({
    rule: "model",
    why: ({ from, to, figure }: Ids & { figure: string }) =>
      `This entry follows the id and would come to stand for ${to}, but ${figure} matches no published price of ${from}.`,
    step: ({ from, to }) => `Write out the id of this entry as "${from}", and add an entry for ${to}`,
    nextRun: "rerun",
  }),
  "entry-feeds-settings": wording({
    rule: "model",
    why: ({ from, to, key }: Ids & { key: string }) =>
      `${to} needs an entry here, but ${key} decides what is sent, and the value for ${from} may be a 400 on ${to}.`,
    step: ({ to }) => `Add an entry with the settings for ${to} here`,
    nextRun: "rerun",
  }),
  "entry-missing": wording({
    rule: "model",
    why: ({ from, to }: Ids) =>
      `${from} is looked up here, and ${to} has no entry. A copy of the old one may be wrong.`,
    step: ({ from, to }) => `Add an entry for ${to}, or take ${from} out if it does not belong here`,
    nextRun: "rerun",
  }),
  "read-by-old-id": wording({
    rule: "model",
    why: ({ from, to }: Ids) =>
      `This reads what is kept under ${from}. Some requests stay on that id, and others would write under ${to}.`,
    step: () => "Read it by the id's own constant, or under both ids",
    nextRun: "unsafe",
  }),
  "file-named-by-id": wording({
    rule: "model",
    why: ({ to, file }: Ids & { file: string }) =>
      `A file such as ${file} is loaded by the id here, and ${to} has none.`,
    step: ({ from, to, file }) => `Add ${file.replaceAll(from, to)}`,
    nextRun: "rerun",
  }),
  "variable-named-by-id": wording({
    rule: "model",
    why: ({ from, to }: Ids) => `The variable ${from} is named after the id, and ${to} would be read in its place.`,
    step: ({ to }) => `Set ${to} where it is deployed and in .env.example`,
    nextRun: "rerun",
  }),
  "condition-flips": wording({
    rule: "model",
    why: ({ from, to }: Ids) => `This condition on the id comes out differently for ${to} than for ${from}.`,
    step: ({ to }) => `Make this condition name ${to}`,
    nextRun: "rerun",
  }),
  "pattern-misses": wording({
    rule: "model",
    why: ({ from, to }: Ids) => `This pattern matches ${from}, and not ${to}.`,
    step: ({ to }) => `Make it match ${to} too`,
    nextRun: "rerun",
  }),
  "schema-admits-one": wording({
    rule: "model",
    why: ({ from }: Ids) => `This schema admits only ${from}.`,
    step: ({ to }) => `Make it admit ${to}`,
    nextRun: "rerun",
  }),
  "gate-opens": wording({
    rule: "model",
    why: ({ from, to }: Ids) => `This also decides which settings are sent, and those for ${from} are a 400 on ${to}.`,
    step: ({ to }) => `Name ${to} here, with the settings that it accepts`,
    nextRun: "rerun",
    firm: true,
  }),
  "ids-merge": wording({
    rule: "model",
    why: ({ from, to, other }: Ids & { other: string }) =>
      `This code tells ${from} from ${other}, and both would be ${to}.`,
    step: ({ from, to }) => `Replace ${from} with a model other than ${to}, or stop telling the two apart`,
    nextRun: "rerun",
  }),
  "key-not-known": wording({
    rule: "model",
    why: ({ to }: Ids) => `A key is made from the id here, and it is not known which one ${to} gives.`,
    step: ({ to }) => `Check that ${to} finds an entry`,
    nextRun: "unsafe",
  }),
  "id-sent-elsewhere": wording({
    rule: "model",
    why: ({ to, through }: { to: string; through: string }) =>
      `The same id is sent here through ${through}, and that request may not be valid on ${to}.`,
    step: () => "Give this call a model id of its own, and migrate it by hand",
  }),
  "id-remade": wording({
    rule: "model",
    why: ({ from, to, made }: { from: string; to: string; made?: string }) =>
      `This makes the model of a request from ${from}, and ${made === undefined ? "may make no valid id" : `would make "${made}"`} from ${to}.`,
    step: () => "Write this request's model id out in full",
  }),
  "reader-not-ready": wording({
    rule: "model",
    why: ({ to, file }: { to: string; file: string }) =>
      `From here ${to} may reach the request in ${file}, which does not suit it.`,
    step: () => "Migrate that request",
    nextRun: "rerun",
  }),
  "foundry-deployment": wording({
    rule: "model",
    why: ({ to }: { to: string }) => `On Foundry the id names a deployment, and there may be none called ${to}.`,
    step: ({ to }) => `Deploy ${to} under that name`,
    nextRun: "unsafe",
  }),
  "bedrock-profile": wording({
    rule: "model",
    why: ({ model, profile }: { model: string; profile: string | undefined; offered: string }) =>
      `Bedrock ${profile ? `is not known to offer ${model} under \`${profile}.\`` : `serves ${model} only through an inference profile`}, and the prefix decides where data goes.`,
    step: ({ offered }) => `Run again with --bedrock-profile and one of ${offered}`,
    firm: true,
  }),
  "prefix-not-offered": wording({
    rule: "model",
    why: ({ model }: { model: string; offered: string }) =>
      `This id can get a prefix under which Bedrock is not known to offer ${model}, and the prefix decides where data goes.`,
    step: ({ offered }) => `Make the prefix one of ${offered}`,
    nextRun: "rerun",
  }),
  "router-not-known": wording({
    rule: "model",
    why: ({ dotted, dashed }: { dotted: string; dashed: string }) =>
      `OpenRouter and Vercel's gateway spell the new id ${dotted}, others spell it ${dashed}, and it is not known who reads this one.`,
    step: () => "Write the new id here",
    nextRun: "rerun",
  }),
  "tool-version": wording({
    rule: "model",
    why: ({ type, to }: { type: string; to: string }) =>
      `${to} answers the ${type} tool with a 400, and a newer version sends other actions to your code.`,
    step: ({ to }) => `Move the tool and its handler to a computer-use version that ${to} accepts`,
    nextRun: "rerun",
  }),
  "advisor-too-old": wording({
    rule: "model",
    why: ({ advisor, to }: { advisor: string; to: string }) => `${to} answers an advisor on ${advisor} with a 400.`,
    step: () => "Give the advisor an id of its own on Opus 5.5 or Sonnet 5.5",
    nextRun: "rerun",
  }),
};
