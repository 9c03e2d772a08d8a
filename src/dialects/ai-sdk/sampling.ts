import { scalarOf, type Value } from "../../flow/values.js";
import type { Change, Key } from "../change.js";
import { laterValues, MORE_VARIED } from "../common/sampling.js";
import { SAMPLING_FIELDS } from "../dialect.js";
import { isOnNewClaude } from "./gate.js";
import { defaultsOf } from "./middleware.js";
import { isInherited, reachingGoal, settingKey, valuesAt, writtenAt, type Scene } from "./site.js";

export function samplingChanges(scene: Scene): Change[] {
  const { intent, can, spelling } = scene;
  // A provider that drops them only warns, so they go with the id or not at all.
  if (intent.goal.sampling || (can.recognises && intent.newId === undefined)) return [];
  const pinsTemperature = spelling.hidesTemperature && !can.recognises;
  const own = SAMPLING_FIELDS.filter((name) => name !== "temperature" || !pinsTemperature).map((name) =>
    settingKey(scene, name),
  );
  const elsewhere = [defaultsOf(scene.route), scene.site.overrides(scene.call.body)].flatMap((of) =>
    SAMPLING_FIELDS.map((name): Key => ({ of, path: [name] })),
  );
  // Options that cannot be seen stand in the way of a move alone.
  const counts = ({ slots }: Value): boolean => slots.length > 0 || intent.newId !== undefined;
  const changes = [
    ...(pinsTemperature ? defaultTemperature(scene) : []),
    ...own.flatMap((key) => {
      const later = laterValues(scene.call, key).filter(isOnNewClaude);
      return removal(scene, key, [...reachingGoal(scene, key), ...later].filter(counts), later);
    }),
    ...elsewhere.flatMap((key) => removal(scene, key, writtenAt(key))),
  ];
  return changes.length > 0 ? [...changes, { kind: "effect", message: MORE_VARIED }] : [];
}

function removal({ call, intent, can }: Scene, key: Key, [first]: Value[], later?: Value[]): Change[] {
  if (!first) return [];
  // With no id to move there is nothing to hold.
  const isUnsure = intent.runtime && intent.newId === undefined && call.model?.sampling !== false;
  const name = key.path.at(-1) ?? "";
  const rejects = `${intent.goal.id} rejects`;
  const hint: Change = {
    kind: "note",
    note: {
      rule: "sampling",
      status: "hint",
      at: first.slots[0]?.node ?? first.node,
      message: `The model is chosen at run time, and ${rejects} \`${name}\`. Leave it out where Claude 5 or later is chosen.`,
    },
  };
  const fallback = isUnsure ? [hint] : undefined;
  return [
    {
      kind: "remove",
      key,
      later,
      rule: "sampling",
      message: `Removed \`${name}\`, which ${rejects}.`,
      otherwise: can.recognises ? [] : fallback,
    },
  ];
}

function defaultTemperature(scene: Scene): Change[] {
  const key = settingKey(scene, "temperature");
  if (isInherited(scene, key) || scalarOf(valuesAt(key)) === 1) return [];
  const message = `Set \`temperature\` to 1, the only value that ${scene.intent.goal.id} takes: left out, this version sends 0.`;
  return [{ kind: "set", key, value: 1, rule: "sampling", message }];
}
