import type { Values } from "../../model/values";
import { Configuration } from "./blocks";

/** A root module that is made of documents of Terraform JSON in memory. */
export function configurationOf(documents: readonly Values[]): Configuration {
  return new Configuration(documents);
}
