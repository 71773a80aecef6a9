// Runs `check` on a manifest before it is written.
import { judge } from "../check/judge";
import type { Settings } from "../check/settings";
import type { StateInput } from "../inputs/input";
import { yaml } from "../io/lazy-modules";
import { YamlFile } from "../io/yaml";
import { readManifest } from "../inputs/manifest-input";
import type { Finding } from "../model/finding";
import type { Instance, Subject, Topology } from "../model/topology";
import type { Values } from "../model/values";
import { invalidValue } from "../rules/invalid-value";
import { indexBy } from "../support/collections";

const SECTION_BY_KIND = { topic: "topics", group: "consumerGroups", account: "accounts" } as const;

interface ManifestError {
  readonly finding: Finding;
  /** The deployed resource that it is about, if it is about one. */
  readonly deployed: Subject | undefined;
}

export function asYaml(manifest: Values): string {
  return yaml().dump(manifest, { noRefs: true, lineWidth: -1, skipInvalid: true });
}

/** Each resource's place in the manifest, below `instances`, by its address. An ACL goes with its account. */
function placesIn({ instances, topics, groups, accounts, grants }: Topology): Map<string, string[]> {
  return new Map([
    ...instances.map(({ address, name }): [string, string[]] => [address, [name]]),
    ...[...topics, ...groups, ...accounts].map(({ address, instance, kind, name }): [string, string[]] => [
      address,
      [instance.name, SECTION_BY_KIND[kind], name],
    ]),
    ...grants.map(({ address, instance, username }): [string, string[]] => [
      address,
      [instance.name, SECTION_BY_KIND.account, username],
    ]),
  ]);
}

function subjectAt(
  byKey: ReadonlyMap<string, Instance>,
  [key = "", section, ...name]: readonly string[],
): Subject | undefined {
  const instance = byKey.get(key);
  if (section === SECTION_BY_KIND.topic) return instance?.topics.get(name.join("."));
  if (section === SECTION_BY_KIND.group) return instance?.groups.get(name.join("."));
  if (section === SECTION_BY_KIND.account) return instance?.accounts.get(name.join("."));
  return instance;
}

/** The errors that `check` finds in the manifest, on its own or against a state. */
export function errorsIn(
  manifest: Values,
  byKey: ReadonlyMap<string, Instance>,
  settings: Settings,
  state?: StateInput,
): ManifestError[] {
  const after = readManifest(new YamlFile("rocketmq.yaml", asYaml(manifest)));
  const { report, change } = judge([{ after, before: state }], settings);
  const places = placesIn(change.after);
  return report.findings
    .filter(({ severity }) => severity === "error")
    .map((finding) => {
      // What breaks the schema is named by its path, such as `instances.mq.topics.orders`.
      const place = places.get(finding.resource) ?? finding.resource.split(".").slice(1);
      return { finding, deployed: subjectAt(byKey, place) };
    });
}

/** A waiver for each rule and resource among the errors. An invalid value gets none: Terraform would still refuse it. */
export function waiversFor(errors: readonly ManifestError[]): Values[] {
  const findings = indexBy(
    errors.filter(({ finding }) => finding.rule !== invalidValue.id),
    ({ finding }) => `${finding.rule} ${finding.resource}`,
  ).values();
  return [...findings].map(({ finding: { rule, resource } }) => ({
    rule,
    resource,
    reason: "it was deployed this way when it was adopted",
  }));
}
