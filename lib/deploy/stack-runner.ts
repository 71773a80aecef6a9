import { readFileSync } from "node:fs";
import type { StateInput } from "../inputs/input";
import { stateInput } from "../inputs/load";
import type { Pair } from "../inputs/pairing";
import { planInput } from "../inputs/plan-input";
import { displayPath } from "../io/files";
import { parseJson } from "../io/json";
import { writeFiles } from "../io/write-files";
import { GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import { recordOf, type Values } from "../model/values";
import { asJson } from "../report/common";
import { Engine, type EngineOptions, type Plan } from "./engine";
import { objectsIn, withDrift } from "./raw-state";
import { assertTargetsChanged } from "./read-back";
import type { StackToDeploy } from "./stack-to-deploy";

const TYPES_THAT_HOLD_DATA: readonly unknown[] = [INSTANCE, TOPIC, GROUP];

/** What to plan in place of the folder as it is. */
export interface PlanRequest {
  readonly document?: Values | undefined;
  readonly targets?: readonly string[] | undefined;
}

/** Plans and applies one stack, and knows what it has deployed. */
export class StackRunner {
  readonly name: string;
  readonly engine: Engine;
  private state: Values | undefined;
  /** The plans that are still up to date, by their request. */
  private readonly plans = new Map<string, Plan>();

  constructor(
    readonly stack: StackToDeploy,
    options: EngineOptions,
  ) {
    this.name = stack.name;
    this.engine = new Engine(stack.name, stack.folder, options);
  }

  async open(): Promise<void> {
    await this.engine.init();
    this.state = await this.engine.pullState();
  }

  /** The state, with all that the plans so far have found changed. Undefined before the first deploy. */
  deployed(): StateInput | undefined {
    return this.state && { ...stateInput(displayPath(this.stack.folder), this.state), name: this.name, isNamed: true };
  }

  dependsOn({ name }: StackRunner): boolean {
    return this.stack.generated?.input.dependencies?.includes(name) ?? false;
  }

  async plan({ document, targets = [] }: PlanRequest): Promise<Plan> {
    const key = JSON.stringify([document, targets]);
    const known = this.plans.get(key);
    if (known) return known;
    const plan = await this.withDocument(document, () => this.engine.plan(targets));
    this.plans.set(key, plan);
    this.state &&= withDrift(this.state, this.contentOf(plan));
    return plan;
  }

  /** The plan and the state, as the rules take them. */
  pairOf(plan: Plan): Pair {
    const { name, folder, generated } = this.stack;
    const input = planInput(generated?.input.file ?? displayPath(folder), this.contentOf(plan), [folder]);
    return { after: { ...input, name, isNamed: true }, before: this.deployed() };
  }

  /** Each call parses the plan again, since reading it for the rules changes it. */
  contentOf({ json }: Plan): Values {
    return recordOf(parseJson(`the plan of ${this.name}`, json)[0]);
  }

  async apply(plan: Plan): Promise<void> {
    await this.engine.apply(plan);
    this.deletePlans();
    this.state = await this.engine.pullState();
    assertTargetsChanged(this.contentOf(plan), this.state);
  }

  /** The instances, topics and groups that Terraform would replace because their creation did not finish. */
  taintedAddresses(): string[] {
    return objectsIn(this.state)
      .filter(
        ({ type, object }) => TYPES_THAT_HOLD_DATA.includes(type) && object.status === "tainted" && !object.deposed,
      )
      .map(({ address }) => address);
  }

  async untaint(addresses: readonly string[]): Promise<void> {
    for (const address of addresses) await this.engine.untaint(address);
    this.deletePlans();
    this.state = await this.engine.pullState();
  }

  deletePlans(): void {
    for (const { file } of this.plans.values()) file.delete();
    this.plans.clear();
  }

  /** A plan file holds its configuration, so a step's document is in the folder only while it is planned. */
  private async withDocument<T>(document: Values | undefined, work: () => Promise<T>): Promise<T> {
    const file = this.stack.generated?.file;
    if (!document || !file) return work();
    const wanted = readFileSync(file, "utf8");
    writeFiles(new Map([[file, asJson(document)]]));
    try {
      return await work();
    } finally {
      writeFiles(new Map([[file, wanted]]));
    }
  }
}
