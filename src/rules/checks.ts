import { droppedToolError } from "./dropped-tool-error.js";
import { fallbackModel } from "./fallback-model.js";
import { framework } from "./framework.js";
import { splitToolResults } from "./split-tool-results.js";
import { stringifiedInput } from "./stringified-input.js";
import type { Check } from "../requests/survey.js";
import { tooManyTools } from "./too-many-tools.js";
import { toolDescription } from "./tool-description.js";
import { toolSchema } from "./tool-schema.js";
import { toolsNotArray } from "./tools-not-array.js";

export const CHECKS: readonly Check[] = [
  stringifiedInput,
  framework,
  toolsNotArray,
  toolSchema,
  toolDescription,
  tooManyTools,
  splitToolResults,
  droppedToolError,
  fallbackModel,
];
