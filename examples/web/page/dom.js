// Small helpers for the document. Words always go in as text, never as HTML.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A cell's name, such as `e6`, keeps its small letter. */
export const capital = (text) => text.replace(/^.(?!\d)/, (letter) => letter.toUpperCase());
export const sentence = (text) => capital(text).replace(/\.?$/, ".");
export const listed = (words) => new Intl.ListFormat("en").format(words);

export const dark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
