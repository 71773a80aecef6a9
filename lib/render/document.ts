import { append, compare } from "../support/collections";
import { ACL, ALARM, DATA } from "../model/resource-types";
import { PROVIDER } from "../service/provider";
import type { Values } from "../model/values";
import { aclsOf } from "./access";
import { Adoptions } from "./adoption";
import { renderAlarms } from "./alarms";
import type { Blueprint } from "./blueprint";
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

/** All that follows from a stack's declarations together: everything but their own resource blocks. */
export function renderShared(blueprint: Blueprint): TerraformDocument {
  const { sections } = blueprint;
  const adoptions = new Adoptions(blueprint);
  for (const declaration of blueprint.resources) {
    adoptions.addResource(declaration);
    // Rendering is what finds the variables to declare, and only these props can hold one.
    const { settings } = declaration;
    if ("spec" in settings || "password" in settings || typeof settings.remark === "object")
      renderResource(declaration);
  }
  const acls = sections.flatMap(({ accounts }) =>
    accounts.flatMap((account) =>
      aclsOf(account).map((acl): [string, Values] => {
        adoptions.addAcl(account, acl);
        return [acl.logicalId, acl.body];
      }),
    ),
  );
  const resource = {
    [ACL]: sorted(acls),
    [ALARM]: sorted(sections.flatMap((section) => renderAlarms(section, blueprint))),
    [DATA]: { [METADATA_NAME]: renderMetadata(blueprint) },
  };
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

/** A whole root module, with no CDKTF. */
export function renderDocument(blueprint: Blueprint, { provider, backend }: Manifest): TerraformDocument {
  const providerBody = { region: blueprint.text(provider?.region), profile: blueprint.text(provider?.profile) };
  const byType = new Map<string, [string, Values][]>();
  for (const declaration of blueprint.resources) {
    append(byType, declaration.type, [declaration.logicalId, renderResource(declaration)]);
  }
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
