// One person's view of the channel, with their DMs among its messages.

import { Composer } from "./composer.js";
import { byId, element } from "./dom.js";
import { drawMessage } from "./messages.js";

const EMPTY_TABLE = "Nobody has a character yet. The GM's seat is empty too: start with /help.";

export class Pane {
  /** By message id: the JSON that it was drawn from, and its element. */
  #drawn = new Map();
  /** The first message that changed in the latest action, or while the pane was out of sight. */
  #answer = null;
  /** The DMs and mentions that have not been in view. */
  #unread = new Set();
  #reader = new IntersectionObserver((entries) => this.#read(entries), { threshold: 0.3 });
  #height = 0;

  /** `act(action)` sends an action as this person, and throws if it is refused. */
  constructor({ name, isGm }, act) {
    Object.assign(this, { name, isGm, act });
    this.root = byId("pane").content.firstElementChild.cloneNode(true);
    this.root.setAttribute("aria-label", `${name}'s view`);
    this.root.classList.toggle("gm", isGm);
    this.scroller = this.root.querySelector(".scroller");
    this.list = this.root.querySelector(".messages");
    this.badge = element("span", { className: "badge", title: "Unread DMs and mentions" });
    this.tab = element("button", { className: isGm ? "gm" : "player" }, name, this.badge);
    this.composer = new Composer(this.root.querySelector(".composer"), name, (line, upload) =>
      act({ do: "command", line, upload }),
    );
    this.list.onclick = ({ target }) => {
      const isExample = target.matches("code, .command") && target.textContent.startsWith("/");
      if (isExample) this.composer.type(target.textContent);
    };
    new ResizeObserver(() => this.#resized()).observe(this.scroller);
  }

  get isInSight() {
    return this.root.offsetParent !== null;
  }

  /** Act, and show a refusal above the box. */
  async attempt(action) {
    this.composer.showError("");
    await this.act(action).catch((error) => this.composer.showError(error.message));
  }

  /** Redraw only what changed, which keeps the focus and the scroll where they were. */
  update({ introduction, messages }) {
    this.root.querySelector(".introduction").textContent = introduction || EMPTY_TABLE;
    const focused = this.list.contains(document.activeElement) && document.activeElement;
    const kept = new Set(messages.map((message) => message.id));
    for (const id of this.#drawn.keys()) if (!kept.has(id)) this.#remove(id);
    const added = [];
    const edited = [];
    for (const message of messages) {
      const json = JSON.stringify(message);
      const old = this.#drawn.get(message.id);
      if (old?.json === json) continue;
      const node = drawMessage(message, this.name, {
        press: (button) => this.attempt({ do: "press", message: message.id, button }),
        dismiss: () => this.attempt({ do: "dismiss", message: message.id }),
      });
      this.#drawn.set(message.id, { json, node });
      if (old && old.node === this.#answer) this.#answer = node;
      if (old) old.node.replaceWith(node);
      else this.list.append(node);
      (old ? edited : added).push(node);
      if (old ? this.#unread.delete(old.node) : message.isDm || message.pingsViewer) {
        this.#unread.add(node);
        this.#reader.observe(node);
      }
    }
    const answer = added[0] ?? edited[0];
    if (answer && !this.#answer?.isConnected) this.#answer = answer;
    if (focused && !focused.isConnected) this.#refocus(focused.textContent, [...added, ...edited]);
    if (answer) this.follow();
    this.#count();
  }

  /** An action is starting, whose answer may come in several parts. */
  expectAnswer() {
    if (this.isInSight) this.#answer = null;
  }

  /** Go to the newest message, as a tap on the tab does. */
  catchUp() {
    this.#unread.clear();
    this.#count();
    this.follow(true);
  }

  clear() {
    for (const id of this.#drawn.keys()) this.#remove(id);
    this.#count();
    this.composer.showError("");
  }

  /** If the pane is in sight, scroll as far down as keeps the start of the answer in view. */
  follow(toTheEnd = false) {
    if (!this.isInSight) return;
    if (toTheEnd) this.scroller.scrollTop = this.scroller.scrollHeight;
    else if (this.#answer) this.scroller.scrollTop = this.#answer.offsetTop;
  }

  #read(entries) {
    for (const { target, intersectionRatio } of entries) {
      if (intersectionRatio < 0.3) continue;
      this.#unread.delete(target);
      this.#reader.unobserve(target);
    }
    this.#count();
  }

  #count() {
    this.badge.textContent = this.#unread.size || "";
  }

  /** Keep the last line in view when a phone's keyboard, or a hint, takes some of the room. */
  #resized() {
    const height = this.scroller.clientHeight;
    if (height && height < this.#height) this.scroller.scrollTop += this.#height - height;
    this.#height = height;
  }

  #remove(id) {
    this.#unread.delete(this.#drawn.get(id).node);
    this.#drawn.get(id).node.remove();
    this.#drawn.delete(id);
  }

  /** Move the focus from a button that has gone to its namesake, so that Enter presses it again. */
  #refocus(label, changed) {
    const buttons = changed.flatMap((node) => [...node.querySelectorAll("button")]);
    const namesake = buttons.find((button) => button.textContent === label);
    (namesake ?? changed[0] ?? this.list.lastElementChild)?.focus({ preventScroll: true });
  }
}
