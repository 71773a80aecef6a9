const shared = {
  transform: { "\\.[jt]s$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  // The text decoder is published only as an ES module.
  transformIgnorePatterns: ["/node_modules/(?!@exodus/bytes/)", "<rootDir>/dist/"],
  modulePathIgnorePatterns: ["<rootDir>/.tools", "<rootDir>/.stryker-tmp"],
};

module.exports = {
  testTimeout: 120_000,
  projects: [
    { ...shared, displayName: "cdktf", testMatch: ["<rootDir>/test/**/*.test.ts"] },
    {
      ...shared,
      displayName: "cdktn",
      testMatch: ["<rootDir>/test/constructs/**/*.test.ts"],
      moduleNameMapper: { "^cdktf$": "cdktn" },
    },
  ],
};
