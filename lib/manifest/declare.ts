import type { Mistake, Path } from "../io/mistake";
import { placeholderAddress } from "../model/address";
import { extended } from "../support/collections";
import { didYouMean, quote } from "../support/words";
import { KeyClash, type Blueprint } from "../render/blueprint";
import { deadLetterQueueOf } from "../render/dead-letter-queue";
import {
  addressOf,
  labelOf,
  type GroupDeclaration,
  type InstanceDeclaration,
  type Naming,
  type ResourceDeclaration,
  type TopicDeclaration,
} from "../render/declarations";
import { conflictsOf } from "../render/instance";
import type { Manifest, Members } from "../render/manifest";
import { hasToken } from "../render/template";

export interface DeclaredManifest {
  readonly instances: ReadonlyMap<string, InstanceDeclaration>;
  readonly resources: readonly ResourceDeclaration[];
  /** Where the manifest declares each thing, by the address that findings give it. */
  readonly places: ReadonlyMap<string, Path>;
  readonly mistakes: readonly Mistake[];
}

export interface ManifestOptions {
  /** Values that stand in for the manifest's variables. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
  /** Goes before each instance's key. */
  readonly keyPrefix?: string | undefined;
}

const named = (name: string): Naming => ({ name, key: name });

class ManifestDeclarer implements DeclaredManifest {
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
        this.placed(blueprint.addInstance(keyOf(key), settings, variables), path),
      );
    }
    for (const [key, settings] of Object.entries(manifest.existingInstances ?? {})) {
      const path = ["existingInstances", key];
      this.places.set(placeholderAddress.instance(keyOf(key).join("/")), path);
      this.declareInstance(path, settings, () => blueprint.addExistingInstance(keyOf(key), settings, variables));
    }
    manifest.waivers?.forEach((waiver, index) => {
      this.places.set(placeholderAddress.exception("waivers", blueprint.waivers.length), ["waivers", index]);
      blueprint.waivers.push({ ...waiver, resource: () => waiver.resource });
    });
    manifest.approvals?.forEach((approval, index) => {
      this.places.set(placeholderAddress.exception("approvals", blueprint.approvals.length), ["approvals", index]);
      blueprint.approvals.push(approval);
    });
    return this;
  }

  private declareInstance(path: Path, members: Members, add: () => InstanceDeclaration): void {
    try {
      const instance = add();
      this.instances.set(String(path[1]), instance);
      this.declareMembers(instance, members, path);
    } catch (error) {
      if (!(error instanceof KeyClash)) throw error;
      this.mistakes.push({ path, message: error.message, help: "each key begins the addresses of one instance" });
    }
  }

  private declareMembers(instance: InstanceDeclaration, members: Members, path: Path): void {
    const { blueprint } = this;
    const entries = <T>(section: keyof Members, map: Readonly<Record<string, T>> = {}): [string, T, Path][] =>
      Object.entries(map).map(([name, settings]) => [name, settings, [...path, section, name]]);
    const topics = new Map<string, TopicDeclaration>();
    const groups = new Map<string, GroupDeclaration>();
    const topic = (name: string): TopicDeclaration =>
      topics.get(name) ?? { ...named(name), instance, blueprint, settings: {} };
    // An instance that is managed elsewhere has topics that the manifest need not list.
    const topicsAt = (names: readonly string[], at: Path): TopicDeclaration[] =>
      names.map((name, index) => {
        if (instance.type) this.find(topics, name, [...at, index], "topics or existingTopics");
        return topic(name);
      });

    for (const [name, settings, at] of entries("existingTopics", members.existingTopics)) {
      topics.set(name, blueprint.addExistingTopic(instance, named(name), settings));
      this.places.set(placeholderAddress.member("topic", labelOf(instance), name), at);
    }
    for (const [name, settings, at] of entries("topics", members.topics)) {
      topics.set(name, this.placed(blueprint.addTopic(instance, named(name), settings), at));
      if (!settings.deadLetterQueue) continue;
      const queue = deadLetterQueueOf(name);
      const dead = this.placed(blueprint.addTopic(instance, named(queue.topic), {}), [...at, "deadLetterQueue"]);
      const reader = blueprint.addGroup(
        instance,
        named(queue.reader),
        { topics: [dead] },
        { discard: queue.readerDiscards },
      );
      topics.set(dead.name, dead);
      groups.set(reader.name, this.placed(reader, [...at, "deadLetterQueue"]));
    }
    for (const [name, { deadLetter, ...settings }, at] of entries("consumerGroups", members.consumerGroups)) {
      const linked = extended(settings, {
        topics: settings.topics && topicsAt(settings.topics, [...at, "topics"]),
        republishesTo: settings.republishesTo && topicsAt(settings.republishesTo, [...at, "republishesTo"]),
        account: settings.account === undefined ? undefined : named(settings.account),
      });
      const policy = deadLetter.topic
        ? { topic: topic(deadLetter.topic) }
        : { discard: deadLetter.discard ?? "not stated" };
      groups.set(name, this.placed(blueprint.addGroup(instance, named(name), linked, policy), at));
    }
    for (const [name, settings, at] of entries("producers", members.producers)) {
      const account = settings.account === undefined ? undefined : named(settings.account);
      blueprint.addProducer(instance, name, {
        ...settings,
        topics: topicsAt(settings.topics, [...at, "topics"]),
        account,
      });
      this.places.set(placeholderAddress.member("producer", labelOf(instance), name), at);
    }
    for (const [name, settings, at] of entries("accounts", members.accounts)) {
      const account = this.placed(blueprint.addAccount(instance, named(name), settings), at);
      for (const each of topicsAt(settings.grantPublish ?? [], [...at, "grantPublish"])) account.publishes.push(each);
      settings.grantConsume?.forEach((groupName, index) => {
        const group = this.find(groups, groupName, [...at, "grantConsume", index], "consumerGroups");
        if (group) account.consumes.push(group);
      });
    }
  }

  private placed<D extends ResourceDeclaration>(declaration: D, path: Path): D {
    this.resources.push(declaration);
    this.places.set(addressOf(declaration), path);
    return declaration;
  }

  private find<T>(declared: ReadonlyMap<string, T>, name: string, path: Path, section: string): T | undefined {
    const found = declared.get(name);
    if (!found && !hasToken(name)) {
      const suggestion = declared.size > 500 ? "" : didYouMean(name, [...declared.keys()]);
      const help = `${suggestion}declare it under the instance's ${section}`;
      this.mistakes.push({ path, message: `${quote(name)} is not declared on this instance`, help });
    }
    return found;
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
