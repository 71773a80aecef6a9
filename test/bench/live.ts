import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { fill } from "../stand-in/control-api/fill";
import { ControlApiServer } from "../stand-in/control-api/server";
import { Service } from "../stand-in/service/service";
import { againstGoal, count, type Table } from "./table";

const GROUPS = 1000;
const DELAY_MS = 50;
const GOAL = 8;
const LIBRARY = path.resolve(__dirname, "../../dist/check.js");

function busyService() {
  const service = new Service();
  const numbers = Array.from({ length: GROUPS }, (_, index) => index);
  const groups = numbers.map((n) => [`group-${n}`, { deadLetterTopic: `dead-${n}`, unread: { [`topic-${n}`]: n } }]);
  fill(service, { topics: numbers.flatMap((n) => [`topic-${n}`, `dead-${n}`]), groups: Object.fromEntries(groups) });
  return service;
}

/** Times a whole process, loading the SDK included. This one must stay free to answer its calls. */
async function timeAudit(api: ControlApiServer, calls: object) {
  const options = JSON.stringify({ config: false, calls });
  const program = `require(${JSON.stringify(LIBRARY)}).checkLive("live:cn-hangzhou/rmq-1", ${options})
    .then(({ checked }) => console.log(checked.groups))`;
  api.requests.length = 0;
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", program], {
    env: { ...process.env, ...api.env },
  });
  if (Number(stdout) !== GROUPS) throw new Error(`the audit saw ${stdout} groups`);
  return { seconds: (performance.now() - start) / 1000 };
}

/** An audit of the stand-in service, with a delay added to each call. One call after another takes about 3 minutes. */
export async function liveTable(): Promise<Table> {
  const api = await ControlApiServer.start(busyService());
  api.delayMs = DELAY_MS;
  try {
    const ours = await timeAudit(api, {});
    const oneByOne = await timeAudit(api, { concurrency: 1 });
    return [
      ["Audit", "Calls", "rocketmq-iac", "One call after another", "Faster", "Goal"],
      [
        `${count(GROUPS)} groups, ${DELAY_MS} ms a call`,
        count(api.requests.length),
        ...[ours, oneByOne].map(({ seconds }) => `${seconds.toPrecision(3)} s`),
        ...againstGoal(ours, oneByOne, GOAL),
      ],
    ];
  } finally {
    api.stop();
  }
}
