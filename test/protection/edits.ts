// Random edits to a stack. Each says, from what its writer meant, what it loses and whether that is approved.
import type { seeded } from "../support/random";
import { addressOf, type Instance, type Stack, type Topic } from "./world";

const NAMES = ["orders", "audit", "dead", "events", "mail", "jobs", "logs", "bills"];
const TYPES = ["NORMAL", "FIFO", "DELAY", "TRANSACTION"];
const SPECS = ["rmq.p2.4xlarge", "rmq.p2.6xlarge", "rmq.p2.10xlarge"];

/** One apply, made of a few edits. */
export class Step {
  readonly edits: string[] = [];
  /** The ids of the instances and topics that it destroys. */
  readonly losses = new Set<string>();
  readonly flags: string[] = [];
  isApproved = true;
  private readonly touched = new Set<Instance | Topic>();

  constructor(
    readonly stack: Stack,
    private readonly random: ReturnType<typeof seeded>,
    private readonly nextSerial: () => number,
    private readonly createInConsole: () => string,
  ) {}

  addInstance() {
    if (this.stack.instances.length >= 3) return;
    const serial = this.nextSerial();
    const isManaged = this.chance(0.75);
    const instance: Instance = {
      ...{ serial, key: `mq${serial}`, spec: "rmq.p2.4xlarge", isManaged, deletionProtection: true },
      ...{ id: isManaged ? undefined : this.createInConsole(), topics: [], usedNames: [] },
    };
    this.stack.instances.push(instance);
    this.record(`add ${instance.key}`, instance);
    for (let count = 0; count < 3; count++) this.addTopic(instance);
  }

  /** Deletes some of what was left behind by earlier steps. */
  tidy() {
    const { stack } = this;
    stack.approvals = stack.approvals.filter(() => this.chance(0.5));
    stack.removed = stack.removed.filter(() => this.chance(0.5));
    for (const thing of stack.instances.flatMap((each) => [each, ...each.topics]))
      if (this.chance(0.5)) thing.movedFrom = undefined;
    this.edits.push("tidy");
  }

  addRandomEdit() {
    const instance = this.random.pick(this.stack.instances) as Instance | undefined;
    if (!instance || this.chance(0.08)) return this.addInstance();
    if (!instance.id) return;
    const topic = this.random.pick(instance.topics) as Topic | undefined;
    if (this.chance(0.35)) {
      if (!this.touched.has(instance)) this.random.pick(this.instanceEdits(instance))();
    } else if (!topic || this.chance(0.2)) this.addTopic(instance);
    else if (!this.touched.has(topic)) this.random.pick(this.topicEdits(instance, topic))();
  }

  private instanceEdits(instance: Instance) {
    const edits = [() => this.switchProtection(instance)];
    if (!instance.isManaged) return [...edits, () => this.importInstance(instance)];
    const [resize, move] = [() => this.resize(instance), () => this.moveInstance(instance)];
    return [
      ...edits,
      resize,
      resize,
      move,
      move,
      () => this.dropInstance(instance),
      () => this.forgetInstance(instance),
    ];
  }

  private topicEdits(instance: Instance, topic: Topic) {
    const edits = [this.dropTopic, this.retype, this.retype, this.force, this.rename, this.moveTopic, this.forgetTopic];
    return [...edits, this.moveOntoAnother].map((edit) => () => edit.call(this, instance, topic));
  }

  private addTopic(instance: Instance) {
    const name = NAMES.find((each) => !instance.usedNames.includes(each)) ?? `topic${this.nextSerial()}`;
    const topic = { serial: this.nextSerial(), name, type: "NORMAL", logicalId: `${instance.key}__${name}` };
    instance.usedNames.push(name);
    instance.topics.push(topic);
    this.record(`add ${topic.logicalId}`, topic);
  }

  private dropTopic(instance: Instance, topic: Topic) {
    // The approval of a rename is one of the deletion at that address.
    this.stack.approvals = this.stack.approvals.filter(({ meant, to }) => meant !== topic.serial || to !== undefined);
    this.lose(instance, topic, undefined);
    instance.topics.splice(instance.topics.indexOf(topic), 1);
    if (this.chance(0.2)) this.stack.removed.push({ from: addressOf(topic), lifecycle: { destroy: true } });
    this.record(`drop ${topic.logicalId}`, topic);
  }

  private retype(instance: Instance, topic: Topic) {
    topic.type = this.random.pick(TYPES.filter((type) => type !== topic.type));
    this.lose(instance, topic, topic.type);
    this.record(`retype ${topic.logicalId} to ${topic.type}`, topic);
  }

  /** A replacement that no change of an argument causes. An approval that was used once does not excuse it. */
  private force(instance: Instance, topic: Topic) {
    this.loseOnce(instance, topic, "forced");
    this.flags.push(`-replace=${addressOf(topic)}`);
    this.record(`force ${topic.logicalId}`, topic);
  }

  private rename(instance: Instance, topic: Topic) {
    const oldName = topic.name;
    topic.name = `renamed${this.nextSerial()}`;
    this.loseOnce(instance, { ...topic, name: oldName }, undefined, addressOf(topic));
    this.record(`rename ${topic.logicalId}`, topic);
  }

  private moveTopic(_: Instance, topic: Topic) {
    Object.assign(topic, { movedFrom: addressOf(topic), logicalId: `moved${this.nextSerial()}` });
    this.record(`move ${topic.movedFrom} to ${topic.logicalId}`, topic);
  }

