// Protection makes Terraform itself refuse every plan that loses an instance or topic without approval.
import { isProtectionAddress, isProtectionName } from "../../model/protection";
import { DATA, INSTANCE, TOPIC } from "../../model/resource-types";
import { isZero, own, recordsOf, stringOf, type Values } from "../../model/values";
import { FLAG_OWNER, protectionOf, type ProtectionOptions } from "./blocks";
import { bodyOf } from "./json-body";

export { approvalsFor, protectionOf, type ProtectionOptions } from "./blocks";

function without(values: unknown, isDropped: (key: string) => boolean): Values {
  return Object.fromEntries(Object.entries(bodyOf(values)).filter(([key]) => !isDropped(key)));
}

/** A copy of `values` with the keys of `more`, except for those that are empty. */
function withNonEmpty(values: object, more: Values): Values {
  return without({ ...values, ...more }, (key) => key in more && isZero(more[key]));
}

function movedIn(document: object): Values[] {
  return recordsOf([own(document, "moved")].flat());
}

/** A copy of the document's `resource` section, in which some instances and topics are edited. */
function withEditedBlocks(document: object, addresses: readonly string[], edit: (body: Values) => Values): Values {
  const resource = { ...bodyOf(own(document, "resource")) };
  const edited = new Set(addresses);
  for (const type of [INSTANCE, TOPIC].filter((each) => resource[each] !== undefined)) {
    const blocks = bodyOf(resource[type]);
    const copy = Object.keys(blocks).map((name) => [
      name,
      edited.has(`${type}.${name}`) ? edit(bodyOf(blocks[name])) : blocks[name],
    ]);
    resource[type] = Object.fromEntries(copy);
  }
  return resource;
}

export function withPreventDestroy(body: Values): Values {
  return Object.assign({}, body, { lifecycle: { ...bodyOf(body.lifecycle), prevent_destroy: true } });
}

function withoutPreventDestroy(body: Values): Values {
  return withNonEmpty(body, { lifecycle: without(bodyOf(body.lifecycle), (key) => key === "prevent_destroy") });
}

export function hasProtection(document: object): boolean {
  return Object.keys(bodyOf(own(own(document, "resource"), DATA))).some(isProtectionName);
}

/** The addresses on which any `prevent_destroy` is ours, and not the user's own. */
export function ownFlags(document: object): string[] {
  return Object.entries(bodyOf(own(document, "locals")))
    .filter(([name]) => isProtectionName(name))
    .flatMap(([, keys]) => Object.entries(bodyOf(keys)))
    .filter(([, owner]) => owner === FLAG_OWNER.library)
    .map(([address]) => address);
}

/** A copy of a Terraform JSON document without our protection. A user's own `prevent_destroy` stays. */
export function withoutProtection(document: object): Values {
  const resource = withEditedBlocks(document, ownFlags(document), withoutPreventDestroy);
  return withNonEmpty(document, {
    resource: withNonEmpty(resource, { [DATA]: without(resource[DATA], isProtectionName) }),
    locals: without(own(document, "locals"), isProtectionName),
    moved: movedIn(document).filter(({ from }) => !isProtectionAddress(stringOf(from) ?? "")),
  });
}

/** A copy of a Terraform JSON document with the protection that it needs now, in place of any that it has. */
export function protect(document: object, options?: ProtectionOptions): Values {
  const plain = hasProtection(document) ? withoutProtection(document) : document;
  const { flagged, data, locals, moved } = protectionOf(plain, options);
  const resource = withEditedBlocks(plain, flagged, withPreventDestroy);
  return withNonEmpty(plain, {
    resource: { ...resource, [DATA]: { ...bodyOf(resource[DATA]), ...data } },
    locals: { ...bodyOf(own(plain, "locals")), ...locals },
    moved: [...movedIn(plain), ...moved],
  });
}
