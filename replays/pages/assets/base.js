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

/** Fills `host` with buttons of which one is pressed. Returns a function that presses the nth. */
function choices(host, labels, onChoose) {
  const buttons = labels.map((label) => element("button", "", label));
  const choose = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    onChoose(chosen);
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  host.classList.add("choices");
  host.replaceChildren(...buttons);
  choose(0);
  return choose;
}
