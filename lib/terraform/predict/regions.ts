import { PROVIDER } from "../../service/provider";
import type { Configuration } from "../config/configuration";
import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import type { ModelValues } from "./model-values";

/** The `region` of each `alicloud` provider block of the root module, aliases included. */
export function regionsOf({ parts }: Configuration, root: Scope, model: ModelValues): unknown[] {
  const providers = parts.files.flatMap(({ body }) => body.blocks("provider", 1));
  return providers
    .filter(({ labels }) => labels[0] === PROVIDER.name)
    .map(({ body }) => {
      const region = body.attribute("region");
      return region && model.toModel(evaluateOrUnknown(region.expression, root));
    });
}
