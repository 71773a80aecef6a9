import type { Environment } from "./messaging";

// Each environment is a stack with a state of its own. Put in your own ids before the first deploy.
export const environments: Record<string, Environment> = {
  dev: {
    region: "cn-hangzhou",
    spec: "rmq.s2.2xlarge",
    vpcId: "vpc-your-dev",
    vswitchIds: ["vsw-your-dev"],
    contactGroup: "developers",
  },
  prod: {
    region: "cn-hangzhou",
    spec: "rmq.p2.4xlarge",
    vpcId: "vpc-your-prod",
    vswitchIds: ["vsw-your-prod-a", "vsw-your-prod-b"],
    contactGroup: "on-call",
  },
};
