// Checks a WebAssembly build against the perft table: node perft.mjs MODULE TABLE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [module, table] = process.argv.slice(2);
const { push, count } = (await WebAssembly.instantiate(readFileSync(module))).instance.exports;

let checked = 0;
for (const row of readFileSync(table, "utf8").split("\n").filter((line) => /^[a-z]/.test(line))) {
  const [rules, position, counts] = row.split("|").map((field) => field.trim());
  for (const [index, expected] of counts.split(" ").entries()) {
    for (const byte of Buffer.from(`${rules}|${position}`)) push(byte);
    assert.equal(count(index + 1), BigInt(expected), `${rules} | ${position} | depth ${index + 1}`);
    checked += 1;
  }
}
assert.ok(checked > 0, "the table has no rows");
console.log(`${checked} perft counts agree`);
