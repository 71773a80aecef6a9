import { markdownTable } from "../support/libraries";
import type { Example, RuleHelp } from "../model/rule";

function levelOf({ severity, fixed }: RuleHelp): string {
  return fixed ? `${severity}, fixed` : severity;
}

function fenced(source: string): string {
  return `\`\`\`${source.startsWith("{") ? "json" : "yaml"}\n${source}\`\`\``;
}

function examplesOf({ bad, good }: { bad: Example; good: Example }): string[] {
  const deployed = bad.before === undefined ? [] : ["With this deployed:", fenced(bad.before)];
  if (bad.live !== undefined && good.live !== undefined) {
    const reports = [
      "It is reported when the service says:",
      fenced(bad.live),
      "But not when it says:",
      fenced(good.live),
    ];
    return [...deployed, "Take this manifest:", fenced(bad.after), ...reports];
  }
  if (bad.config !== undefined && good.config !== undefined) {
    const reports = ["This configuration is reported:", fenced(bad.config), "This one is not:", fenced(good.config)];
    return ["Take this Terraform:", fenced(bad.after), ...reports];
  }
  return [...deployed, "This is reported:", fenced(bad.after), "This is not:", fenced(good.after)];
}

/** One rule's page, in Markdown that also reads well in a terminal. */
export function formatRule(rule: RuleHelp): string {
  const { id, summary, explanation, examples } = rule;
  const parts = [`## ${id}`, `${summary} (${levelOf(rule)})`, explanation, ...(examples ? examplesOf(examples) : [])];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function formatRuleList(rules: readonly RuleHelp[], link: (id: string) => string = String): string {
  const rows = rules.map((rule) => [link(rule.id), levelOf(rule), rule.summary]);
  const table = markdownTable()([["Rule", "Default", "Reported when"], ...rows], { delimiterEnd: false });
  // The last column is long, so it is not padded to its full width.
  return `${table.replace(/ +$/gm, "").replace(/-{40,}$/m, "---")}\n`;
}
