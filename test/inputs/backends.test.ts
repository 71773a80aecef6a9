import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { baselinesOf } from "../../lib/inputs/baseline/backend";
import { configurationInput } from "../../lib/inputs/configuration-input";
import { offline } from "../e2e/project";
import { succeed } from "../support/cli";
import { folderWith, ROOT, writeInto } from "../support/files";
import { describeWith } from "../support/programs";

/** A state that holds one object, whose name tells it from the others. It needs no provider. */
const stateCalled = (name: string) => ({
  version: 4,
  terraform_version: "1.6.0",
  serial: 1,
  lineage: name,
  resources: [
    {
      mode: "managed",
      type: "terraform_data",
      name,
      provider: 'provider["terraform.io/builtin/terraform"]',
      instances: [{ schema_version: 0, attributes: { id: name } }],
    },
  ],
});

const served = folderWith({
  "real.tfstate": stateCalled("real"),
  "bucket/envs/prod/mq.tfstate": stateCalled("prod"),
  requests: "",
});
const requests = () => readFileSync(path.join(served, "requests"), "utf8");
const environment = process.env;
let server: ChildProcessWithoutNullStreams;
let origin: string;

beforeAll(async () => {
  server = spawn(process.execPath, ["--import", "tsx", path.join(ROOT, "test/e2e/backend.ts"), served], { cwd: ROOT });
  origin = `http://127.0.0.1:${String((await once(server.stdout, "data"))[0]).trim()}`;
});
afterAll(() => void server.stdin.end());
afterEach(() => (process.env = environment));

const http = (file?: string) => ({ backend: { http: { address: file && `${origin}/${file}`, retry_max: 0 } } });
const s3 = (prefix: string) => ({
  backend: {
    s3: {
      bucket: "bucket",
      key: "mq.tfstate",
      workspace_key_prefix: prefix,
      region: "us-east-1",
      endpoints: { s3: origin },
      access_key: "dummy",
      secret_key: "dummy",
      use_path_style: true,
      skip_credentials_validation: true,
      skip_metadata_api_check: true,
      skip_requesting_account_id: true,
    },
  },
});

function engineHelpers(engine: string) {
  const env = () => ({ ...offline(), AWS_EC2_METADATA_DISABLED: "true", TERRAFORM_BINARY_NAME: engine });
  return {
    /** A stack's folder in which the engine has run these commands. */
    after(document: object, ...commands: string[][]) {
      const cwd = folderWith({ "main.tf.json": document });
      for (const args of commands) succeed(engine, args, { cwd, env: env() });
      return cwd;
    },
    /** The one object of the state that is found, or why there is none. */
    found(folder: string, document: object, more: object = {}) {
      process.env = { ...environment, ...env(), ...more };
      const [baseline] = baselinesOf([{ folder, input: configurationInput("main.tf.json", [{ ...document }], []) }]);
      return baseline?.unreadable ?? baseline?.state?.deployment.objects[0]?.address ?? "no state";
    },
  };
}

