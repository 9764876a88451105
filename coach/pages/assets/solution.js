const PLAYERS = ["OOP", "IP"];
const isCard = (step) => step.length === 2;
const spelled = (action) => action.replace(/(\d)/, " $1").replace("allin", "all-in").replace("raise", "raise to");
let nodes, figures; // as tour.py describes them
let held = null; // the class that is followed from node to node

async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** A node's range, as the rows that `rangeView` takes. */
function rangeRows([player, start, actions]) {
  const hands = TOUR.facts.hands[player];
  return hands.flatMap(([cell, combo], hand) => {
    const byte = (row) => figures[start + row * hands.length + hand];
    const percents = actions.map((_, action) => byte(1 + 3 * action));
    const steps = actions.map((_, action) => ((byte(2 + 3 * action) << 24) >> 16) | byte(3 + 3 * action));
    return byte(0) ? [[cell, [combo], byte(0) ** 2, percents, steps.map((step) => step * TOUR.facts.ev_step)]] : [];
  });
}

/** The address holds the line, so Back, Forward and a reload all work. */
function goButton(path, ...content) {
  const onclick = () => (location.hash = path.length ? path.join(",") : "start");
  return Object.assign(element("button", "", ...content), { onclick });
}

/** The pot, with this street's bets, each player's stack, and the bet to call, at the end of a path. */
function chipsAfter(path) {
  const stacks = PLAYERS.map(() => TOUR.facts.stack);
  let [pot, bets, player] = [TOUR.facts.pot, [0, 0], 0];
  for (const step of path) {
    if (isCard(step)) {
      [bets, player] = [[0, 0], 0];
      continue;
    }
    const total = step === "call" ? bets[1 - player] : Number(step.match(/[\d.]+$/)?.[0] ?? bets[player]);
    pot += total - bets[player];
    stacks[player] -= total - bets[player];
    bets[player] = total;
    player = 1 - player;
  }
  return { pot, stacks, toCall: path.at(-1) === "fold" ? 0 : bets[1 - player] - bets[player] };
}

function showChips(path) {
  const { pot, stacks, toCall } = chipsAfter(path);
  const figure = (name, chips) => element("span", "", `${name} `, element("b", "", formatChips(Math.abs(chips))));
  const behind = PLAYERS.map((name, player) => figure(`${name} stack`, stacks[player]));
  byId("chips").replaceChildren(figure("Pot", pot), ...behind, toCall ? figure("To call", toCall) : "");
}

function showDecision(path, node) {
  const [player, , actions] = node;
  const [rows, labels] = [rangeRows(node), actions.map(spelled)];
  const colours = actionColours(labels);
  const buttons = actions.map((action, place) => {
    const share = rows.length ? `${meanPlay(rows).percents[place].toFixed(1)}%` : "–";
    const button = goButton([...path, action], element("b", "", capitalised(labels[place])), share);
    button.style.setProperty("--colour", colours[place]);
    return button;
  });
  const following = { evName: "EV", held, onHold: (cell) => (held = cell) };
  const options = labels.map((action) => ({ action }));
  byId("range").replaceChildren(rows.length ? rangeView({ options }, { own: null, rows }, following) : "No hand comes here.");
  byId("range").hidden = false;
  return [`${PLAYERS[player]} to act.`, buttons];
}

function showDeck(path, cards) {
  const deck = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
  const buttons = deck.map((card) =>
    Object.assign(goButton([...path, card], cardRow(card)), { ariaLabel: card, disabled: !cards.includes(card) }),
  );
  const grid = element("div", "deck", ...buttons);
  oneTabStop(grid, "button:enabled");
  return ["Choose the next card.", [grid]];
}

/** A title and what to offer, for a path that the page holds no decision at. */
function showBetween(path) {
  const [, , actions, onward] = nodes[path.slice(0, -1).join(" ")] ?? [];
  const cards = onward?.[actions.indexOf(path.at(-1))];
  if (cards) return showDeck(path, cards.match(/../g));
  if (cards === null) return [path.at(-1) === "fold" ? "The hand is over." : "The betting is over.", []];
  const command = element("code", "", `felted solve SPOT.json --html FILE --node "${path.join(" ")}"`);
  return ["This line is not on the page.", [element("p", "", "To put it first: ", command)]];
}

function show() {
  const line = decodeURIComponent(location.hash.slice(1)) || TOUR.facts.first;
  const path = line.split(/[ ,]/).filter((step) => step && step !== "start");
  const steps = ["start", ...path].map((step, made) => {
    const button = goButton(path.slice(0, made), isCard(step) ? step : capitalised(spelled(step)));
    return Object.assign(button, { ariaPressed: made === path.length });
  });
  byId("board").replaceChildren(cardRow((TOUR.facts.board + path.filter(isCard).join("")).padEnd(10, ".")));
  byId("path").replaceChildren(...steps);
  showChips(path);
  byId("range").hidden = true;
  const node = Object.hasOwn(nodes, path.join(" ")) && nodes[path.join(" ")];
  const [title, offered] = node ? showDecision(path, node) : showBetween(path);
  byId("turn").textContent = title;
  byId("next").replaceChildren(...offered);
  byId("turn").focus({ preventScroll: true });
}

(async () => {
  nodes = await (await unpacked(TOUR.nodes)).json();
  figures = new Uint8Array(await (await unpacked(TOUR.figures)).arrayBuffer());
  addEventListener("hashchange", show);
  show();
})();
