// The computer thinks here, with its own copy of the library, so that the page never waits for it.

const library = import("./library.js");

onmessage = ({ data: request, ports: [port] }) =>
  library
    .then(({ ask }) => port.postMessage({ value: ask(request) }))
    .catch((error) => port.postMessage({ error: error.message }));
