const shared = {
  transform: { "\\.[jt]s$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  transformIgnorePatterns: ["/node_modules/", "<rootDir>/dist/"],
  modulePathIgnorePatterns: ["<rootDir>/.tools"],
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
