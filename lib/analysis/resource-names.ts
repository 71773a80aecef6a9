import { moduleOf } from "../model/address";
import { isMetadataAddress } from "../model/metadata";
import type { Stack } from "../model/resource";
import { addressesNamedBy } from "../model/resource-name";
import { isInstance, type Change, type Subject } from "../model/topology";
import { isReadableName } from "../model/unknown";
import { append, cached, unique } from "../support/collections";

function withAndWithoutKind({ kind }: Subject, paths: readonly string[]): string[] {
  return [...paths, ...paths.map((path) => `${kind}:${path}`)];
}

function namesByKey(subject: Subject): string[] {
  const { name, instance } = subject;
  return withAndWithoutKind(subject, instance ? [name, `${instance.name}/${name}`] : [name]);
}

function namesById(subject: Subject): string[] {
  const id = isInstance(subject) ? subject.id : subject.instance?.id;
  if (id === undefined) return [];
  return withAndWithoutKind(subject, [subject.instance ? `${id}/${subject.name}` : id]);
}

/** Every way in which a waiver or an approval can name a subject. */
export function possibleNamesOf(subject: Subject): string[] {
  return unique([subject.address, ...namesByKey(subject), ...namesById(subject)]);
}

/** One instance, topic or group can be two subjects: one before the change, and one after it. */
function areOneThing(a: Subject, b: Subject): boolean {
  if (a.stack !== b.stack || a.kind !== b.kind) return false;
  if (a.address === b.address) return true;
  if (!a.instance || !b.instance || a.name !== b.name) return false;
  return a.instance.identity === b.instance.identity || a.instance.address === b.instance.address;
}

/** Finds the instances, topics and groups that a name can mean, before or after a change. */
export class ResourceNames {
  private readonly subjectsByName = new Map<string, Subject[]>();
  private readonly modulesWithMetadata = new Map<Stack, Set<string>>();

  constructor({ before, after }: Change) {
    for (const { instances, topics, groups } of [before, after]) {
      for (const subject of [...instances, ...topics, ...groups]) {
        if (!subject.resource) continue;
        for (const name of possibleNamesOf(subject)) append(this.subjectsByName, name, subject);
      }
    }
  }

  /** One subject for each different thing that has one of the names. */
  meaningsOf(names: readonly string[], isInScope: (subject: Subject) => boolean): Subject[] {
    const meanings: Subject[] = [];
    for (const subject of names.flatMap((name) => this.subjectsByName.get(name) ?? [])) {
      if (isInScope(subject) && !meanings.some((other) => areOneThing(other, subject))) meanings.push(subject);
    }
    return meanings;
  }

  /** A short name that means nothing else in the subject's stack. */
  exactNameOf(subject: Subject): string {
    const module = moduleOf(subject.address);
    const isGenerated = this.hasMetadata(subject.stack, module);
    const address = isGenerated ? subject.address.slice(module.length) : subject.address;
    const isExact = (name: string): boolean => {
      // The protection in generated Terraform has no state, so it must get from the name to the address.
      if (isGenerated && !addressesNamedBy(name, []).includes(address)) return false;
      const others = isGenerated ? addressesNamedBy(name, []).map((each) => module + each) : [];
      return this.hasOneMeaning([name, ...others], subject.stack);
    };
    if (!isReadableName(subject.name)) return address;
    // Workspaces write their plans to one path, and so get one stack name. Only the instance's id tells them apart.
    const byId = subject.stack?.kind === "plan" && !isGenerated ? namesById(subject) : [];
    return [...byId, ...namesByKey(subject)].filter(isReadableName).find(isExact) ?? address;
  }

  /** It stops at the second meaning, since thousands of instances may each have a topic of one name. */
  private hasOneMeaning(names: readonly string[], stack: Stack | undefined): boolean {
    let first: Subject | undefined;
    for (const name of names) {
      for (const subject of this.subjectsByName.get(name) ?? []) {
        if (subject.stack !== stack) continue;
        first ??= subject;
        if (!areOneThing(first, subject)) return false;
      }
    }
    return first !== undefined;
  }

  private hasMetadata(stack: Stack | undefined, module: string): boolean {
    if (!stack) return false;
    const modules = cached(this.modulesWithMetadata, stack, () => {
      const metadata = stack.resources.filter(({ address, after }) => after && isMetadataAddress(address));
      return new Set(metadata.map(({ address }) => moduleOf(address)));
    });
    return modules.has(module);
  }
}

const namesByChange = new WeakMap<Change, ResourceNames>();

/** Built on first use, since most changes lose nothing. */
export function resourceNamesOf(change: Change): ResourceNames {
  return cached(namesByChange, change, () => new ResourceNames(change));
}
