import { validators } from "../../io/lazy-modules";
import { conform } from "../../io/schema";
import { YamlFile } from "../../io/yaml";
import { GROUP, INSTANCE, TOPIC } from "../../model/resource-types";
import { isRecord, own, recordOf, recordsOf, type Values } from "../../model/values";
import { InputError } from "../../support/input-error";
import { errorAt } from "../syntax/syntax-error";
import type { Range } from "../syntax/tree";

/** What one `# rocketmq-iac:` comment says about its block. */
export interface BlockComment {
  /** With the keys that `.rocketmq-iac.yaml` has for such a resource. */
  readonly facts: Values;
  readonly waivers: readonly Values[];
}

const EXAMPLE = "# rocketmq-iac: { topics: [orders] }";

/** Where the configuration file has the facts of each type. A comment is validated as if it stood there. */
const PLACES = new Map([
  [INSTANCE, ["instances", "this"]],
  [TOPIC, ["instances", "this", "topics", "this"]],
  [GROUP, ["instances", "this", "consumerGroups", "this"]],
]);

function invalid(range: Range, faults: readonly string[]): InputError {
  return errorAt({ range }, "", `the rocketmq-iac comment is not valid: ${faults.join("\n  ")}`);
}

function parse(range: Range, content: string, place: readonly string[]): YamlFile {
  const mapping = content.trim().startsWith("{") ? content : `{ ${content}\n }`;
  try {
    return new YamlFile(
      "",
      place.reduceRight((inner, key) => `{ ${key}: ${inner}\n }`, mapping),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw invalid(range, [`it must be a YAML mapping, with quotes around any "\${…}", such as: ${EXAMPLE}`]);
  }
}

export function readComment(range: Range, content: string, type: string): BlockComment {
  const place = PLACES.get(type) ?? ["instances", "this"];
  const source = parse(range, content, place);
  const config = recordOf(source.data);
  const facts = recordOf(place.reduce<unknown>((inside, key) => own(inside, key), config));
  if (facts.waivers !== undefined) {
    const withResource = (waiver: unknown): unknown => (isRecord(waiver) ? { resource: type, ...waiver } : waiver);
    config.waivers = [facts.waivers].flat().map(withResource);
    delete facts.waivers;
  }
  const [key] = Object.keys(facts);
  if (key !== undefined && !PLACES.has(type))
    throw invalid(range, [`this block takes only "waivers", and not ${JSON.stringify(key)}`]);
  const mistakes = conform(source, validators.config());
  if (mistakes.length > 0)
    throw invalid(
      range,
      mistakes.map(({ message, help }) => `${message}; ${help}`),
    );
  return { facts, waivers: recordsOf(config.waivers) };
}
