import { Construct } from "constructs";
import { didYouMean, quote } from "../support/words";
import { disk, readText } from "../io/files";
import { ManifestFile } from "../manifest/manifest-file";
import { YamlFile } from "../io/yaml";
import type { InstanceDeclaration } from "../render/declarations";
import { formatFindings } from "../report/text";
import { RocketMqError, withoutTrace } from "./errors";
import { InstanceReference, type InstanceScope } from "./instance-scope";
import { RocketMqResource } from "./cdktf/rendered-resource";
import { StackContext } from "./stack-context";

export interface RocketMqManifestProps {
  /** The manifest, in YAML or JSON. */
  readonly path: string;
  /** Values or tokens for its variables. Any other is declared as a Terraform input variable. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Goes before each instance's key, so that one manifest can be used twice in a stack. */
  readonly keyPrefix?: string;
}

/** A manifest inside a stack. Its resources have the addresses that `rocketmq-iac synth` gives them. */
export class RocketMqManifest extends Construct {
  private readonly instances = new Map<string, InstanceScope>();
  private readonly resources = new Map<string, RocketMqResource>();

  constructor(scope: Construct, id: string, { path, variables = {}, keyPrefix }: RocketMqManifestProps) {
    super(scope, id);
    const context = StackContext.of(this);
    const file = new ManifestFile(new YamlFile(disk.label(path), readText(disk, path)));
    const declared = file.declareIn(context.blueprint, { variables: new Map(Object.entries(variables)), keyPrefix });
    if (declared.findings.length > 0)
      throw withoutTrace(`[${this.node.path}] the manifest is not valid\n\n${formatFindings(declared.findings)}\n`);
    for (const declaration of declared.resources) {
      const address = `${declaration.type}.${declaration.logicalId}`;
      const resource = new RocketMqResource(this, address, context.sourceOf(declaration));
      context.setResource(declaration, resource);
      this.resources.set(address, resource);
    }
    for (const address of declared.addresses) context.recordPosition(() => address, this, declared.locate(address));
    for (const [key, declaration] of declared.instances) this.instances.set(key, this.reference(key, declaration));
  }

  /** One of its instances, by key, to add to or to refer to. */
  instance(key: string): InstanceScope {
    return this.find(this.instances, "instance", key);
  }

  /** One of its Terraform resources, by address, for overrides. */
  resource(address: string): RocketMqResource {
    return this.find(this.resources, "resource", address);
  }

  private reference(key: string, declaration: InstanceDeclaration): InstanceScope {
    const reference = new InstanceReference(this, key, () => declaration);
    StackContext.of(this).setOwner(declaration, reference);
    return reference;
  }

  private find<T>(map: ReadonlyMap<string, T>, kind: string, key: string): T {
    const found = map.get(key);
    if (!found)
      throw new RocketMqError(this, `${didYouMean(key, [...map.keys()])}the manifest has no ${kind} ${quote(key)}`);
    return found;
  }
}
