// Asks the computer, which thinks in a Web Worker.

let worker;

/** Gives the worker's reply to a request, or throws. After a failure, the next request starts a new worker. */
export async function consult(request) {
  const asked = (worker ??= new Worker("worker.js", { type: "module" }));
  const [{ port1, port2 }, done] = [new MessageChannel(), new AbortController()];
  const { value, error } = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    asked.addEventListener("error", () => resolve({ error: "it could not be loaded" }), { signal: done.signal });
    asked.postMessage(request, [port2]);
  });
  port1.close();
  done.abort();
  if (!error) return value;
  if (worker === asked) worker = null;
  throw new Error(error);
}
