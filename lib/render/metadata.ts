import { byName, compare } from "../support/collections";
import { METADATA_FORMAT } from "../model/metadata";
import { DEFAULTS } from "../model/traits";
import type { Values } from "../model/values";
import type { Blueprint, Section } from "./blueprint";
import {
  addressOf,
  instanceIdIn,
  labelOf,
  resolveTopic,
  type DeclaringStack,
  type GroupDeclaration,
  type Naming,
  type ProducerDeclaration,
} from "./declarations";
import { sendingOf } from "./resources";

function namesOf(members: readonly Naming[] | undefined, blueprint: DeclaringStack): string[] | undefined {
  return members?.map((member) => blueprint.text(member.name));
}

function groupFacts({ name, settings, deadLetter, blueprint }: GroupDeclaration): Values {
  return {
    name: blueprint.text(name),
    topics: namesOf(settings.topics, blueprint),
    republishesTo: namesOf(settings.republishesTo, blueprint),
    readRate: settings.readRate,
    idempotencyKey: blueprint.text(settings.idempotencyKey),
    account: blueprint.text(settings.account?.name),
    discard: "discard" in deadLetter ? blueprint.text(deadLetter.discard) : undefined,
  };
}

/** Defaults are written out, so that a state keeps its meaning if they change. */
function producerFacts(producer: ProducerDeclaration): Values {
  const { name, settings, blueprint } = producer;
  return {
    name: blueprint.text(name),
    topics: namesOf(settings.topics, blueprint),
    client: settings.client,
    mode: settings.mode ?? DEFAULTS.mode,
    ...sendingOf(producer),
    deadlineMs: settings.deadlineMs,
    peakRate: settings.peakRate,
    messageBytes: settings.messageBytes ?? DEFAULTS.messageBytes,
    fallback: blueprint.text(settings.fallback),
    backsOff: settings.backsOff,
    account: blueprint.text(settings.account?.name),
  };
}

function instanceFacts(section: Section, blueprint: Blueprint): Values {
  const { instance } = section;
  const isHere = instance.type && instance.blueprint === blueprint;
  const existing = section.existingTopics.filter((topic) => !resolveTopic(topic).type);
  const topics = [...section.topics.filter((topic) => topic.settings.setsOriginalTopic), ...existing];
  return {
    key: blueprint.text(labelOf(instance)),
    // An address, because in a first plan the id is unknown. It also keeps the metadata free of dependencies.
    address: isHere ? addressOf(instance) : undefined,
    id: isHere ? undefined : instanceIdIn(blueprint, instance),
    deletionProtection: instance.settings.deletionProtection === false ? false : undefined,
    capacity: instance.settings.capacity,
    topics: topics.sort(byName).map(({ name, type, settings }) => ({
      name: blueprint.text(name),
      existing: type ? undefined : true,
      messageType: type ? undefined : settings.messageType,
      setsOriginalTopic: settings.setsOriginalTopic,
    })),
    groups: section.groups.toSorted((a, b) => compare(a.key, b.key)).map(groupFacts),
    producers: section.producers.toSorted(byName).map(producerFacts),
  };
}

/** An object, not a JSON string: one unknown value would hide a whole string in a plan. */
export function renderMetadata(blueprint: Blueprint): Values {
  const texts = (entry: object): Values =>
    Object.fromEntries(
      Object.entries(entry).map(([key, value]) => [key, typeof value === "string" ? blueprint.text(value) : value]),
    );
  const sections = blueprint.sections.sort((a, b) => compare(labelOf(a.instance), labelOf(b.instance)));
  return {
    input: {
      format: METADATA_FORMAT,
      stack: blueprint.text(blueprint.name),
      instances: sections.map((section) => instanceFacts(section, blueprint)),
      waivers: blueprint.waivers.map((waiver) => texts({ ...waiver, resource: waiver.resource() })),
      approvals: blueprint.approvals.map(texts),
    },
  };
}
