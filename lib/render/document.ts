import { append, compare } from "../support/collections";
import { DATA } from "../model/resource-types";
import { PROVIDER } from "../service/provider";
import type { Values } from "../model/values";
import { aclsOf } from "./access";
import { Adoptions } from "./adoption";
import { alarmsOf } from "./alarms";
import type { Blueprint } from "./blueprint";
import type { DerivedResource } from "./declarations";
import type { Manifest } from "./manifest";
import { METADATA_NAME } from "../model/metadata";
import { renderMetadata } from "./metadata";
import { renderOutputs } from "./outputs";
import { renderResource } from "./resources";

/** Terraform JSON. What is not set is undefined. */
export interface TerraformDocument {
  readonly terraform?: Values | undefined;
  readonly provider?: Values | undefined;
  readonly variable?: Record<string, Values> | undefined;
  readonly locals?: Values | undefined;
  readonly resource: Record<string, Record<string, Values> | undefined>;
  readonly output?: Record<string, Values> | undefined;
  readonly moved?: readonly Values[] | undefined;
  readonly import?: readonly Values[] | undefined;
}

function sorted(entries: [string, Values][]): Record<string, Values> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries.sort(([a], [b]) => compare(a, b))) : undefined;
}

export function requiredProvider(version: string = PROVIDER.version): Values {
  return { required_providers: { [PROVIDER.name]: { source: PROVIDER.source, version } } };
}

export function derivedResourcesOf(blueprint: Blueprint): DerivedResource[] {
  return blueprint.sections.flatMap((section) => [
    ...section.accounts.flatMap(aclsOf),
    ...alarmsOf(section, blueprint),
  ]);
}

/** Variables are recorded as they are rendered, so this renders each resource that can use one. */
function findVariables(blueprint: Blueprint): void {
  for (const declaration of blueprint.resources) {
    const { settings } = declaration;
    const mayUseVariable = "spec" in settings || "password" in settings || typeof settings.remark === "object";
    if (mayUseVariable) renderResource(declaration);
  }
  for (const section of blueprint.sections) {
    for (const acl of section.accounts.flatMap(aclsOf)) acl.render();
    alarmsOf(section, blueprint)[0]?.render();
  }
}

/** The blocks that belong to the stack as a whole: its metadata, variables, outputs, moves and imports. */
export function renderShared(blueprint: Blueprint): TerraformDocument {
  const { sections } = blueprint;
  const adoptions = new Adoptions(blueprint);
  for (const declaration of blueprint.resources) adoptions.addResource(declaration);
  for (const account of sections.flatMap(({ accounts }) => accounts)) {
    for (const acl of aclsOf(account)) adoptions.addAcl(account, acl);
  }
  findVariables(blueprint);
  const resource = { [DATA]: { [METADATA_NAME]: renderMetadata(blueprint) } };
  const output = sorted(sections.flatMap((section) => renderOutputs(section, blueprint)));
  const variables = [...blueprint.variables].map(([name, isSensitive]): [string, Values] => {
    return [name, { type: "string", sensitive: isSensitive || undefined }];
  });
  return {
    variable: sorted(variables),
    resource,
    output,
    moved: adoptions.moved.length > 0 ? adoptions.moved : undefined,
    import: adoptions.imports.length > 0 ? adoptions.imports : undefined,
  };
}

/** A whole root module, with no CDKTF. It has no protection yet. */
export function renderDocument(blueprint: Blueprint, { provider, backend }: Manifest): TerraformDocument {
  const providerBody = { region: blueprint.text(provider?.region), profile: blueprint.text(provider?.profile) };
  const byType = new Map<string, [string, Values][]>();
  for (const declaration of blueprint.resources) {
    append(byType, declaration.type, [declaration.logicalId, renderResource(declaration)]);
  }
  for (const derived of derivedResourcesOf(blueprint))
    append(byType, derived.type, [derived.logicalId, derived.render()]);
  const shared = renderShared(blueprint);
  return {
    terraform: { ...requiredProvider(provider?.version), backend },
    provider: { [PROVIDER.name]: [providerBody] },
    ...shared,
    resource: {
      ...Object.fromEntries([...byType].map(([type, blocks]) => [type, sorted(blocks)])),
      ...shared.resource,
    },
  };
}
