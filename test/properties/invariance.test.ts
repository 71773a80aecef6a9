import fc from "fast-check";
import { logicalIdOf } from "../../lib/model/logical-id";
import { escapeText } from "../../lib/render/template";
import { splitTemplate } from "../../lib/terraform/syntax/parse";
import { firstPlanOf, stateOf } from "../support/engine";
import { rendered } from "../support/render";
import { checked, essenceOf } from "../support/verdicts";
import { manifests, RUNS } from "./arbitraries";

const verdict = (input: object | string) => essenceOf(checked(input));

test("the verdict does not depend on the input's format", () => {
  fc.assert(
    fc.property(manifests, (manifest) => {
      const document = rendered(manifest);
      for (const other of [document, firstPlanOf(document), stateOf(document)])
        expect(verdict(other)).toEqual(verdict(manifest));
    }),
    RUNS,
  );
});

test("the verdict does not depend on order", () => {
  const reversed = (value: object) =>
    JSON.parse(JSON.stringify(value), (_, item) =>
      Array.isArray(item)
        ? item.reverse()
        : item?.constructor === Object
          ? Object.fromEntries(Object.entries(item).reverse())
          : item,
    );
  fc.assert(
    fc.property(manifests, (manifest) => {
      for (const input of [manifest, rendered(manifest), stateOf(rendered(manifest))])
        expect(verdict(reversed(input))).toEqual(verdict(input));
    }),
    RUNS,
  );
});

test("the verdict does not depend on addresses", () => {
  fc.assert(
    fc.property(manifests, (manifest) => {
      const renamed = JSON.stringify(rendered(manifest)).replace(
        /\bmq__(\w)/g,
        (_, letter) => `z${200 - letter.charCodeAt(0)}`,
      );
      expect(verdict(renamed)).toEqual(verdict(manifest));
    }),
    RUNS,
  );
});

test("no two names share an address, and every address is one that Terraform takes", () => {
  const parts = fc.array(fc.string({ unit: fc.constantFrom("a", "_", "-", "1", "%", "é", "5f"), maxLength: 3 }), {
    minLength: 1,
    maxLength: 3,
  });
  const owners = new Map<string, string>();
  for (const each of fc.sample(parts, { ...RUNS, numRuns: 20_000 })) {
    const id = logicalIdOf(each);
    expect([/^[A-Za-z_][\w-]*$/.test(id), owners.get(id) ?? JSON.stringify(each)]).toEqual([
      true,
      JSON.stringify(each),
    ]);
    owners.set(id, JSON.stringify(each));
  }
});

test("escaped text reads back as itself", () => {
  const text = fc.string({ unit: fc.constantFrom("$", "%", "{", "}", '"', "a"), minLength: 1 });
  fc.assert(
    fc.property(text, (each) => expect(splitTemplate("text", escapeText(each))).toEqual([each])),
    { ...RUNS, numRuns: 2000 },
  );
});
