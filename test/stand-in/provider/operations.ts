import { LATE_FAILURE, ServiceError } from "../service/calls";
import type { Fields } from "../service/records";
import type { Service } from "../service/service";
import type { ResourceType } from "./resource-types";
import { fitToSchema, withoutUnknowns, zeroValue } from "./values";

/** The state that Terraform is to store, and the error that it is to show. */
export interface Applied {
  state: Fields | null;
  error?: ServiceError;
}

/** Reads a resource back. It is null when the service does not have it. */
export async function read(service: Service, type: ResourceType, prior: Fields): Promise<Fields | null> {
  const id = prior.id as string;
  try {
    const record = await service.calls.make(`Get${type.kind}`, id, () => service.get(type.kind, id));
    return stateOf(type, record, id, prior);
  } catch (error) {
    if (error instanceof ServiceError && error.isNotFound) return null;
    throw error;
  }
}

export async function apply(
  service: Service,
  type: ResourceType,
  prior: Fields | null,
  planned: Fields | null,
): Promise<Applied> {
  const id = prior ? (prior.id as string) : service.newId(type.kind, planned as Fields);
  const storedState = () => stateOf(type, service.get(type.kind, id), id, planned as Fields);
  try {
    if (!planned) await destroy(service, type, prior as Fields);
    else if (prior) await update(service, type, id, planned);
    else await create(service, type, id, planned);
    return { state: planned && storedState() };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const isHalfCreated = !prior && error.code === LATE_FAILURE;
    return { state: isHalfCreated ? storedState() : prior, error };
  }
}

function create(service: Service, type: ResourceType, id: string, planned: Fields) {
  const record = recordOf(type, planned);
  for (const [name, value] of Object.entries(type.serviceValues ?? {})) record[name] ||= value;
  if (type.kind === "Instance") addEndpoints(record, id);
  return service.calls.make(`Create${type.kind}`, id, () => service.create(type.kind, record, id));
}

function update(service: Service, type: ResourceType, id: string, planned: Fields) {
  const changes = recordOf(type, planned);
  for (const name of type.neverReset ?? []) if (!changes[name]) delete changes[name];
  return service.calls.make(`Update${type.kind}`, id, () => service.update(type.kind, id, changes));
}

async function destroy(service: Service, type: ResourceType, prior: Fields) {
  // The provider cannot release a subscription instance, and only removes it from the state.
  if (prior.payment_type === "Subscription") return;
  const id = prior.id as string;
  try {
    await service.calls.make(`Delete${type.kind}`, id, () => service.delete(type.kind, id));
  } catch (error) {
    if (!(error instanceof ServiceError && error.isNotFound)) throw error;
  }
}

function recordOf(type: ResourceType, planned: Fields): Fields {
  const record = fitToSchema(type.block, withoutUnknowns(planned) as Fields, zeroValue);
  delete record.id;
  delete record.timeouts;
  return record;
}

/** `timeouts` is Terraform's own, so it comes from the state or plan and not from the service. */
function stateOf(type: ResourceType, record: Fields, id: string, { timeouts }: Fields): Fields {
  return fitToSchema(type.block, { ...record, id, timeouts }, zeroValue);
}

function addEndpoints(instance: Fields, id: string) {
  const [network] = instance.network_info as [{ endpoints: Fields[]; internet_info: [Fields] }];
  const isPublic = network.internet_info[0].internet_spec === "enable";
  network.endpoints = (isPublic ? ["TCP_VPC", "TCP_INTERNET"] : ["TCP_VPC"]).map((type) => ({
    endpoint_type: type,
    endpoint_url: `${id}${type === "TCP_VPC" ? "-vpc" : ""}.rocketmq.invalid:8080`,
    ip_white_list: [],
  }));
}
