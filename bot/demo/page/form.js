// The dialog for a form that the bot opens.

import { byId, element } from "./dom.js";

const dialog = byId("form");
const error = dialog.querySelector(".error");

/** Show a form, unless one is open. `act(action)` acts as the person who was asked. */
export function openForm({ title, notice, parts }, act) {
  if (dialog.open) return;
  byId("form-title").textContent = title;
  byId("form-notice").textContent = notice;
  byId("form-parts").replaceChildren(...parts.map(drawPart));
  error.textContent = "";
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(event.target);
    const answers = Object.fromEntries(parts.map(({ name }) => [name, data.getAll(name).join(",")]));
    // Closed first, so that the focus is back on the pressed button when the answer replaces it.
    dialog.close();
    act({ do: "fill", answers }).catch((refusal) => {
      error.textContent = refusal.message;
      dialog.showModal();
    });
  };
  dialog.oncancel = byId("form-cancel").onclick = () => {
    dialog.close();
    act({ do: "cancel" }).catch(console.error);
  };
  dialog.showModal();
}

function drawPart(part) {
  const control = part.options ? drawMenu(part) : drawBox(part);
  Object.assign(control, { name: part.name, required: part.isRequired });
  const label = element("span", { className: part.isRequired ? "required" : "" }, part.label);
  const description = part.description && element("small", {}, part.description);
  return element("label", {}, label, description, control);
}

function drawMenu({ options, hint, several }) {
  const choices = options.map((each) => new Option(each.label, each.value, each.default, each.default));
  if (several) return element("select", { multiple: true }, ...choices);
  return element("select", {}, new Option(hint || "Make a selection", ""), ...choices);
}

function drawBox({ isLong, hint, value, longest }) {
  const box = element(isLong ? "textarea" : "input", { placeholder: hint, value, autocomplete: "off" });
  if (longest) box.maxLength = longest;
  return box;
}
