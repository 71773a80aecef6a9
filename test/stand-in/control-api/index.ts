import { Service } from "../service/service";
import { fill, type Contents } from "./fill";
import { ControlApiServer } from "./server";

export { ECHOED_SECRET, type Fault } from "./faults";
export { fill, type Contents } from "./fill";
export type { ControlApiServer } from "./server";

export const LIVE = "live:cn-hangzhou/rmq-1";

const started: ControlApiServer[] = [];

// This holds for every test that reads the service: no write, no password and no message.
afterEach(() => expect(started.flatMap((api) => api.forbiddenRequests.splice(0))).toEqual([]));
afterAll(() => started.forEach((api) => api.stop()));

/** Serves the service until the tests of this file are done, and points this process and its children at it. */
export async function controlApi(service = new Service()): Promise<ControlApiServer> {
  const api = await ControlApiServer.start(service);
  started.push(api);
  Object.assign(process.env, api.env);
  return api;
}

/** A fresh service, whose instance `rmq-1` has these topics and groups. */
export async function serviceWith(contents: Contents): Promise<ControlApiServer> {
  const api = await controlApi();
  fill(api.service, contents);
  return api;
}
