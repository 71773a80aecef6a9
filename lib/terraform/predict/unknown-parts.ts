import type { PossibleLoss, UnknownCause } from "../../model/possible-loss";
import type { BlindSpot, Resource } from "../../model/resource";
import { INSTANCE, isRocketMqType, TOPIC } from "../../model/resource-types";
import { isUnknown } from "../../model/unknown";
import { valueAt } from "../../model/values";
import { leavesOf, schemaOf } from "../../service/provider";
import { groupBy, indexBy, lazy } from "../../support/collections";
import { joined } from "../../support/words";
import type { Deployed, DeployedPart } from "../state/state";
import type { CheckedResources } from "./checked-resources";
import type { DeployedObjects } from "./deployed-objects";
import type { UnknownPart } from "./instances";
import { inputsOf } from "./model-values";
import { containersOf } from "./moves";

function reasonFor({ kind, causes }: UnknownPart): string {
  if (kind === "module") return "its source cannot be read; run `terraform get` to fetch a remote module";
  const fault = causes.find((cause) => cause.kind === "error");
  if (fault) return `its count or for_each cannot be evaluated: ${fault.name}`;
  const variables = causes.filter((cause) => cause.kind === "variable").map(({ name }) => name);
  if (variables.length === 0) return "its count or for_each is not known before a plan";
  return `its count or for_each needs a value for ${joined(variables)}`;
}

export function holdsMessages({ type }: { readonly type: string }): boolean {
  return type === INSTANCE || type === TOPIC;
}

/** Whether the user can make the value known, or has made a mistake in it. */
export function canBeSupplied({ kind }: UnknownCause): boolean {
  return kind === "variable" || kind === "error";
}

function replacingValuesOf({ type, after }: Resource): string {
  const values = leavesOf(schemaOf(type)).flatMap(({ path, argument }) =>
    argument.replaces ? [valueAt(after, path)] : [],
  );
  return JSON.stringify(values, (_, value: unknown) => (isUnknown(value) ? inputsOf(value) : value));
}

/** The blocks whose instances are unknown, and the modules that cannot be read, with what a change does to them. */
export class UnknownParts {
  private readonly byAddress: Map<string, UnknownPart>;
  private readonly objectsByPart = lazy(() =>
    groupBy(this.objects.current.values(), ({ address }) => this.around(address)),
  );
  private readonly earlier = lazy(() => {
    const { deployment, moves } = this.objects;
    const parts = (deployment?.unknownParts ?? []).filter(({ address }) => !moves.isForgotten(address));
    return indexBy(parts, ({ address }) => moves.addressAfterMoves(address));
  });

  constructor(
    private readonly parts: readonly UnknownPart[],
    private readonly objects: DeployedObjects,
    private readonly checked: CheckedResources,
  ) {
    this.byAddress = indexBy(parts, ({ address }) => address);
  }

  /** The part that an address lies in. */
  around(address: string): UnknownPart | undefined {
    if (this.parts.length === 0) return undefined;
    return containersOf(address)
      .map((container) => this.byAddress.get(container))
      .find(Boolean);
  }

  asDeployed(): DeployedPart[] {
    return this.parts.map((part) => ({
      address: part.address,
      causes: part.causes,
      fingerprints: () => this.fingerprintsOf(part),
    }));
  }

  /** A deployed module in which the state shows nothing of RocketMQ is taken to be about something else. */
  blindSpots(): BlindSpot[] {
    const isUnrelated = (objects: readonly Deployed[] | undefined): boolean =>
      objects?.every(({ type }) => !isRocketMqType(type)) === true;
    return this.parts
      .filter((part) => part.kind !== "module" || !isUnrelated(this.objectsByPart().get(part)))
      .map((part) => {
        const earlier = part.kind === "module" && this.earlier().get(part.address);
        return {
          address: part.address,
          reason: reasonFor(part),
          isUnchanged: earlier ? !this.hasChanged(earlier, part) : false,
        };
      });
  }

  /** A state does not show whether a part has changed, so there it counts only if the user can make it known. */
  possibleLosses(takesVariables: boolean): PossibleLoss[] {
    const changed = [...this.earlier()].flatMap(([address, earlier]) => {
      const part = this.byAddress.get(address);
      return this.hasChanged(earlier, part) ? [{ address, causes: [...earlier.causes, ...(part?.causes ?? [])] }] : [];
    });
    const isFromState = this.objects.deployment?.evidence === "state";
    const holdingDeployed = this.parts.filter((part) => {
      const isSuppliable = takesVariables && (part.kind === "module" || part.causes.some(canBeSupplied));
      return (!isFromState || isSuppliable) && this.objectsByPart().get(part)?.some(holdsMessages);
    });
    return [...changed, ...holdingDeployed.map(({ address, causes }) => ({ address, causes }))];
  }

  private hasChanged(earlier: DeployedPart, part: UnknownPart | undefined): boolean {
    const kept = new Set(part && this.fingerprintsOf(part));
    return earlier.fingerprints().some((fingerprint) => !kept.has(fingerprint));
  }

  /** One for each thing in the part whose change could destroy an instance or topic. */
  private fingerprintsOf(part: UnknownPart): string[] {
    if (part.kind === "module") return [part.fingerprint()];
    const { blocks, unknownParts } = part.contents;
    const inside = [
      ...blocks.flatMap((instance) => {
        const resource = holdsMessages(instance.block) && this.checked.plan(instance)?.resource;
        return resource ? [instance.address.slice(part.address.length) + replacingValuesOf(resource)] : [];
      }),
      ...unknownParts.flatMap((inner) => this.fingerprintsOf(inner)),
    ];
    return inside.length > 0 ? [part.fingerprint(), ...inside] : [];
  }
}
