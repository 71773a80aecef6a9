import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import path from "node:path";

export type Behaviour = "fail" | "hang" | "throttle";

interface Backoff {
  initialMs: number;
  multiplier: number;
  maxMs: number;
}

const PROTOCOL = path.join(path.dirname(require.resolve("rocketmq-client-nodejs/package.json")), "proto");
const OK = { status: { code: "OK" } };
const ERROR_CODES = { fail: "INTERNAL_SERVER_ERROR", throttle: "TOO_MANY_REQUESTS" };

const durationOf = (ms: number) => ({ seconds: Math.floor(ms / 1000), nanos: (ms % 1000) * 1e6 });

/** A RocketMQ proxy on loopback that never takes a message. `sends` has the timeout that each attempt came with. */
export async function startBroker(behaviour: Behaviour, { initialMs, multiplier, maxMs }: Backoff) {
  const protocol: any = grpc.loadPackageDefinition(
    loadSync("apache/rocketmq/v2/service.proto", { includeDirs: [PROTOCOL], enums: String }),
  );
  const server = new grpc.Server();
  const sends: { timeoutMs: number }[] = [];
  const backoffPolicy = {
    maxAttempts: 3,
    exponentialBackoff: { initial: durationOf(initialMs), max: durationOf(maxMs), multiplier },
  };
  server.addService(protocol.apache.rocketmq.v2.MessagingService.service, {
    QueryRoute({ request: { topic, endpoints } }: any, reply: any) {
      const broker = { name: "broker", id: 0, endpoints };
      const acceptMessageTypes = ["NORMAL", "FIFO", "TRANSACTION"];
      reply(null, { ...OK, messageQueues: [{ topic, id: 0, permission: "READ_WRITE", broker, acceptMessageTypes }] });
    },
    Telemetry(stream: any) {
      const settings = { backoffPolicy, publishing: { maxBodySize: 4096, validateMessageType: true } };
      stream.on("data", () => stream.write({ ...OK, settings }));
      stream.on("end", () => stream.end());
    },
    SendMessage(call: any, reply: any) {
      sends.push({ timeoutMs: Number(call.getDeadline()) - Date.now() });
      if (behaviour !== "hang") reply(null, { status: { code: ERROR_CODES[behaviour] } });
    },
    NotifyClientTermination: (_: unknown, reply: any) => reply(null, OK),
    Heartbeat: (_: unknown, reply: any) => reply(null, OK),
  });
  const port = await new Promise<number>((resolve, reject) =>
    server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, bound) =>
      error ? reject(error) : resolve(bound),
    ),
  );
  return { endpoints: `127.0.0.1:${port}`, sends, stop: () => new Promise((resolve) => server.tryShutdown(resolve)) };
}
