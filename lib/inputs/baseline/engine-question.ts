import type { InitSettings } from "./init-settings";

/** What to ask Terraform or OpenTofu about one backend. */
export interface EngineQuestion extends InitSettings {
  readonly engine: string;
  /** Terraform JSON with the backend, and no resources. */
  readonly document: object;
  /** The state, or the backend's settings as `init` records them. */
  readonly wants: "state" | "settings";
}

export type EngineAnswer = { readonly text: string } | { readonly failure: string };

export function missingWorkspace(workspace: string): string {
  return `the workspace ${JSON.stringify(workspace)} does not exist; correct its name, or create it with \`terraform workspace new\``;
}
