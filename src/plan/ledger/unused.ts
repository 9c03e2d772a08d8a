/** A name for a model that nothing uses yet, such as a tier kept beside those in use. */
import { usesOf } from "../../flow/variables.js";
import { ts } from "../../syntax/compiler.js";
import { exportedName } from "../../syntax/modules.js";
import { wrapped } from "../../syntax/nodes.js";
import { isNamed } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";

/** Whether the literal is the value of a constant whose name stands nowhere else in the project. */
export function isUnused(literal: ts.Node): boolean {
  const { parent } = wrapped(literal);
  if (!ts.isVariableDeclaration(parent) || !isNamed(parent) || usesOf(parent).length > 0) return false;
  if (exportedName(parent) === undefined) return true;
  const { project, path } = sourceOf(literal);
  const { workspace } = project;
  const names = (file: string): boolean => file !== path && workspace.raw(file).includes(parent.name.text);
  // A namespace can be indexed with a key that is computed.
  const takesWhole = (file: string): boolean => /import\s+\*|export\s+\*|require\(|import\(/.test(workspace.raw(file));
  return (
    ![...project.search.filesWith(parent.name.text), ...workspace.templates].some(names) &&
    !project.importers.filesImporting(path).some(takesWhole)
  );
}
