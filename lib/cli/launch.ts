#!/usr/bin/env node
import { fromBytecode } from "../bytecode";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- only where the bytecode cannot be used
const { main } = (fromBytecode("cli.bundle.js") ?? require("#dist/cli.bundle")) as typeof import("./main");

// Exiting at once spares Node tidying a heap that it is about to drop.
process.exit(main(process.argv.slice(2)));
