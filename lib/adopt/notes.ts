// What the person who adopts must know, and the manifest does not show.
import type { StateInput } from "../inputs/input";
import type { Finding } from "../model/finding";
import { hasFailed, type LiveInstance } from "../model/live";
import { METADATA_ADDRESS } from "../model/metadata";
import { isProtectionAddress } from "../model/protection";
import { INSTANCE } from "../model/resource-types";
import type { Subject } from "../model/topology";
import { describe, named } from "../support/words";
import type { AdoptionMethod, ManifestWriter } from "./manifest-writer";

function listed(noun: string, names: Iterable<string>): string {
  return named(
    noun,
    [...names].map((name) => ({ name })),
  );
}

function* notesOnService(
  { objects }: StateInput["deployment"],
  { groups, accessFailure }: LiveInstance,
): Iterable<string> {
  const withoutTopics = groups.filter(({ topics }) => hasFailed(topics));
  const answer = withoutTopics[0]?.topics;
  if (hasFailed(answer)) yield `${answer.failure}, so add the topics of ${named("group", withoutTopics)} yourself.`;
  if (accessFailure) yield `${accessFailure.failure}, so no account or ACL was adopted.`;
  if (objects.some(({ type, values }) => type === INSTANCE && values.payment_type === "Subscription")) {
    yield (
      "The service does not say whether a subscription renews itself. If it does, set autoRenew and " +
      "autoRenewPeriod, or the first apply turns renewal off."
    );
  }
}

export function* notesOnSource(
  { deployment }: StateInput,
  writer: ManifestWriter,
  method: AdoptionMethod,
): Iterable<string> {
  const { variables, withoutRemark, adopted } = writer;
  if (variables.names.size > 0) {
    yield `No secret was copied: give ${listed("variable", variables.names)} the deployed values.`;
  }
  if (withoutRemark.length > 0) {
    yield `The provider refuses the remark of ${named("topic", withoutRemark)}, so the first apply clears it.`;
  }
  if (deployment.live) yield* notesOnService(deployment, deployment.live);
  const isOurs = (address: string): boolean => address === METADATA_ADDRESS || isProtectionAddress(address);
  const others = deployment.objects.map(({ address }) => address).filter((each) => !adopted.has(each) && !isOurs(each));
  if (method === "moved" && others.length > 0) {
    yield (
      `The state also holds ${listed("resource", others)}. ` +
      "Keep their configuration beside the synthesized file, or Terraform destroys them."
    );
  }
}

export function* notesOnErrors(leftOut: ReadonlyMap<Subject, Finding>, waived: readonly Finding[]): Iterable<string> {
  for (const [subject, { rule, message }] of leftOut) {
    yield `Not adopted: ${describe(subject)}. ${rule}: ${message}. It stays on the service as it is.`;
  }
  for (const { rule, message } of waived) {
    yield `Waived, since it is deployed this way. ${rule}: ${message}. Fix that, and delete the waiver.`;
  }
}
