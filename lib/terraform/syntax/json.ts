import type { Body } from "./tree";

/** Terraform JSON that was parsed already or made in memory. With the text, it has positions and its repeated keys count. */
export declare function jsonBody(file: string, document: unknown, text?: string): Body;
