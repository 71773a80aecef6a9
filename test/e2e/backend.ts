// Terraform's `http` backend on loopback, in a process of its own, since the tests wait synchronously.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const server = createServer((request, response) => {
  if (request.url === "/refused") return void response.writeHead(403).end();
  try {
    response.end(readFileSync(path.join(process.argv[2] as string, path.basename(request.url ?? ""))));
  } catch {
    response.writeHead(404).end();
  }
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));
process.stdin.on("end", () => process.exit()).resume();
