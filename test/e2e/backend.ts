// Terraform's `http` and `s3` backends on loopback, in a process of its own, since the tests wait synchronously.
// It serves the files of a folder and stores nothing. Each request's method and path go into the file `requests`.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const folder = process.argv[2] as string;

function bucketListing(bucket: string, prefix: string) {
  const keys = readdirSync(path.join(folder, bucket), { recursive: true, encoding: "utf8" });
  const states = keys.filter((key) => key.startsWith(prefix) && key.endsWith(".tfstate"));
  return `<ListBucketResult>${states.map((key) => `<Contents><Key>${key}</Key></Contents>`).join("")}</ListBucketResult>`;
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
  appendFileSync(path.join(folder, "requests"), `${request.method} ${pathname}\n`);
  if (pathname === "/refused") return void response.writeHead(403).end();
  if (pathname === "/hangs") return;
  if (searchParams.has("list-type"))
    return void response.end(bucketListing(pathname, searchParams.get("prefix") ?? ""));
  try {
    const state = readFileSync(path.join(folder, pathname));
    response.writeHead(200, { "content-length": state.length }).end(state);
  } catch {
    response.writeHead(404).end("<Error><Code>NoSuchKey</Code></Error>");
  }
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));
process.stdin.on("end", () => process.exit()).resume();
