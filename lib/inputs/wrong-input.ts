import { InputError } from "../support/input-error";
import { MAKE_A_PLAN } from "../terraform/plan/changes";

const CHARACTERS_TO_LOOK_AT = 65_536;

/** Files that people bring by mistake, with the command that makes the right one. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^\s*$/, `it is empty; make a plan with: ${MAKE_A_PLAN}`],
  [
    /^PK(?:.{2,40}tfplan|[^ -\uFFFF])/s,
    "it is a binary plan; convert it with: terraform show -json tfplan > plan.json",
  ],
  [/\0/, `it is binary, or UTF-16 with no byte order mark; save it as UTF-8, or make a plan with: ${MAKE_A_PLAN}`],
  [/^\s*```/, "it begins with a Markdown code fence; remove the fences"],
  [/^\s*\/[/*]/, "it begins with a comment, which JSON does not allow; remove it"],
  [/^\s*\{\s*"@level"/, `it is the log that \`terraform plan -json\` prints, not the plan; run: ${MAKE_A_PLAN}`],
  [
    /^\[command\]/,
    "it starts with a line from setup-terraform's wrapper; set terraform_wrapper: false, then run: " + MAKE_A_PLAN,
  ],
  [
    /^(?:(?:resource|data|module|variable|provider|output)\s+"[\w-]+"[^\n:]{0,200}|(?:terraform|locals)\s*)\{/m,
    "it is Terraform's own syntax (HCL); save it in a file whose name ends in .tf, and check that file's folder",
  ],
  [
    /^(?:Terraform|OpenTofu) (?:will perform|used the selected)/m,
    `it is a plan printed for people; run: ${MAKE_A_PLAN}`,
  ],
];

export function refuseWrongInput(file: string, text: string): void {
  const start = text.length > CHARACTERS_TO_LOOK_AT ? text.trimStart().slice(0, CHARACTERS_TO_LOOK_AT) : text;
  if (start.trim() === "" && /\.ya?ml$/i.test(file))
    throw new InputError(file, "it is empty; a manifest needs `instances` or `existingInstances`");
  const mistake = MISTAKES.find(([sign]) => sign.test(start));
  if (mistake) throw new InputError(file, mistake[1]);
}

export function unrelatedFile(file: string): InputError {
  return new InputError(
    file,
    `it is not a manifest, Terraform JSON, a plan or a state; make a plan with: ${MAKE_A_PLAN}`,
  );
}

export function planAsBaseline(file: string): InputError {
  return new InputError(file, "a plan cannot be a baseline; check it on its own, or compare with a state");
}

export function stateAsChange(file: string): InputError {
  return new InputError(file, "a state is not a change; check it on its own, or give it to --against");
}
