import { load } from "../../lib/inputs/load";
import { fileWith } from "./files";

/** The Terraform JSON that `synth` writes for a manifest. */
export function rendered(manifest: object | string): any {
  const [input] = load(fileWith(manifest));
  if (input?.kind !== "configuration") throw new Error("not a manifest");
  expect(input.manifest?.mistakes).toEqual([]);
  return JSON.parse(JSON.stringify(input.configuration.documents[0]));
}
