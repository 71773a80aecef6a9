import type { Review } from "../model/finding";
import { asJson, type FormatOptions } from "./common";
import { formatGithub } from "./github";
import { formatGitlab } from "./gitlab";
import { formatJunit } from "./junit";
import { formatMarkdown } from "./markdown";
import { formatSarif } from "./sarif";
import { formatText } from "./text";

const REPORTERS = {
  text: ({ report, fixes }, options) => formatText(report, options, fixes().size),
  json: ({ report }) => asJson(report),
  sarif: formatSarif,
  github: formatGithub,
  gitlab: formatGitlab,
  junit: formatJunit,
  markdown: formatMarkdown,
} satisfies Record<string, (review: Review, options: FormatOptions) => string>;

export type Format = keyof typeof REPORTERS;

export const FORMATS = Object.keys(REPORTERS) as Format[];

export function formatReview(review: Review, format: Format, options: FormatOptions = {}): string {
  return REPORTERS[format](review, options);
}
