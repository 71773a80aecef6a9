import { isUtf8 } from "node:buffer";
import { nodeCrypto } from "../../../support/libraries";
import { cannotTell, fail } from "../errors";
import { STRING } from "../types";
import type { Type, Value } from "../value";
import { listValue, objectValue, stringValue, type Entry } from "../values";
import { CALLS_A_LIBRARY, fixed, GIVES_STRING, text, type Functions, type TerraformFunction } from "./define";
import { csv } from "./libraries";

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

export function encodingFunctions(): Functions {
  return {
    base64decode: fixed([text], (value) => utf8Text(decodeBase64(value)), GIVES_STRING),
    base64encode: fixed([text], (value) => Buffer.from(value).toString("base64"), GIVES_STRING),
    base64sha256: hash("sha256", "base64"),
    base64sha512: hash("sha512", "base64"),
    csvdecode: fixed([text], decodeCsv, CALLS_A_LIBRARY),
    md5: hash("md5", "hex"),
    sha1: hash("sha1", "hex"),
    sha256: hash("sha256", "hex"),
    sha512: hash("sha512", "hex"),
    textdecodebase64: fixed([text, encodingNamed], decodeText, GIVES_STRING),
    textencodebase64: fixed(
      [text, encodingNamed],
      (value, encoding) => Buffer.from(value, encoding).toString("base64"),
      GIVES_STRING,
    ),
    urlencode: fixed([text], encodeUrl, GIVES_STRING),
  };
}

function hash(algorithm: string, encoding: "hex" | "base64"): TerraformFunction {
  return fixed([text], (value) => nodeCrypto().createHash(algorithm).update(value).digest(encoding), {
    ...GIVES_STRING,
    ...CALLS_A_LIBRARY,
  });
}

export function utf8Text(bytes: Uint8Array): string {
  return isUtf8(bytes) ? Buffer.from(bytes).toString() : fail("the content is not UTF-8 text");
}

function decodeBase64(value: string): Buffer {
  const digits = value.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || !BASE64.test(digits)) fail("the text is not valid Base64");
  return Buffer.from(digits, "base64");
}

function encodingNamed(name: Value): BufferEncoding {
  const encoding = text(name).toLowerCase();
  return encoding === "utf-8" || encoding === "utf-16le" ? encoding : cannotTell();
}

function decodeText(value: string, encoding: BufferEncoding): string {
  const bytes = decodeBase64(value);
  const decoded = bytes.toString(encoding);
  const isDamaged = /[\p{Surrogate}\uFFFD]/u.test(decoded) || Buffer.byteLength(decoded, encoding) !== bytes.length;
  return isDamaged ? fail("the content is not text in this encoding") : decoded;
}

function encodeUrl(value: string): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(Buffer.from(value).toString())
    .replace(/[!'()*]/g, escape)
    .replaceAll("%20", "+");
}

function decodeCsv(source: string): Value {
  const [header = fail("the header line is missing"), ...rows] = recordsOf(source);
  const type: Type = { kind: "object", attributes: new Map(header.map((name) => [name, STRING])) };
  if (type.attributes.size < header.length) fail("two columns have the same name");
  const objectOf = (row: readonly string[]): Value =>
    objectValue(header.map((name, column): Entry => [name, stringValue(row[column] ?? "")]));
  return listValue(type, rows.map(objectOf));
}

function recordsOf(source: string): string[][] {
  const { parse, CsvError } = csv();
  const lines = source.replace(/\r(?:\n|$)/g, "\n");
  // Go skips an empty line, but not a line with an empty quoted field. The library skips both.
  if (/^""$/m.test(lines)) cannotTell();
  try {
    return parse(lines, { skip_empty_lines: true, record_delimiter: "\n" });
  } catch (error) {
    if (error instanceof CsvError) fail("the text is not valid CSV");
    throw error;
  }
}
