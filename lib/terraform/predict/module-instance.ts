import { cached } from "../../support/collections";
import { constantFlag } from "../config/bodies";
import type { ModuleCall, ResourceBlock } from "../config/module";
import type { ModuleTree } from "../config/module-tree";
import { evaluateOrUnknown } from "../eval/evaluate";
import { marked } from "../eval/marks";
import type { FileAccess, Scope } from "../eval/scope";
import type { Cause, LazyObject, UnknownValue, Value } from "../eval/value";
import { objectValue, stringValue } from "../eval/values";
import type { Body } from "../syntax/tree";
import type { StackContext } from "./stack-context";
import { expand, valueOfExpansion, type Expansion, type Repetition } from "./expansion";
import { fingerprintOf } from "./fingerprint";
import { Namespace } from "./namespace";
import { moduleVariable, variableOf } from "./variables";

/** No expression can start with this name. */
const OUTPUTS = "(output)";

/** One instance of a `resource` or `data` block. */
export interface BlockInstance extends Repetition {
  readonly block: ResourceBlock;
}

/** Gives an attribute of a resource or data source. */
export type AttributeReader = (instance: BlockInstance, attribute: string) => Value;

/** One instance of a module: what the names in its expressions stand for. Each is evaluated once, when it is needed. */
export class ModuleInstance implements Scope {
  /** Such as `module.a["key"].`. It is empty for the root. */
  readonly prefix: string;
  readonly files: FileAccess | undefined;
  private readonly namespaces = new Map<string, Namespace>();
  private readonly expansions = new Map<Body, Expansion>();
  private children: Map<Repetition, ModuleInstance> | undefined;

  constructor(
    readonly tree: ModuleTree,
    private readonly context: StackContext,
    private readonly attributeOf: AttributeReader,
    /** The instance of the `module` block that makes it. */
    private readonly caller?: Repetition,
  ) {
    this.prefix = caller ? `${caller.address}.` : "";
    this.files = context.files;
  }

  lookUp(root: string): Value {
    return this.namespaces.get(root) ?? this.addNamespace(root, (name) => this.member(root, name));
  }

  expansionOf(localAddress: string, body: Body): Expansion {
    return cached(this.expansions, body, () => expand(this.prefix + localAddress, body, this, this.context));
  }

  childFor(tree: ModuleTree, repetition: Repetition): ModuleInstance {
    return cached(
      (this.children ??= new Map<Repetition, ModuleInstance>()),
      repetition,
      () => new ModuleInstance(tree, this.context, this.attributeOf, repetition),
    );
  }

  output(name: string): Value | undefined {
    if (!this.tree.module.outputs.has(name)) return undefined;
    const outputs = this.namespaces.get(OUTPUTS) ?? this.addNamespace(OUTPUTS, (each) => this.evaluateOutput(each));
    return outputs.attribute(name);
  }

  /** Stands for all that a module which cannot be read is given. Tags change no name. */
  fingerprintOfCall({ body, source, version }: ModuleCall): string {
    return `${source} ${version} ${fingerprintOf(body, this, (name) => ["source", "version", "tags"].includes(name))}`;
  }

  private addNamespace(root: string, evaluate: (name: string) => Value): Namespace {
    const namespace = new Namespace(this.context, this.prefix + root, evaluate);
    this.namespaces.set(root, namespace);
    return namespace;
  }

  private evaluateOutput(name: string): Value {
    const body = this.tree.module.outputs.get(name);
    const attribute = body?.attribute("value");
    if (!attribute) return this.undeclared(`output.${name}`);
    const value = evaluateOrUnknown(attribute.expression, this);
    return constantFlag(body?.attribute("sensitive")) ? marked(value, { isSensitive: true }) : value;
  }

  private member(root: string, name: string): Value {
    if (root === "data" || root === "ephemeral")
      return this.addNamespace(`${root}.${name}`, (label) => this.resource(`${root}.${name}.${label}`));
    if (root === "var") return this.variable(name);
    if (root === "module") return this.module(name);
    if (root === "path") return stringValue(this.context.pathOf(name, this.tree));
    if (root === "terraform" || root === "tofu") return this.context.setting(name);
    if (root !== "local") return this.resource(`${root}.${name}`);
    const local = this.tree.module.locals?.get(name);
    return local ? this.context.constants.evaluate(local.expression, this) : this.undeclared(`local.${name}`);
  }

  private variable(name: string): Value {
    const body = this.tree.module.variables.get(name);
    if (!this.caller) return this.context.rootVariable(name, body && variableOf(body));
    if (!body) return this.undeclared(`var.${name}`);
    const argument = this.tree.call?.body.attribute(name);
    const given = argument && evaluateOrUnknown(argument.expression, this.caller.scope);
    return moduleVariable(`${this.prefix}var.${name}`, variableOf(body), given);
  }

  private module(name: string): Value {
    const address = `module.${name}`;
    const call = this.tree.module.calls.get(name);
    const tree = this.tree.child(name);
    if (!call) return this.undeclared(address);
    if (!tree) return this.unknown(address, "module", this.fingerprintOfCall(call));
    const expansion = this.expansionOf(address, call.body);
    return valueOfExpansion(expansion, (repetition) => this.childFor(tree, repetition).outputs());
  }

  private outputs(): LazyObject {
    const all = (): (readonly [string, Value])[] =>
      [...this.tree.module.outputs.keys()].flatMap((name) => {
        const value = this.output(name);
        return value ? [[name, value] as const] : [];
      });
    return { kind: "lazy", attribute: (name) => this.output(name), whole: () => objectValue(all()) };
  }

  private resource(localAddress: string): Value {
    const block = this.tree.module.resources.get(localAddress);
    if (!block) return this.undeclared(localAddress);
    return valueOfExpansion(this.expansionOf(localAddress, block.body), ({ address, key, scope }) => {
      const instance = { address, key, scope, block };
      return new Namespace(this.context, address, (name) => this.attributeOf(instance, name));
    });
  }

  /** One file may be checked without the others of its folder, so what it does not declare is no error. */
  private undeclared(name: string): Value {
    return this.unknown(name, "resource");
  }

  private unknown(name: string, kind: Cause["kind"], fingerprint?: string): UnknownValue {
    const address = this.prefix + name;
    return this.context.values.unknown(address, { kind, name: address }, { fingerprint });
  }
}
