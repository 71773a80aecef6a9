# yaml-language-server: $schema=../../schemas/config.schema.json
customRules: [retry-ceiling.ts]
