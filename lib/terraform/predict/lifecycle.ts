import type { ArgumentPath } from "../../model/values";
import { bareItems, constantFlag, lifecycleArgument } from "../config/bodies";
import { asReference } from "../syntax/references";
import type { Body, Expression } from "../syntax/tree";

/** Terraform still takes the quoted form that its version 0.11 had. */
function stepsOf(item: Expression): readonly (string | number)[] | undefined {
  if (item.kind !== "literal") return asReference(item);
  return String(item.value)
    .split(/[.[\]]+/)
    .filter(Boolean);
}

/** The paths in `ignore_changes`. "all" is the empty path. */
export function ignoredPaths(body: Body): ArgumentPath[] {
  return bareItems(lifecycleArgument(body, "ignore_changes")).flatMap((item) => {
    const path = stepsOf(item)
      ?.map(String)
      .filter((step) => step !== "0");
    if (!path) return [];
    return path.join() === "all" ? [[]] : [path];
  });
}

export function preventsDestroy(body: Body): boolean {
  return constantFlag(lifecycleArgument(body, "prevent_destroy")) === true;
}
