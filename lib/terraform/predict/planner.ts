import type { Comments } from "../../model/comments";
import type { PossibleLoss } from "../../model/possible-loss";
import { isProtectionAddress } from "../../model/protection";
import type { BlindSpot, Resource, Stack } from "../../model/resource";
import type { Unknown } from "../../model/unknown";
import { lazy } from "../../support/collections";
import type { Configuration } from "../config/configuration";
import type { ResourceBlock } from "../config/module";
import type { Value } from "../eval/value";
import { ModuleGraph } from "../graph/module-graph";
import { checkedTypeAt, resourceOf, type Deployed, type Deployment } from "../state/state";
import { deployedObjectsOf } from "./as-deployment";
import { commentsFor, withEarlierFacts } from "./block-comments";
import { CheckedResources, type Planned } from "./checked-resources";
import { defaultsBehind } from "./defaults";
import { DeployedObjects } from "./deployed-objects";
import { StackContext } from "./stack-context";
import { readImports } from "./imports";
import { findInstances } from "./instances";
import { preventsDestroy } from "./lifecycle";
import { ModelValues } from "./model-values";
import { ModuleInstance, type BlockInstance } from "./module-instance";
import { Moves } from "./moves";
import { otherChanges } from "./other-changes";
import { OtherResources } from "./other-resources";
import { possibleReplacement } from "./possible-replacements";
import { PredictedReferences } from "./predicted-references";
import { regionsOf } from "./regions";
import { UnknownParts } from "./unknown-parts";
import { valueLocator } from "./value-locator";

/** The other stacks that are checked with this one. */
export interface Neighbours {
  /** The unknowns of all the stacks, by their identities. */
  readonly unknowns: Map<string, Unknown>;
  /** The outputs of the stack whose state a `terraform_remote_state` block reads. */
  remoteOutputs(reader: Planner, source: BlockInstance, unknown: (name: string) => Value): Value;
  /** Whether the first stack is deployed after the second. Undefined when the input cannot tell. */
  follows(stack: Stack, other: Stack): boolean | undefined;
  /** The deployed object of this id, in any stack. */
  deployedWithId(type: string, id: string): Deployed | undefined;
}

/** One root module to plan. */
export interface PlannerInput extends Pick<Stack, "id" | "name" | "file"> {
  readonly locate?: Stack["locate"];
  readonly configuration: Configuration;
  readonly deployment: Deployment | undefined;
  /** The names of the stacks that CDKTF deploys first. */
  readonly dependencies?: readonly string[] | undefined;
  /** The configuration is, or may be, deployed already, so no id in it counts as new. */
  readonly isDeployed?: boolean | undefined;
  readonly isBaseline?: boolean;
  readonly isRolloutStep?: boolean;
  readonly isDestroyed?: boolean | undefined;
}

/** Works out, without Terraform, what applying one root module would do to what is deployed. */
export class Planner {
  readonly stack: Stack & { comments?: Comments };
  readonly root: ModuleInstance;
  readonly model: ModelValues;
  private readonly graph: ModuleGraph;
  private readonly objects: DeployedObjects;
  private readonly checked: CheckedResources;
  private readonly others: OtherResources;
  private readonly resources: Resource[] = [];
  private readonly blindSpots: BlindSpot[] = [];
  private readonly possibleLosses: PossibleLoss[] = [];
  private readonly imports = lazy(() => readImports(this.root.tree.module.imports, this.root));
  private readonly instances = lazy(() => findInstances(this.root, (block) => this.isChecked(block)));
  private readonly unknownParts = lazy(
    () => new UnknownParts(this.instances().unknownParts, this.objects, this.checked),
  );

