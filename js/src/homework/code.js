// Which version a name gets, and the code that a student hands in. It is the twin of
// teaching/classroom/homework_formats.py and engine/formats/checked_code.py, which give the reasons. One table of cases tests both.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

export const MAX_NAME = 60;

const PREFIX = "PSH1";
const PREFIX_DIGIT = 3n;
const ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ";
const BASE = BigInt(ALPHABET.length);
const BODY_LENGTH = 48;
const CHECK_LENGTH = 6;
const MODULUS = 387_420_479n;
const PRIME = 2n ** 61n - 1n;

/** @param {string} typed */
export function cleanName(typed) {
  const seen = typed.replace(/[\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e\u2066-\u2069]/g, "");
  return singleSpaced(seen.normalize("NFC").replace(/[\p{Cc}\p{Cs}]/gu, " "));
}

/**
 * What one student's spellings of a clean name share, as in teaching/classroom/names.py.
 * @param {string} name
 */
export const nameKey = (name) => name.normalize("NFKC").toLowerCase().toUpperCase().replace(/[ '’]/g, "");

/**
 * @param {string} name
 * @param {string} homework Its id.
 * @param {number} versions
 * @param {Record<string, string>} letters
 */
export function versionNumber(name, homework, versions, letters) {
  const bare = name
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036f]|[ '’]/g, "");
  const plain = [...bare].map((letter) => letters[letter] ?? letter).join("");
  const mixed = (asNumber(utf8(plain)) + BigInt(`0x${homework}`)) ** 3n % PRIME;
  return 1 + Number(mixed % BigInt(versions));
}

/** @param {string} id A student's, as typed. @param {string} homework */
export function hiddenId(id, homework) {
  const key = nameKey(id).replace(/^0*([0-9]+?)(?:\.0)?$/, "$1");
  return bytesToHex(sha256(Uint8Array.from(utf8(`${homework} ${key}`)))).slice(0, 12);
}

/**
 * @param {string} name
 * @param {string} homework
 * @param {string[]} answers
 */
export function handInCode(name, homework, answers) {
  const encoded = utf8(name);
  const number = asNumber([
    encoded.length,
    ...encoded,
    ...utf8([...answers.map(singleSpaced), homework].join("\n")),
  ]);
  const body = spell(number, BODY_LENGTH);
  const whole = (PREFIX_DIGIT * BASE ** BigInt(body.length) + number) * BASE ** BigInt(CHECK_LENGTH);
  return PREFIX + body + spell((MODULUS + 1n - (whole % MODULUS)) % MODULUS, CHECK_LENGTH);
}

/**
 * An answer as a code holds it.
 * @param {import("../lesson/types.js").Step} step
 * @param {string} given
 */
export function coded({ choices = [] }, given) {
  const at = choices.findIndex(([text]) => text === given);
  return at < 0 ? given : `#${at + 1}`;
}

/** @param {string} text */
const singleSpaced = (text) => text.replace(/\s+/g, " ").trim();

/** @param {string} text */
const utf8 = (text) => [...new TextEncoder().encode(text)];

/** @param {number[]} bytes The lowest first. */
const asNumber = (bytes) => bytes.reduceRight((number, byte) => number * 256n + BigInt(byte), 0n);

/** @param {bigint} number @param {number} length */
function spell(number, length) {
  const digits = [...number.toString(ALPHABET.length)];
  return digits
    .map((digit) => ALPHABET[Number.parseInt(digit, ALPHABET.length)])
    .join("")
    .padStart(length, ALPHABET[0]);
}
