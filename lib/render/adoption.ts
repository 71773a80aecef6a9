import { ACL, INSTANCE } from "../model/resource-types";
import type { AclEntry } from "./access";
import type { Blueprint } from "./blueprint";
import {
  addressOf,
  instanceIdIn,
  providerOf,
  type AccountDeclaration,
  type InstanceDeclaration,
  type ResourceDeclaration,
} from "./declarations";

/** The `moved` and `import` blocks by which a stack takes over resources that exist. */
export class Adoptions {
  readonly moved: { from: string; to: string }[] = [];
  readonly imports: { to: string; id: string; provider: string | undefined }[] = [];

  constructor(private readonly blueprint: Blueprint) {}

  addResource(declaration: ResourceDeclaration): void {
    const { movedFrom } = declaration.settings;
    if (movedFrom) this.move(movedFrom, addressOf(declaration));
    if (declaration.type === INSTANCE) {
      if (declaration.settings.importId) this.import(addressOf(declaration), declaration, []);
    } else if (declaration.settings.import) {
      this.import(addressOf(declaration), declaration.instance, [declaration.name]);
    }
  }

  addAcl(account: AccountDeclaration, { logicalId, settings }: AclEntry): void {
    const { blueprint } = this;
    const construct = blueprint.derivedConstructs.get(`${ACL}.${logicalId}`);
    const address = addressOf({ type: ACL, logicalId, blueprint, construct });
    if (settings.movedFrom) this.move(settings.movedFrom, address);
    if (settings.import)
      this.import(address, account.instance, [account.name, settings.resourceType, settings.resourceName]);
  }

  private move(from: string, to: string): void {
    if (from !== to) this.moved.push({ from, to });
  }

  private import(to: string, instance: InstanceDeclaration, names: readonly string[]): void {
    const { blueprint } = this;
    const adoptedId = instance.type && blueprint.text(instance.settings.importId, instance);
    const id = [adoptedId ?? instanceIdIn(blueprint, instance), ...names.map((name) => blueprint.text(name))].join(":");
    this.imports.push({ to, id, provider: providerOf(instance) });
  }
}
