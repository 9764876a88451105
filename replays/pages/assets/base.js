"use strict";

/** A new element. Strings among the children become text, so a name can never become markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

function formatChips(chips) {
  return chips.toLocaleString("en-US");
}

/** Cards from text such as "AhTd", where "??" is face down and ".." is an empty place. */
function cardRow(text) {
  const pips = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };
  const cards = (text.match(/../g) ?? []).map(([rank, suit]) =>
    pips[suit]
      ? element("span", `card ${suit}`, element("span", "", rank), element("span", "", pips[suit]))
      : element("span", rank === "?" ? "card back" : "card slot"),
  );
  return element("span", "cards", ...cards);
}

/** What the reader has chosen, kept in the address so that it survives a reload. */
const remembered = {
  /** The parameters as they were last set, which Back may since have changed. */
  latest: location.search,
  get: (key) => new URLSearchParams(location.search).get(key) ?? "",
  set(key, value) {
    const address = new URL(location.href);
    if (value === "" || value === null) address.searchParams.delete(key);
    else address.searchParams.set(key, value);
    this.latest = address.search;
    // A sandboxed preview forbids this, and a browser may limit how often it is done.
    try { if (address.href !== location.href) history.replaceState(history.state, "", address); } catch {}
  },
};

/**
 * Makes the elements in `host` that match `selector` one tab stop, with the arrow keys moving among
 * them as they are laid out. `onMove(element)` follows each such move. With `across: false`, left
 * and right are left to a hand viewer. Items may come and go. Call it once for a host.
 */
function oneTabStop(host, selector, { onMove = () => {}, across = true } = {}) {
  const items = () => [...host.querySelectorAll(selector)];
  const mark = (current) => items().forEach((item) => (item.tabIndex = item === current ? 0 : -1));
  const settle = () => {
    const all = items();
    const first = (test) => all.find((item) => item.matches(test));
    mark(first(":focus") ?? first("[aria-pressed=true], .marked") ?? first("[tabindex='0']") ?? all[0]);
  };
  const inNextRow = (all, from, direction) => {
    const box = (item) => item.getBoundingClientRect();
    const [here, row] = [box(all[from]), []];
    for (let at = from + direction; all[at]; at += direction) {
      const { top } = box(all[at]);
      if (row.length && Math.abs(top - box(row[0]).top) > 4) break;
      if (Math.abs(top - here.top) > 4) row.push(all[at]);
    }
    return row.sort((a, b) => Math.abs(box(a).left - here.left) - Math.abs(box(b).left - here.left))[0];
  };
  host.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.indexOf(event.target);
    const move = {
      ArrowUp: () => inNextRow(all, at, -1),
      ArrowDown: () => inNextRow(all, at, 1),
      Home: () => all[0],
      End: () => all.at(-1),
      ...(across && { ArrowLeft: () => all[at - 1], ArrowRight: () => all[at + 1] }),
    }[event.key];
    if (at < 0 || !move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const target = move();
    target?.focus();
    if (target) onMove(target);
  });
  host.addEventListener("focusin", (event) => event.target.matches(selector) && mark(event.target));
  new MutationObserver(settle).observe(host, { childList: true, subtree: true, attributeFilter: ["aria-pressed"] });
  settle();
}

/**
 * Fills `host` with buttons of which one is pressed. Returns a function that presses the nth.
 * With a `key`, the choice survives a reload.
 */
function choices(host, labels, onChoose, key) {
  const buttons = labels.map((label) => element("button", "", label));
  const choose = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    if (key) remembered.set(key, chosen ? labels[chosen] : "");
    onChoose(chosen);
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  host.classList.add("choices");
  host.replaceChildren(...buttons);
  choose(key ? Math.max(labels.indexOf(remembered.get(key)), 0) : 0);
  return choose;
}
