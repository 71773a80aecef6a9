import { bytesOf, diffOf, editedFiles, type EditedFile } from "../io/text-edits";
import { writeFiles } from "../io/write-files";
import type { Review } from "../model/finding";
import { printable } from "../report/common";
import { counted, joined } from "../support/words";
import { print } from "./streams";

/** One fix can uncover another: a topic shows what depends on it only once it is at its new address. */
const MOST_ROUNDS = 5;
const MOST_FILES_NAMED = 5;

function filesAfterFixes(review: Review): EditedFile[] {
  return editedFiles([...review.fixes().values()].map(({ edit }) => edit));
}

/** Prints the edits and makes none. Standard output holds the diff alone, so that `git apply` can take it. */
export function printFixes(review: Review): void {
  print("stdout", diffOf(filesAfterFixes(review)));
  const fixable = review.fixes().size;
  print("stderr", `--fix can fix ${fixable} of ${counted(review.report.findings.length, "finding")}.\n`);
}

/** Makes every fix, and gives the review of what is left. */
export async function applyFixes(makeReview: () => Promise<Review>): Promise<Review> {
  const changed = new Set<string>();
  let fixed = 0;
  let review = await makeReview();
  for (let round = 0; round < MOST_ROUNDS && review.fixes().size > 0; round++) {
    const files = filesAfterFixes(review);
    writeFiles(new Map(files.map((each) => [each.file, bytesOf(each)])));
    for (const { file } of files) changed.add(file);
    fixed += review.fixes().size;
    review = await makeReview();
  }
  const where = changed.size > MOST_FILES_NAMED ? counted(changed.size, "file") : joined([...changed]);
  if (fixed > 0) print("stderr", `Fixed ${counted(fixed, "finding")} in ${printable(where)}.\n`);
  return review;
}
