// The library, compiled to WebAssembly. `src/requests.rs` lists what it answers.

const response = await fetch("jumprace.wasm");
if (!response.ok) throw new Error(`the server answered ${response.status} for jumprace.wasm`);
// Not `instantiateStreaming`, which fails unless the server knows the file's media type.
const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
const { memory, reserve, answer, reply_len } = instance.exports;

/** Gives the reply to a request, or throws the library's error. */
export function ask(request, file = []) {
  const json = new TextEncoder().encode(JSON.stringify(request));
  const start = reserve(json.length + file.length);
  new Uint8Array(memory.buffer).set(json, start);
  new Uint8Array(memory.buffer).set(file, start + json.length);
  const reply = answer(json.length);
  const { value, error } = JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, reply, reply_len())));
  if (error) throw new Error(error);
  return value;
}
