import { load } from "js-yaml";
import { readFileSync } from "node:fs";
import path from "node:path";
import { race } from "./measure";
import { againstGoal, type Table } from "./table";
import { folder, ROOT } from "./workspace";

const FIRST_RELEASE = "035e573";

/** As on a new runner: a fresh copy of a commit, and an empty npm cache. */
function cold(commit: string, install: string) {
  const check = "node dist/cli.js check examples/manifest/rocketmq.yaml";
  const copy = `rm -rf cold && mkdir cold && git -C '${ROOT}' archive ${commit} | tar -x -C cold && cd cold`;
  return ["env", "npm_config_cache=npm-cache", "bash", "-ec", `${copy} && { ${install}\n} && ${check} || exit 2`];
}

export function actionTable(): Table {
  const [install] = (load(readFileSync(path.join(ROOT, "action.yml"), "utf8")) as any).runs.steps;
  const { ours, peer } = race(
    { ours: cold("HEAD", install.run), peer: cold(FIRST_RELEASE, "npm ci --no-audit --no-fund") },
    folder,
  );
  return [
    ["The Action, from a cold runner", "Release 0.1.0", "Faster", "Goal"],
    [`${ours.seconds.toPrecision(3)} s`, `${peer.seconds.toPrecision(3)} s`, ...againstGoal(ours, peer, 3)],
  ];
}
