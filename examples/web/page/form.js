// The form for a new game. The library lists the games and their options, so none is named here.

import { $, dark, element, listed, sentence } from "./dom.js";
import { ask } from "./library.js";
import { drawPlayers } from "./players.js";

let form, seats;

/** Opens the form on these rules and seats. It calls `start` with the new record and its seats. */
export function openForm(rules, firstSeats, start) {
  seats = firstSeats;
  chooseRules(rules);
  const groups = form.settings.games.map((game) => {
    const options = [game, ...game.presets].map(({ name, title }) => new Option(title, name));
    return game.presets.length ? element("optgroup", { label: game.title }, ...options) : options[0];
  });
  $("games").replaceChildren(...groups);
  $("games").value = form.settings.preset ?? form.settings.game;
  $("games").onchange = () => chooseRules($("games").value);
  $("cancel").onclick = () => $("setup").close();
  $("start").onclick = () => {
    if (!$("fields").reportValidity()) return;
    $("setup").close();
    start(form.record, seats);
  };
  $("setup").showModal();
}

function chooseRules(rules) {
  form = ask({ form: { rules } });
  $("fields").replaceChildren(...form.settings.fields.map(emptyField));
  drawForm();
}

function emptyField({ key, title }) {
  const onchange = ({ target }) => {
    try {
      form = ask({ form: { rules: form.settings.rules, change: [key, target.value] } });
      drawForm();
    } catch (error) {
      $("form-notice").textContent = sentence(error.message);
      target.setCustomValidity(error.message);
    }
  };
  const controls = ["select", "input"].map((tag) => element(tag, { name: key, ariaLabel: title, onchange }));
  for (const control of controls) control.setAttribute("aria-describedby", `help-${key}`);
  return element("div", {}, element("span", {}, title), ...controls, element("small", { id: `help-${key}` }));
}

/** Updates the controls in place, so that the focus stays where it is. */
function drawForm() {
  const { fields, unplayable } = form.settings;
  fields.forEach(({ applies, choices, value, help, notation }, index) => {
    const row = $("fields").children[index];
    const [, menu, box, small] = row.children;
    row.hidden = !applies;
    menu.hidden = !choices.length;
    box.hidden = !menu.hidden;
    menu.replaceChildren(...choices.map((choice) => new Option(choice.value)));
    for (const control of [menu, box]) Object.assign(control, { value }).setCustomValidity("");
    const parts = (notation ? `${help} Write ${notation}.` : help).split("`");
    small.replaceChildren(...parts.map((part, index) => (index % 2 ? element("code", {}, part) : part)));
  });
  const reset = fields.filter(({ key }) => form.reset.includes(key));
  const changes = listed(reset.map(({ title, value }) => `“${title}” to ${value}`));
  const notices = [changes && `this also set ${changes}`, unplayable?.message];
  $("form-notice").textContent = notices.filter(Boolean).map(sentence).join(" ");
  $("start").disabled = unplayable !== null;
  drawPreview();
}

function drawPreview() {
  const shown = ask({ show: [form.record, { dark: dark.matches, labels: true }] });
  $("preview").innerHTML = shown.svg;
  drawPlayers($("seats"), shown, seats, (chosen) => {
    seats = chosen;
    drawPreview();
  });
}