  /** Terraform does not move a topic onto one that exists, and destroys it instead. */
  private moveOntoAnother(instance: Instance, topic: Topic) {
    const other = instance.topics.find((each) => each !== topic && !this.touched.has(each));
    if (!other || !instance.deletionProtection || this.touched.has(instance)) return;
    other.movedFrom = addressOf(topic);
    instance.topics.splice(instance.topics.indexOf(topic), 1);
    this.stack.approvals = this.stack.approvals.filter(({ meant }) => meant !== topic.serial);
    this.isApproved = false;
    this.record(`move ${topic.logicalId} onto ${other.logicalId}`, topic, other, instance);
  }

  private forgetTopic(instance: Instance, topic: Topic) {
    instance.topics.splice(instance.topics.indexOf(topic), 1);
    this.stack.removed.push({ from: addressOf(topic), lifecycle: { destroy: false } });
    this.record(`forget ${topic.logicalId}`, topic);
  }

  private resize(instance: Instance) {
    // A topic is lost with its instance, so no other approval may be missing for it.
    if (instance.topics.some((topic) => this.touched.has(topic))) return;
    instance.spec = this.random.pick(SPECS.filter((spec) => spec !== instance.spec));
    this.lose(instance, instance, instance.spec);
    this.record(`resize ${instance.key} to ${instance.spec}`, instance, ...instance.topics);
    const topic = this.random.pick(instance.topics) as Topic | undefined;
    if (topic && this.chance(0.3)) this.dropTopic(instance, topic);
  }

  private dropInstance(instance: Instance) {
    if (this.touched.size > 0) return;
    this.lose(instance, instance, undefined);
    this.stack.instances.splice(this.stack.instances.indexOf(instance), 1);
    this.record(`drop ${instance.key}`, instance);
  }

  private moveInstance(instance: Instance) {
    Object.assign(instance, { movedFrom: addressOf(instance), key: `mq${this.nextSerial()}`, importId: undefined });
    this.record(`move ${instance.movedFrom} to ${instance.key}`, instance);
    for (const topic of instance.topics.filter((each) => !this.touched.has(each) && this.chance(0.5))) {
      Object.assign(topic, { movedFrom: addressOf(topic), logicalId: `${instance.key}__${topic.name}` });
      this.touched.add(topic);
    }
  }

  private forgetInstance(instance: Instance) {
    this.stack.removed.push({ from: addressOf(instance), lifecycle: { destroy: false } });
    this.stack.approvals = this.stack.approvals.filter(({ meant }) => meant !== instance.serial);
    Object.assign(instance, { isManaged: false, wasForgotten: true, movedFrom: undefined, importId: undefined });
    this.record(`forget ${instance.key}`, instance);
  }

  private importInstance(instance: Instance) {
    if (!instance.wasForgotten) return;
    this.stack.removed = this.stack.removed.filter(({ from }) => from !== addressOf(instance));
    Object.assign(instance, { isManaged: true, importId: instance.id });
    this.record(`import ${instance.key}`, instance);
  }

  private switchProtection(instance: Instance) {
    if (this.touched.size > 0) return;
    instance.deletionProtection = !instance.deletionProtection;
    this.record(
      `set deletionProtection of ${instance.key} to ${instance.deletionProtection}`,
      instance,
      ...instance.topics,
    );
  }

  /** Notes a loss, and usually approves it. Otherwise it may add an approval that is not for this loss. */
  private lose(
    instance: Instance,
    thing: Instance | Topic,
    to: string | undefined,
    resource = this.nameOf(instance, thing),
  ) {
    const { stack } = this;
    const lost = "key" in thing ? [thing, ...thing.topics] : [thing];
    for (const each of lost) this.losses.add("key" in each ? `${instance.id}` : `${instance.id}:${each.name}`);
    if (!instance.deletionProtection) return;
    const approval = { meant: thing.serial, resource, to };
    stack.approvals = stack.approvals.filter((each) => each.meant !== approval.meant || each.to !== to);
    if (this.chance(0.7))
      return void stack.approvals.push({ ...approval, stack: this.random.pick([stack.name, undefined]) });
    this.isApproved = false;
    const declared = "key" in thing ? thing.spec : thing.type;
    const wrongValue = [...TYPES, ...SPECS].filter((value) => value !== declared);
    stack.approvals.push(
      this.random.pick([
        { ...approval, stack: "elsewhere" },
        { ...approval, to: this.random.pick(wrongValue) },
      ]),
    );
  }

  private loseOnce(instance: Instance, topic: Topic, to: string | undefined, resource?: string) {
    const wasUsed = this.stack.approvals.some((each) => each.meant === topic.serial && each.to === to);
    if (wasUsed && instance.deletionProtection) this.isApproved = false;
    else this.lose(instance, topic, to, resource);
  }

  /** One of the ways in which an approval can name it. */
  private nameOf(instance: Instance, thing: Instance | Topic) {
    if ("key" in thing) return this.random.pick([addressOf(thing), thing.key, `instance:${thing.key}`]);
    const path = `${instance.key}/${thing.name}`;
    const followsName = thing.logicalId === `${instance.key}__${thing.name}`;
    return this.random.pick(followsName ? [addressOf(thing), path, `topic:${path}`] : [addressOf(thing)]);
  }

  private record(edit: string, ...things: (Instance | Topic)[]) {
    this.edits.push(edit);
    for (const thing of things) this.touched.add(thing);
  }

  private chance(probability: number) {
    return this.random.next() < probability;
  }
}
