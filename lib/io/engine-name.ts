/* eslint-disable @typescript-eslint/no-require-imports -- only a command that runs the engine needs it */

function isInstalled(program: string): boolean {
  return (require("which") as typeof import("which")).sync(program, { nothrow: true }) !== null;
}

/** The program that plans and applies: `TERRAFORM_BINARY_NAME`, else Terraform or OpenTofu, whichever is installed. */
export function engineName(): string {
  return process.env.TERRAFORM_BINARY_NAME || (["terraform", "tofu"].find(isInstalled) ?? "terraform");
}
