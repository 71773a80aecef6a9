import { parseTemplate } from "../../syntax/parse";
import { TerraformSyntaxError } from "../../syntax/syntax-error";
import type { Expression } from "../../syntax/tree";
import { attempt, cannotTell, EvaluationError, fail } from "../errors";
import { takenFrom, withMarks } from "../marks";
import { STRING } from "../types";
import type { Mapping, Value } from "../value";
import { required } from "../operators";
import { CALLS_A_LIBRARY, fixed, mapping, text, type CallContext, type Functions } from "./define";
import { utf8Text } from "./encoding";
import { readFile } from "./files";

export function templateFunctions(): Functions {
  return {
    templatefile: fixed([text, mapping], renderFile, CALLS_A_LIBRARY),
    templatestring: fixed(
      [text, mapping],
      (source, variables, context) => required(render(source, variables, context), STRING),
      CALLS_A_LIBRARY,
    ),
  };
}

function renderFile(path: string, variables: Mapping, context: CallContext): Value {
  return render(utf8Text(readFile(path, context)), variables, context);
}

function render(source: string, variables: Mapping, { scope, evaluation }: CallContext): Value {
  // The engines differ on whether one template may render another.
  if (scope.isTemplate) cannotTell();
  const lookUp = (name: string): Value | undefined => {
    const value = variables.entries.get(name);
    return value && takenFrom(variables, value);
  };
  const inner = { lookUp, files: scope.files, depth: scope.depth, isTemplate: true };
  const result = attempt(() => evaluation.value(templateOf(source), inner));
  // A place in the template is no place in a Terraform file, so an error and the result point at the call.
  if (result instanceof EvaluationError) fail(result.message);
  return withMarks(result, { ...result.marks, written: undefined });
}

function templateOf(source: string): Expression {
  try {
    return parseTemplate("template", source);
  } catch (error) {
    if (error instanceof TerraformSyntaxError) fail(`the template is not valid: ${error.reason}`);
    throw error;
  }
}
