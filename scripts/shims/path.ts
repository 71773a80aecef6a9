// Stands for `node:path` in the bundles, where each file that imported it would get a copy of its own at start-up.
export { default } from "path";
