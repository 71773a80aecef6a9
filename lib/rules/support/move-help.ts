import { canBeMoved, moveOf, type AddressChange } from "../../analysis/address-changes";
import { helpFor } from "../../analysis/language";
import { keyOf, movedBlockLines } from "../../model/address";
import { quote } from "../../support/words";
import { literal, withSnippet } from "./snippets";

function helpToMove(addressChange: AddressChange): string {
  const { subject, successor } = addressChange;
  const { module, from, to } = moveOf(addressChange);
  const isHandedOver = successor.imported || subject.resource.action === "forget";
  const sentence = `tell Terraform that it only moves${isHandedOver ? ", in place of the removed and import blocks" : ""}`;
  let place = "";
  if (module !== "") place = `, in the source of ${module}`;
  else if (successor.address.startsWith("module.")) place = ", in the root module";
  return helpFor(successor, {
    constructs: withSnippet(sentence, [`movedFrom: ${literal(subject.address)},`]),
    manifest: withSnippet(sentence, [`movedFrom: ${literal(subject.address)}`]),
    hcl: withSnippet(sentence + place, movedBlockLines(from, to)),
    json: withSnippet(sentence + place, [`"moved": [{ "from": ${literal(from)}, "to": ${literal(to)} }],`]),
  });
}

function helpToHandOver({ subject, successor }: AddressChange): string {
  const { address, stack } = subject.resource;
  const sentence = `import it in stack ${quote(successor.stack.name)}, and forget it in stack ${quote(stack.name)}`;
  // A removed block cannot name one instance of a block or of a module.
  if (address.includes("[")) return `${sentence} with \`terraform state rm\``;
  const removed = JSON.stringify([{ from: address, lifecycle: { destroy: false } }]);
  const block = ["removed {", `  from = ${address}`, "", "  lifecycle {", "    destroy = false", "  }", "}"];
  return helpFor(subject, {
    constructs: withSnippet(sentence, [`stack.addOverride("removed", ${removed});`]),
    manifest: withSnippet(`${sentence}, in a .tf file beside its output`, block),
    hcl: withSnippet(sentence, block),
    json: withSnippet(sentence, [`"removed": ${removed},`]),
  });
}

/** How to keep a topic or group whose address changes. */
export function moveAdvice(addressChange: AddressChange): string {
  const { subject, successor } = addressChange;
  if (canBeMoved(addressChange)) return helpToMove(addressChange);
  if (subject.resource.stack !== successor.stack) return helpToHandOver(addressChange);
  return /^\[\d/.test(keyOf(subject.address))
    ? "removing an item shifts every later count index; first switch to for_each with the names as keys, with a moved block from each index to its key"
    : "keep each name at the address that it has";
}