  constructor(
    readonly input: PlannerInput,
    private readonly neighbours: Neighbours,
  ) {
    const { id, name, file, configuration, deployment } = input;
    const secrets = new Set(deployment?.secrets);
    const model = (this.model = new ModelValues(id, secrets, neighbours.unknowns));
    const graph = (this.graph = new ModuleGraph(configuration.root, deployment?.engine === "terraform"));
    const objects = (this.objects = new DeployedObjects(deployment, new Moves(configuration.root)));
    const plannedAt = (address: string): Planned | undefined => this.checked.at(address);
    const createsNew = !input.isDeployed;
    const context = new StackContext(file, configuration, model, input.isBaseline ?? false);
    this.root = new ModuleInstance(configuration.root, context, (instance, each) => this.attributeOf(instance, each));
    this.others = new OtherResources({
      model,
      objects,
      createsNew,
      isImported: (address) => this.imports().has(address),
    });
    this.stack = {
      id,
      name,
      kind: "configuration",
      file,
      locate: valueLocator(configuration.root, input.locate, plannedAt),
      evidence: deployment?.evidence ?? "none",
      isDestroyed: input.isDestroyed ?? false,
      resources: this.resources,
      references: new PredictedReferences({
        graph,
        objects,
        plannedAt,
        follows: (stack, other) => neighbours.follows(stack, other),
        otherChanges: lazy(() => otherChanges(this.root, this.others, objects, graph)),
      }),
      secrets,
      blindSpots: this.blindSpots,
      possibleLosses: this.possibleLosses,
      defaultsAt: (address, at) =>
        context.hasUsedDefault ? defaultsBehind(this.root, address, plannedAt(address), at) : [],
      regions: () => regionsOf(configuration, this.root, model),
    };
    this.checked = new CheckedResources({
      stack: this.stack,
      configuration,
      model,
      graph,
      objects,
      others: this.others,
      createsNew,
      importId: (address) => this.importId(address),
      deployedWithId: (type, each) => neighbours.deployedWithId(type, each),
    });
  }

  plan(): Stack {
    const { stack, others } = this;
    const takesVariables = this.input.configuration.values !== undefined;
    const known = { evidence: stack.evidence, takesVariables, others };
    for (const instance of this.instances().blocks) {
      const planned = this.checked.plan(instance) as Planned;
      const loss = possibleReplacement(planned, known);
      this.resources.push(planned.resource);
      if (loss) this.possibleLosses.push(loss);
      if (planned.written.fault) this.blindSpots.push({ address: instance.address, reason: planned.written.fault });
    }
    for (const object of this.objects.all()) {
      const resource = (object.deposed || !this.checked.at(object.address)) && this.leftOver(object);
      if (resource) this.resources.push(resource);
    }
    for (const spot of this.unknownParts().blindSpots()) this.blindSpots.push(spot);
    for (const loss of this.unknownParts().possibleLosses(takesVariables)) this.possibleLosses.push(loss);
    const comments = commentsFor(this.root.tree, this.instances().blocks, this.model);
    const earlier = this.input.deployment?.commentedFacts?.filter(({ address }) => !this.checked.at(address));
    stack.comments = withEarlierFacts(comments, earlier ?? []);
    return stack;
  }

  /** This configuration as the state that applying it would leave. Call `plan` first. */
  asDeployment(): Deployment {
    const { root, graph, checked, others } = this;
    return {
      evidence: "configuration",
      ...deployedObjectsOf({ root, graph, checked, others }, this.instances().blocks, this.input.isRolloutStep),
      secrets: this.stack.secrets,
      unknownParts: this.unknownParts().asDeployed(),
      commentedFacts: this.stack.comments?.facts,
    };
  }

  /** Our protection matters only once something is deployed, and it has a key for every topic. */
  private isChecked({ type, address, isManaged }: ResourceBlock): boolean {
    if (!isManaged || !checkedTypeAt(type, address)) return false;
    const hasProtection = this.input.deployment !== undefined || this.input.isDeployed === true;
    return hasProtection || !isProtectionAddress(address);
  }

  private attributeOf(instance: BlockInstance, attribute: string): Value {
    if (this.isChecked(instance.block)) return this.checked.attribute(instance, attribute);
    if (instance.block.type !== "terraform_remote_state" || attribute !== "outputs")
      return this.others.attribute(instance, attribute);
    return this.neighbours.remoteOutputs(this, instance, (name) => this.others.attribute(instance, name));
  }

  private importId(address: string): unknown {
    const id = this.imports().get(address)?.();
    return id && this.model.toModel(id);
  }

  /** A deployed object that no block declares. It stays if it may belong to a part that is unknown. */
  private leftOver(object: Deployed): Resource | undefined {
    const { address, deposed } = object;
    if (this.objects.moves.isForgotten(address)) return resourceOf(this.stack, object, "forget");
    if (!deposed && this.unknownParts().around(address)) return resourceOf(this.stack, object, "keep");
    const resource = resourceOf(this.stack, object, "delete");
    const body = this.root.tree.resourceAt(address)?.body;
    const preventDestroy = this.stack.isDestroyed ? object.preventDestroy : body !== undefined && preventsDestroy(body);
    return resource && { ...resource, preventDestroy };
  }
}
