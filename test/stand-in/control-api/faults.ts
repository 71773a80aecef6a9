import type { ServerResponse } from "node:http";

export function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** A real refusal can repeat the signed request. Tests look for this text in what the command prints. */
export const ECHOED_SECRET = "echoed-security-token";

const refusal = (code: string) => ({ success: false, code, message: `refused: ${ECHOED_SECRET}`, requestId: "1" });

/** The ways in which a reply can go wrong. The codes are made up, since the vendor lists none. */
export const FAULTS = {
  denied: (response) => sendJson(response, 403, refusal("Forbidden.RAM")),
  badKey: (response) => sendJson(response, 400, refusal("SignatureDoesNotMatch")),
  throttled: (response) => sendJson(response, 400, refusal("Throttling.User"), { "x-acs-retry-after": "5" }),
  serverError: (response) => sendJson(response, 503, refusal("ServiceUnavailable")),
  unsuccessful: (response) => sendJson(response, 200, refusal("InternalError")),
  noData: (response) => sendJson(response, 200, { success: true }),
  wrongShape: (response) => sendJson(response, 200, { success: true, data: "none" }),
  notJson: (response) => void response.writeHead(502).end(`<html>${ECHOED_SECRET}</html>`),
  slow: () => undefined,
  stalled: (response) => void response.writeHead(200, { "content-length": 100 }).write('{"success":'),
  cutOff: (response) =>
    void response.writeHead(200, { "content-length": 100 }).write('{"success":', () => response.destroy()),
} satisfies Record<string, (response: ServerResponse) => void>;

export type Fault = keyof typeof FAULTS;
