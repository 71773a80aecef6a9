import { App } from "cdktf";
import { environments } from "./environments";
import { MessagingStack } from "./messaging";

const app = new App();
for (const [name, environment] of Object.entries(environments)) new MessagingStack(app, name, environment);
app.synth();
console.log(`Checked, and synthesized into ${app.outdir}.`);
