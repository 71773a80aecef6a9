import type { Finding, Locator } from "../model/finding";
import { InputError } from "../support/input-error";
import { isRecord } from "../model/values";
import { nearest } from "../support/words";
import type { Blueprint } from "../render/blueprint";
import type { Mistake } from "../io/mistake";
import { declareManifest, type DeclaredManifest, type ManifestOptions } from "./declare";
import type { Manifest } from "../render/manifest";
import { validators } from "../io/lazy-modules";
import { conform } from "../io/schema";
import type { YamlFile } from "../io/yaml";

const FORMAT = 1;

/** The props whose names are not the provider's in camel case. */
const PROP_BY_ARGUMENT = new Map([
  ["dead_letter_target_topic", "deadLetter"],
  ["msg_process_spec", "spec"],
  ["flow_out_type", "internet"],
  ["flow_out_bandwidth", "internet"],
  ["vswitches", "vswitchIds"],
  ["security_group_ids", "securityGroupId"],
]);

/** A mistyped key counts only if it holds instances. Otherwise an output called `instance_id` would pass for one. */
export function isManifest(data: unknown): boolean {
  const keys = ["instances", "existingInstances"];
  const holdsInstances = (value: unknown): boolean => isRecord(value) && Object.values(value).every(isRecord);
  const isInstances = ([key, value]: [string, unknown]): boolean =>
    keys.includes(key) || (holdsInstances(value) && nearest(key, keys) !== undefined);
  return isRecord(data) && Object.entries(data).some(isInstances);
}

/** A manifest that has been read. Each wrong value is recorded as a mistake and replaced, so that the rest can be checked. */
export class ManifestFile {
  readonly manifest: Manifest;
  private readonly mistakes: readonly Mistake[];

  constructor(private readonly source: YamlFile) {
    const { data, file } = source;
    if (!isRecord(data) || !isManifest(data))
      throw new InputError(file, "it is not a manifest: it has no instances or existingInstances");
    if (typeof data.format === "number" && data.format > FORMAT) {
      throw new InputError(file, `its format is ${data.format}, which needs a later release of rocketmq-iac`);
    }
    this.mistakes = conform(source, validators.manifest());
    this.manifest = data;
  }

  get hasMistakes(): boolean {
    return this.mistakes.length > 0;
  }

  declareIn(blueprint: Blueprint, options?: ManifestOptions): Declared {
    const declared = declareManifest(blueprint, this.manifest, options);
    const findings = [...this.mistakes, ...declared.mistakes].map(({ path: at, message, help }): Finding => {
      const resource = at.slice(0, at[0] === "instances" || at[0] === "existingInstances" ? 4 : 2).join(".");
      const position = this.source.locate(at);
      return { rule: "invalid-value", severity: "error", resource, stack: blueprint.name, message, help, ...position };
    });
    const locate: Locator = (address, at) => {
      const place = declared.places.get(address);
      const prop = at && (PROP_BY_ARGUMENT.get(at) ?? at.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()));
      return place && this.source.locate(prop ? [...place, prop] : place);
    };
    return {
      instances: declared.instances,
      resources: declared.resources,
      addresses: [...declared.places.keys()],
      findings,
      locate,
    };
  }
}

interface Declared extends Pick<DeclaredManifest, "instances" | "resources"> {
  /** Every address that `locate` knows. */
  readonly addresses: readonly string[];
  readonly findings: readonly Finding[];
  readonly locate: Locator;
}
