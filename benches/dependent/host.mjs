// Runs the WebAssembly build, and lends it a clock and an output: node host.mjs MODULE [--bench]
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

// The program is one long call, which would otherwise stay in the code of V8's quick first compiler.
setFlagsFromString("--no-liftoff");

const [module, ...flags] = process.argv.slice(2);
const host = {
  is_measuring: () => flags.includes("--bench"),
  nanoseconds: () => process.hrtime.bigint(),
  output: (stream, start, length) => {
    const text = Buffer.from(instance.exports.memory.buffer, start, length).toString();
    (stream === 1 ? process.stdout : process.stderr).write(text);
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(module), { host });
process.exitCode = instance.exports.main(0, 0);
