// The form for a new game, and the help on its rules. The library lists the games and their options.

import { $, capital, dark, element, listed, sentence } from "./dom.js";
import { ask } from "./library.js";
import { drawPlayers } from "./players.js";

/** The rules that the form began with, and the keys and values set since. From these the library gives the `form`. */
let rules, changes, form, seats;
/** By key, what was typed and refused, with the reason. It stays in its box until it is corrected. */
const refused = new Map();

const titleOfValue = ({ choices, value }) => choices.find((choice) => choice.value === value)?.title ?? value;
const isChanged = (field) => field.applies && field.value !== field.default;

export function drawHelp(rules) {
  const { game, games, fields } = ask({ form: [rules, []] }).settings;
  const own = fields.filter((field) => isChanged(field) && field.value !== "none");
  const lines = own.map((field) => `${field.title}: ${titleOfValue(field)}.`);
  $("how").textContent = games.find(({ name }) => name === game).how_to_play;
  $("house-rules").replaceChildren(...(own.length ? [element("b", {}, "In this game: "), lines.join(" ")] : []));
}

/** Opens the form on these rules and seats. It calls `start` with the new record and its seats. */
export function openForm(firstRules, firstSeats, start) {
  seats = firstSeats;
  chooseRules(firstRules);
  $("games").onchange = () => chooseRules($("games").value);
  $("cancel").onclick = () => $("setup").close();
  $("start").onclick = () => {
    for (const box of $("fields").querySelectorAll("input:invalid")) box.closest("details")?.setAttribute("open", "");
    if ($("fields").reportValidity()) start({ record: form.record, seats });
  };
  $("setup").showModal();
  for (const pane of $("setup").querySelectorAll(".columns, .columns > *")) pane.scrollTop = 0;
}

function chooseRules(text) {
  [rules, changes, form] = [text, [], ask({ form: [text, []] })];
  refused.clear();
  const { fields } = form.settings;
  const folded = fields.filter((field) => !field.is_basic);
  const groups = [...new Set(folded.map((field) => field.group))].map((group) => {
    const own = folded.filter((field) => field.group === group);
    const summary = element("summary", {}, `${capital(group)}: more options`);
    return element("details", { open: own.some(isChanged) }, summary, ...own.map(emptyField));
  });
  $("fields").replaceChildren(...fields.filter((field) => field.is_basic).map(emptyField), ...groups);
  drawForm([]);
}

function emptyField({ key, title }) {
  const onchange = ({ target }) => {
    const alsoChanged = set(key, target.value);
    // A value that was refused may fit now.
    for (const [other, { value }] of [...refused]) if (other !== key) alsoChanged.push(...set(other, value));
    drawForm(alsoChanged);
  };
  const controls = ["select", "input"].map((tag) => element(tag, { name: key, ariaLabel: title, onchange }));
  for (const control of controls) control.setAttribute("aria-describedby", `help-${key}`);
  const help = element("small", { id: `help-${key}` });
  return element("div", { id: `field-${key}`, className: "field" }, element("span", {}, title), ...controls, help);
}

/** Sets an option, or notes its refusal. Gives the keys of the other options that changed. */
function set(key, value) {
  try {
    form = ask({ form: [rules, [...changes, [key, value]]] });
  } catch (error) {
    refused.set(key, { value, reason: error.message });
    return [];
  }
  changes.push([key, value]);
  refused.delete(key);
  return form.also_changed;
}

/** Updates the controls in place, so that the focus stays where it is. */
function drawForm(alsoChanged) {
  const { fields, unplayable } = form.settings;
  for (const { key, applies, choices, value, help, prompt } of fields) {
    if (!applies) refused.delete(key);
    const [row, refusal] = [$(`field-${key}`), refused.get(key)];
    const [, menu, box, small] = row.children;
    row.hidden = !applies;
    menu.hidden = !choices.length;
    box.hidden = !menu.hidden;
    menu.replaceChildren(...choices.map((choice) => new Option(choice.title, choice.value)));
    menu.value = value;
    box.value = refusal?.value ?? (["none", "usual"].includes(value) ? "" : value);
    box.setCustomValidity(refusal?.reason ?? "");
    small.textContent = refusal?.reason ?? `${help} ${prompt ?? ""}`;
    small.className = refusal ? "refusal" : "";
  }
  const named = (field) => `“${field.title}”${field.applies ? ` to ${titleOfValue(field)}` : ""}`;
  const others = listed(fields.filter(({ key }) => alsoChanged.includes(key)).map(named));
  const reasons = [...refused.values()].map(({ reason }) => reason);
  const notices = [others && `this also changed ${others}`, ...reasons, unplayable?.message];
  $("form-notice").textContent = notices.filter(Boolean).map(sentence).join(" ");
  $("start").disabled = unplayable !== null;
  drawGames();
  drawPreview();
}

/** Rules that have no name get an entry of their own, so that choosing the game again brings back its usual rules. */
function drawGames() {
  const { rules, game, title, preset, games } = form.settings;
  const options = games.flatMap((game) => [game, ...game.presets]).map(({ name, title }) => new Option(title, name));
  const name = preset ?? rules;
  if (!preset && rules !== game) options.unshift(new Option(`${title}, with your changes`, name));
  $("games").replaceChildren(...options);
  $("games").value = name;
}

function drawPreview() {
  const shown = ask({ show: [form.record, { dark: dark.matches, labels: true }] });
  $("preview").innerHTML = shown.svg;
  drawPlayers($("seats"), shown, seats, (chosen) => {
    seats = chosen;
    drawPreview();
  });
}
