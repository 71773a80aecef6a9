import { acl, ACL, terraform } from "../support/builders";
import { stateOf } from "../support/engine";
import { checked, outcomes } from "../support/verdicts";

const withAcls = (acls: object, more = {}) => terraform({ resources: { [ACL]: acls }, ...more });
const against = stateOf(withAcls({ old: acl() }));

test.each([
  ["the same ACL at a new address", withAcls({ new: acl() }), ["warning acl.new"]],
  ["a moved one", withAcls({ new: acl() }, { moved: [{ from: `${ACL}.old`, to: `${ACL}.new` }] }), []],
  ["one for another account", withAcls({ new: acl({ username: "other" }) }), []],
  [
    "one that waits for the old address to change",
    withAcls({ old: acl({ resource_name: "u" }), new: acl({ depends_on: [`${ACL}.old`] }) }),
    [],
  ],
])("duplicate-resource, for %s", (_, document, expected) =>
  expect(outcomes(checked(document, { against }), "duplicate-resource")).toEqual(expected),
);
