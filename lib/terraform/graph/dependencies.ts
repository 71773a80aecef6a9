import { blockOf } from "../../model/address";
import { lazy } from "../../support/collections";
import { isRecord, listOf, stringsOf, type Values } from "../../model/values";
import { DependencyGraph } from "../../support/dependency-graph";
import { isTrue, lifecycleOf, type Block, type Configuration } from "../config/blocks";

const REFERENCE = /(?<![\w.-])(?:data\.)?[A-Za-z_][\w-]*\.[A-Za-z_][\w-]*(?:\[(?:\d+|"(?:[^"\\$]|\\.)*")\])?/g;

function addReferences(json: unknown, found: string[]): string[] {
  if (typeof json === "string") {
    const start = json.indexOf("{");
    if (start > 0) for (const reference of json.slice(start).match(REFERENCE) ?? []) found.push(reference);
  } else if (Array.isArray(json)) {
    for (const item of json) addReferences(item, found);
  } else if (isRecord(json)) {
    for (const key in json) if (key !== "//") addReferences(json[key], addReferences(key, found));
  }
  return found;
}

/** What a value refers to, such as `var.name` or `type.name["key"]`. */
export function referencesIn(json: unknown): string[] {
  return addReferences(json, []);
}

function referencesOfBody(body: Values): string[] {
  const bare = [...listOf(body.depends_on), ...listOf(lifecycleOf(body).replace_triggered_by)];
  return addReferences(body, referencesIn(stringsOf(bare).map((address) => `\${${address}}`)));
}

/** The order that Terraform gives the blocks of one root module. */
export class Dependencies {
  private readonly graph = new DependencyGraph((node) => this.referencesOf(blockOf(node)));

  /** `create_before_destroy` spreads to everything that a flagged block depends on. */
  private readonly flagged = lazy(() => {
    const isFlagged = ({ body }: Block): boolean => isTrue(lifecycleOf(body).create_before_destroy);
    const nodes = this.graph.closure(
      [...this.configuration.blocks.values()].filter(isFlagged).map(({ address }) => address),
    );
    return { nodes, blocks: new Set([...nodes].map(blockOf)) };
  });

  constructor(private readonly configuration: Configuration) {}

  /** Whether the instance is applied after the other. A reference with a constant key orders only that key. */
  orders(from: string, to: string): boolean {
    const block = blockOf(to);
    return this.graph.reaches(this.graph.edgesOf(blockOf(from)), (node) => node === to || node === block);
  }

  of(address: string): { nodes: readonly string[]; graph: DependencyGraph } {
    return { nodes: this.graph.edgesOf(blockOf(address)), graph: this.graph };
  }

  /** Whether a state would record the dependency, which it does without keys. */
  records(from: string, block: string): boolean {
    return this.graph.reaches(this.graph.edgesOf(blockOf(from)), (node) => blockOf(node) === block);
  }

  /** Whether a replacement is planned create-first, which is decided for the whole block. */
  createsFirst(address: string): boolean {
    return this.flagged().blocks.has(blockOf(address));
  }

  /** Whether a state would record the flag, which a reference with a constant key gives to that key alone. */
  recordsFlag(address: string): boolean {
    return this.flagged().nodes.has(address) || this.flagged().nodes.has(blockOf(address));
  }

  private referencesOf(node: string): string[] {
    const { blocks, locals, module } = this.configuration;
    if (node.startsWith("local.")) return referencesIn(locals.get(node.slice("local.".length)));
    const body = node.startsWith("module.") ? module.get(node.slice("module.".length)) : blocks.get(node)?.body;
    return body ? referencesOfBody(body) : [];
  }
}
