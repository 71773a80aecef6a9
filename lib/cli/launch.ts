#!/usr/bin/env node
import path from "node:path";
import { compile, type Bundle } from "./code-cache";

const file = path.join(__dirname, "command.js");
(compile(file).runInThisContext() as Bundle)(require, file);
