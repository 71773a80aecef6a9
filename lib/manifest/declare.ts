import type { Mistake, Path } from "../io/mistake";
import { placeholderAddress } from "../model/address";
import { KeyClash, type Blueprint } from "../render/blueprint";
import { addressOf, type InstanceDeclaration, type ResourceDeclaration } from "../render/declarations";
import { conflictsOf } from "../render/instance";
import type { Manifest, Members } from "../render/manifest";
import { MemberDeclarer, type ManifestRecord } from "./members";

export interface DeclaredManifest {
  readonly instances: ReadonlyMap<string, InstanceDeclaration>;
  readonly resources: readonly ResourceDeclaration[];
  /** Where the manifest declares each thing, by the address that findings give it. */
  readonly places: ReadonlyMap<string, Path>;
  readonly mistakes: readonly Mistake[];
}

export interface ManifestOptions {
  /** Values for the manifest's variables. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
  /** Goes before each instance's key. */
  readonly keyPrefix?: string | undefined;
}

class ManifestDeclarer implements DeclaredManifest, ManifestRecord {
  readonly instances = new Map<string, InstanceDeclaration>();
  readonly resources: ResourceDeclaration[] = [];
  readonly places = new Map<string, Path>();
  readonly mistakes: Mistake[] = [];

  constructor(private readonly blueprint: Blueprint) {}

  declare(manifest: Manifest, { variables, keyPrefix }: ManifestOptions): this {
    const keyOf = (key: string): string[] => (keyPrefix === undefined ? [key] : [keyPrefix, key]);
    const { blueprint } = this;
    for (const [key, settings] of Object.entries(manifest.instances ?? {})) {
      const path = ["instances", key];
      for (const { prop, message } of conflictsOf(settings)) {
        this.mistakes.push({ path: [...path, prop], message, help: "change one of the two" });
      }
      this.declareInstance(path, settings, () =>
        this.addResource(blueprint.addInstance(keyOf(key), settings, variables), path),
      );
    }
    for (const [key, settings] of Object.entries(manifest.existingInstances ?? {})) {
      const path = ["existingInstances", key];
      this.places.set(placeholderAddress.instance(keyOf(key).join("/")), path);
      this.declareInstance(path, settings, () => blueprint.addExistingInstance(keyOf(key), settings, variables));
    }
    manifest.waivers?.forEach((waiver, index) => {
      this.places.set(placeholderAddress.listEntry("waivers", blueprint.waivers.length), ["waivers", index]);
      blueprint.waivers.push({ ...waiver, resource: () => waiver.resource });
    });
    manifest.approvals?.forEach((approval, index) => {
      this.places.set(placeholderAddress.listEntry("approvals", blueprint.approvals.length), ["approvals", index]);
      blueprint.approvals.push(approval);
    });
    return this;
  }

  private declareInstance(path: Path, members: Members, add: () => InstanceDeclaration): void {
    try {
      const instance = add();
      this.instances.set(String(path[1]), instance);
      new MemberDeclarer(this.blueprint, instance, this).declare(members, path);
    } catch (error) {
      if (!(error instanceof KeyClash)) throw error;
      this.mistakes.push({ path, message: error.message, help: "each key begins the addresses of one instance" });
    }
  }

  addResource<D extends ResourceDeclaration>(declaration: D, path: Path): D {
    this.resources.push(declaration);
    this.places.set(addressOf(declaration), path);
    return declaration;
  }
}

/** Adds what a manifest declares to a stack's blueprint. */
export function declareManifest(
  blueprint: Blueprint,
  manifest: Manifest,
  options: ManifestOptions = {},
): DeclaredManifest {
  return new ManifestDeclarer(blueprint).declare(manifest, options);
}
