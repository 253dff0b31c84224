// Joins the panes and the controls to the server, which holds all of the state.

import { request } from "./api.js";
import { byId, element } from "./dom.js";
import { openForm } from "./form.js";
import { Pane } from "./pane.js";

// A chart follows its card after a while, so the card is fetched while the action still runs.
const POLL_MS = 400;

const panes = new Map();
let current;
let queue = Promise.resolve();
let pending = 0;

/** Run requests one after another, so that an older state is never drawn over a newer one. */
function inOrder(work) {
  pending += 1;
  document.body.setAttribute("aria-busy", true);
  const result = queue.then(work).finally(() => {
    pending -= 1;
    document.body.setAttribute("aria-busy", pending > 0);
  });
  queue = result.catch(() => {});
  return result;
}

function act(person, action) {
  return inOrder(async () => {
    const { composer } = panes.get(person);
    for (const pane of panes.values()) pane.expectAnswer();
    let isRunning = true;
    const poll = setInterval(async () => {
      composer.showThinking(true);
      const state = await request("state").catch(() => null);
      if (state && isRunning) drawMessages(state);
    }, POLL_MS);
    try {
      draw(await request("act", { person, ...action }));
    } finally {
      isRunning = false;
      clearInterval(poll);
      composer.showThinking(false);
    }
  });
}

function restart(ready) {
  showControls(false);
  inOrder(async () => {
    const state = await request("restart", { ready });
    for (const pane of panes.values()) pane.clear();
    draw(state);
  }).catch((error) => current.composer.showError(error.message));
}

/** Show one person. A wide screen keeps the GM beside whichever player was shown last. */
function show(name) {
  current = panes.get(name);
  for (const pane of panes.values()) {
    const wasInSight = pane.isInSight;
    for (const node of [pane.root, pane.tab]) {
      node.classList.toggle("current", pane === current);
      if (!current.isGm) node.classList.toggle("last-player", pane === current);
    }
    pane.tab.setAttribute("aria-pressed", pane === current);
    if (!wasInSight) pane.follow(true);
  }
}

function showControls(isShown) {
  byId("controls").classList.toggle("open", isShown);
  byId("show-controls").setAttribute("aria-expanded", isShown);
}

function addPerson(person) {
  const { name } = person;
  const pane = new Pane(person, (action) => act(name, action));
  panes.set(name, pane);
  pane.tab.onclick = () => {
    show(name);
    pane.catchUp();
  };
  byId("people").append(pane.tab);
  byId("panes").append(pane.root);
  const closed = element("input", { type: "checkbox", id: `closed-dms-${name}` });
  closed.onchange = () => pane.attempt({ do: "dms", closed: closed.checked });
  byId("closed-dms").append(element("label", {}, closed, name));
}

function drawExample({ title, person, line, note }) {
  const onclick = () => {
    showControls(false);
    show(person);
    current.attempt({ do: "command", line });
    current.composer.showHint(note);
  };
  return element(
    "button",
    { onclick },
    element("b", {}, title),
    element("small", {}, person),
    element("code", {}, line),
  );
}

function drawMessages({ people }) {
  for (const person of people) panes.get(person.name).update(person);
}

function draw(state) {
  drawMessages(state);
  const examples = byId("example-list");
  if (examples.children.length !== state.examples.length) {
    examples.replaceChildren(...state.examples.map(drawExample));
  }
  byId("examples").classList.toggle("empty", !state.isReady);
  byId("set-table").textContent = state.isReady ? "Start again" : "Ready table";
  byId("dice-waiting").value = state.dice.length ? `Next: ${state.dice.join(", ")}` : "";
  for (const { name, hasClosedDms, form } of state.people) {
    byId(`closed-dms-${name}`).checked = hasClosedDms;
    if (form) openForm(form, (action) => act(name, action));
  }
}

byId("dice-form").onsubmit = (event) => {
  event.preventDefault();
  const faces = (byId("dice").value.match(/\d+/g) ?? []).map(Number);
  byId("dice").value = "";
  current.attempt({ do: "dice", faces });
};
byId("show-controls").onclick = () => showControls(!byId("controls").classList.contains("open"));
byId("panes").addEventListener("focusin", () => showControls(false));
byId("set-table").onclick = () => restart(true);
byId("empty-table").onclick = () => restart(false);

inOrder(async () => {
  const state = await request("state");
  state.people.forEach(addPerson);
  show(state.people[0].name);
  draw(state);
  for (const pane of panes.values()) pane.follow(true);
});
