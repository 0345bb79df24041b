// The form for a new game. The library lists the games and their options.

import { $, capital, dark, element, listed, sentence } from "./dom.js";
import { ask } from "./library.js";
import { drawPlayers } from "./players.js";

/** The rules that the form began with, and the keys and values set since. From these the library gives the `form`. */
let rules, changes, form, seats;
/** By key, what was typed and refused, with the reason. It stays in its box until it is corrected. */
const refused = new Map();
/** By key, the value that an option had before a choice of another option changed it. */
const displaced = new Map();
/** Whether the form holds entries with which no game has been started. It keeps them while it is closed. */
let hasEntries = false;

const isChanged = (field) => field.applies && field.value !== field.default;

/** Opens the form on these rules and seats, or on its own entries. It calls `start(game, done)` with a new game. */
export function openForm(firstRules, firstSeats, start) {
  if (!hasEntries) {
    seats = firstSeats;
    chooseRules(firstRules);
  }
  drawPreview();
  const done = () => {
    $("setup").close();
    hasEntries = false;
  };
  $("setup").oninput = () => (hasEntries = true);
  $("games").onchange = () => chooseRules($("games").value);
  $("cancel").onclick = () => $("setup").close();
  $("start").onclick = () => {
    for (const box of $("fields").querySelectorAll("input:invalid")) box.closest("details")?.setAttribute("open", "");
    if ($("fields").reportValidity()) start({ record: form.record, seats }, done);
  };
  $("setup").showModal();
  for (const pane of $("setup").querySelectorAll(".columns, .columns > *")) pane.scrollTop = 0;
}

function chooseRules(text) {
  [rules, changes, form] = [text, [], ask({ form: [text, []] })];
  refused.clear();
  displaced.clear();
  const { fields } = form.settings;
  const folded = fields.filter((field) => !field.is_basic);
  const groups = [...new Set(folded.map((field) => field.group))].map((group) => {
    const own = folded.filter((field) => field.group === group);
    const summary = element("summary", {}, `${capital(group)}: more options`);
    return element("details", { open: own.some(isChanged) }, summary, ...own.map(emptyField));
  });
  $("fields").replaceChildren(...fields.filter((field) => field.is_basic).map(emptyField), ...groups);
  drawForm();
}

function emptyField({ key, title }) {
  const onchange = ({ target }) => {
    set(key, target.value);
    // A value that was refused may fit now.
    for (const [other, { value }] of [...refused]) if (other !== key) set(other, value);
    drawForm();
  };
  const controls = ["select", "input"].map((tag) => element(tag, { name: key, ariaLabel: title, onchange }));
  for (const control of controls) control.setAttribute("aria-describedby", `help-${key}`);
  const help = element("small", { id: `help-${key}` });
  return element("div", { id: `field-${key}`, className: "field" }, element("span", {}, title), ...controls, help);
}

/** Sets an option, or notes its refusal. */
function set(key, value) {
  const before = form.settings.fields;
  try {
    form = ask({ form: [rules, [...changes, [key, value]]] });
  } catch (error) {
    refused.set(key, { value, reason: error.message });
    return;
  }
  changes.push([key, value]);
  refused.delete(key);
  displaced.delete(key);
  for (const field of before) {
    if (form.also_changed.includes(field.key) && !displaced.has(field.key)) displaced.set(field.key, field.value);
  }
}

/** Updates the controls in place, so that the focus stays where it is. */
function drawForm() {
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
    const fault = refusal?.reason ?? (unplayable?.option === key ? sentence(unplayable.message) : "");
    box.setCustomValidity(fault);
    small.textContent = fault || `${help} ${prompt ?? ""}`;
    small.className = fault ? "refusal" : "";
    if (fault) row.closest("details")?.setAttribute("open", "");
  }
  const isDisplaced = ({ key, value }) => displaced.has(key) && displaced.get(key) !== value;
  const others = listed(fields.filter(isDisplaced).map(({ title, value_title }) => `“${title}” to “${value_title}”`));
  const reasons = [...refused.values()].map(({ reason }) => reason);
  const notices = [others && `your choices also changed ${others}`, ...reasons, unplayable?.message];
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
  if (!preset && rules !== game) options.unshift(new Option(`${title}, changed`, name));
  $("games").replaceChildren(...options);
  $("games").value = name;
}

function drawPreview() {
  const shown = ask({ show: [form.record, { dark: dark.matches }] });
  $("preview").innerHTML = shown.svg;
  drawPlayers($("seats"), shown, seats, (chosen) => {
    seats = chosen;
    drawPreview();
  });
}
