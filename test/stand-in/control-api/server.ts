import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ServiceError } from "../service/calls";
import type { Service } from "../service/service";
import { FAULTS, sendJson, type Fault } from "./faults";
import { READING_CALLS } from "./replies";

const PATH = /^\/instances\/([^/]+)(?:\/consumerGroups\/([^/]+))?(.*)$/;

interface PlannedFault {
  action: string;
  fault: Fault;
  group?: string;
  /** How many calls it still hits. */
  times: number;
}

/** The service's control API over HTTP on loopback, for the vendor's SDK to call. */
export class ControlApiServer {
  /** The action of every request. */
  readonly requests: string[] = [];
  /** Requests that write, or that could return a password or a message. They are refused. */
  readonly forbiddenRequests: string[] = [];
  mostAtOnce = 0;
  /** Added to every call. */
  delayMs = 0;
  /** The service may give a smaller page than it was asked for. */
  largestPage = 100;

  private underWay = 0;
  private readonly faults: PlannedFault[] = [];
  private readonly server = createServer((request, response) => void this.answer(request, response));

  private constructor(readonly service: Service) {}

  static async start(service: Service): Promise<ControlApiServer> {
    const api = new ControlApiServer(service);
    await once(api.server.listen(0, "127.0.0.1"), "listening");
    return api;
  }

  /** Dummy keys come first in the vendor's chain, and the last variable keeps it from a metadata address. */
  get env() {
    return {
      ROCKETMQ_IAC_ENDPOINT: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`,
      ALIBABA_CLOUD_ACCESS_KEY_ID: "dummy-key-id",
      ALIBABA_CLOUD_ACCESS_KEY_SECRET: "dummy-key-secret",
      ALIBABA_CLOUD_ECS_METADATA_DISABLED: "true",
    };
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Spoils the replies to an action: all of them, or those for one group, or the next few. */
  fail(action: string, fault: Fault, { group, times = Infinity }: { group?: string; times?: number } = {}) {
    this.faults.push({ action, fault, group, times });
  }

  private async answer(request: IncomingMessage, response: ServerResponse) {
    const action = String(request.headers["x-acs-action"]);
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    const [, instanceId = "", group = "", rest] = (PATH.exec(url.pathname) ?? []).map((part = "") =>
      decodeURIComponent(part),
    );
    const [path, dataFor] = READING_CALLS[action] ?? [];
    this.requests.push(action);
    if (!dataFor || request.method !== "GET" || path !== `${group && "/consumerGroups/GROUP"}${rest}`) {
      this.forbiddenRequests.push(`${action} ${request.method} ${url.pathname}`);
      return FAULTS.denied(response);
    }
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.underWay);
    if (this.delayMs > 0) await sleep(this.delayMs);
    this.underWay--;
    const planned = this.faults.find(
      (each) => each.action === action && each.times > 0 && (each.group ?? group) === group,
    );
    if (planned) {
      planned.times--;
      return FAULTS[planned.fault](response);
    }
    const pageNumber = Number(url.searchParams.get("pageNumber") ?? 1);
    const pageSize = Math.min(Number(url.searchParams.get("pageSize") ?? 10), this.largestPage);
    const query = { service: this.service, instanceId, group, pageNumber, pageSize };
    try {
      const data = await this.service.calls.make(action, group ? `${instanceId}:${group}` : instanceId, () =>
        dataFor(query),
      );
      sendJson(response, 200, { success: true, data });
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      sendJson(response, error.isNotFound ? 404 : 400, { success: false, code: error.code, message: error.message });
    }
  }
}