for (const engine of ["terraform", "tofu"]) {
  describeWith([engine], `a backend, with ${engine}`, () => {
    const { after, found } = engineHelpers(engine);
    const REAL = "terraform_data.real";
    afterEach(() => expect(requests()).not.toMatch(/^(?!GET|HEAD)./m));

    test("that holds no state is a first deploy", () => {
      expect(found(folderWith(), { terraform: http("absent") })).toBe("no state");
    });

    test.each([
      ["left out", undefined],
      ["a placeholder", "placeholder"],
    ])("whose address is %s takes it from the last init, or from TF_CLI_ARGS_init", (_, address) => {
      const document = { terraform: http(address) };
      const option = `-backend-config=address=${origin}/real.tfstate`;
      expect(found(after(document, ["init", option]), document)).toBe(REAL);
      expect(found(folderWith(), document, { TF_CLI_ARGS_init: `-upgrade "${option}"` })).toBe(REAL);
    });

    test("takes a file of settings from the stack's folder", () => {
      const folder = folderWith({ "my env.hcl": `address = "${origin}/real.tfstate"` });
      expect(found(folder, { terraform: http() }, { TF_CLI_ARGS_init: "-backend-config 'my env.hcl'" })).toBe(REAL);
    });

    test("that is local takes its path in the same two ways", () => {
      const document = { terraform: { backend: { local: { path: "placeholder" } } } };
      const [option, files] = ["-backend-config=path=states/real", { "states/real": stateCalled("real") }];
      expect(found(writeInto(after(document, ["init", option]), files), document)).toBe(REAL);
      expect(found(folderWith(files), document, { TF_CLI_ARGS_init: option })).toBe(REAL);
    });

    test("that has changed is no first deploy, and its state is not migrated", () => {
      const folder = after({ terraform: http("real.tfstate") }, ["init"]);
      const moved = { terraform: http("absent") };
      expect(found(folder, moved, { TF_CLI_ARGS_init: "-migrate-state -force-copy" })).toContain("has changed");
      expect(found(folder, {})).toContain("has changed");
      expect(found(folder, moved, { TF_CLI_ARGS_init: "-reconfigure" })).toBe("no state");
      expect(found(folderWith({ "terraform.tfstate": stateCalled("real") }), moved)).toContain(
        "still has a local state",
      );
    });

    test("with workspaces gives the selected one, and refuses a misspelt one or a changed prefix", () => {
      const document = { terraform: s3("envs") };
      const folder = after(document, ["init"], ["workspace", "select", "prod"]);
      expect(found(folder, document)).toBe("terraform_data.prod");
      expect(found(folder, document, { TF_WORKSPACE: "prd" })).toContain('"prd" does not exist');
      expect(found(folder, { terraform: s3("environments") })).toContain("has changed");
    });
  });
}

describeWith(["tofu"], "OpenTofu's encrypted state", () => {
  const { after, found } = engineHelpers("tofu");
  const encryption = {
    key_provider: { pbkdf2: { main: { passphrase: "${var.passphrase}", iterations: 200_000 } } },
    method: { aes_gcm: { main: { keys: "${key_provider.pbkdf2.main}" } } },
    state: { method: "method.aes_gcm.main" },
  };
  const variable = { passphrase: { default: "correct horse battery staple" } };

  test("is decrypted by OpenTofu, and is never taken for an empty one", () => {
    const local = { terraform: { encryption }, variable, resource: { terraform_data: { secret: {} } } };
    const folder = after(local, ["apply", "-auto-approve"]);
    expect(found(folder, local, { TERRAFORM_BINARY_NAME: "" })).toBe("terraform_data.secret");
    expect(found(folder, local, { TF_VAR_passphrase: "another passphrase, as long" })).toMatch(/decrypt/);

    writeInto(served, { encrypted: readFileSync(path.join(folder, "terraform.tfstate")) });
    expect(found(folderWith(), { terraform: { ...http("encrypted"), encryption }, variable })).toBe(
      "terraform_data.secret",
    );
    expect(found(folderWith(), { terraform: http("encrypted") })).toMatch(/encrypt/);
  });
});

describeWith(["terraform"], "an interrupt", () => {
  test.each(["SIGINT", "SIGTERM"] as const)("by %s leaves no scratch folder", async (signal) => {
    const TMPDIR = folderWith();
    writeInto(served, { requests: "" });
    const worker = spawn(process.execPath, [require.resolve("#dist/pull-states")], {
      env: { ...environment, ...offline(), TMPDIR },
    });
    const question = {
      engine: "terraform",
      document: { terraform: http("hangs") },
      wants: "state",
      backendConfig: "",
      workspace: "default",
    };
    worker.stdin.end(JSON.stringify([question, question]));
    while (!requests().includes("/hangs")) await setTimeout(20);
    expect(readdirSync(TMPDIR)).not.toEqual([]);
    worker.kill(signal);
    await once(worker, "close");
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});
