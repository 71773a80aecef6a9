import { recordOf, recordsOf, type Values } from "../../model/values";

/** Terraform JSON may write one object as a list of objects, and so may an override. */
export function bodyOf(json: unknown): Values {
  return Array.isArray(json)
    ? Object.fromEntries(recordsOf(json).flatMap((part) => Object.entries(part)))
    : recordOf(json);
}
