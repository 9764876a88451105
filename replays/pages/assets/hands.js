/* The report's list of hands, beside the viewer. */
const THE_BLINDS = "the blinds";
const LISTED_AT_A_TIME = 100;
const SEARCH_FIELDS = ["winner", "victim", "id"];
const HAND_PARAMETERS = [...SEARCH_FIELDS, "game", "hands", "hand", "step"];

class HandBrowser {
  /** `onPick()` comes just before a hand is opened by a click on the list. */
  constructor(archive, players, onPick) {
    Object.assign(this, { archive, onPick });
    this.list = byId("hand-list");
    this.fields = Object.fromEntries([...SEARCH_FIELDS, "game"].map((name) => [name, byId(`hand-${name}`)]));
    this.names = new Set([THE_BLINDS, ...archive.columns.seats.player]);
    this.player = players[0];
    this.admits = () => true;
    this.viewer = new HandViewer(byId("viewer"), {
      onEdge: (direction) => this.open(this.shown[this.shown.indexOf(this.current) + direction], direction < 0 ? Infinity : 0),
      onStep: () => {
        remembered.set("step", this.viewer.step || "");
        holdHeight(byId("hand-stage"));
      },
      reasons: byId("reasons"),
    });

    const games = [...archive.games.values()];
    const bySize = [...archive.hands.values()].sort((a, b) => b.pot / b.big_blind - a.pot / a.big_blind);
    const fatal = bySize.filter(({ exits }) => exits.length);
    const own = games.flatMap(({ hero, hands }) => hands.filter(({ exits }) => exits.some(({ by }) => by.includes(hero))));
    this.kinds = {
      ...(own.length && { "Your knockouts": () => own.toReversed() }),
      ...(fatal.length && { Eliminations: () => fatal }),
      "Largest pots": () => bySize,
      ...(this.player && { Costliest: () => this.#costliest() }),
      "Whole game": () => archive.games.get(Number(this.fields.game.value)).hands,
    };
    for (const { number, id, title, whole } of games.toReversed()) {
      this.fields.game.add(new Option(`${id}${title ? ` · ${title}` : ""}${whole ? "" : " (in part)"}`, number));
    }
    byId("names").append(...[THE_BLINDS, ...players.map(({ name }) => name)].map((name) => new Option(name)));

    for (const [name, field] of Object.entries(this.fields)) {
      field.addEventListener("input", () => (name === "game" ? this.#openGame() : this.refill()));
      field.addEventListener("keydown", ({ key }) => key === "Enter" && name !== "game" && this.#focusList());
    }
    oneTabStop(this.list, "button", { across: false, onMove: (button) => button.click() });
    this.list.addEventListener("scroll", () => {
      if (this.list.scrollTop + 2 * this.list.clientHeight > this.list.scrollHeight) this.#extend();
    });
    const buttons = Object.keys(this.kinds).map((kind) => {
      const onclick = () => (kind === "Whole game" ? this.#openGame(this.inView) : this.refill(kind));
      return Object.assign(element("button", "", kind), { onclick });
    });
    byId("hand-kinds").append(...buttons);
  }

  /** Shows what an address's parameters ask for. Until this is called, nothing is listed. */
  restore(asked) {
    for (const [name, field] of Object.entries(this.fields)) field.value = asked.get(name) ?? "";
    if (!this.fields.game.value) this.fields.game.selectedIndex = 0;
    this.refill(asked.get("hands") ?? "");
    this.open(this.archive.hands.get(Number(asked.get("hand"))) ?? this.shown[0], Number(asked.get("step")) || 0);
  }

  /** Takes another `player`, or other filters as `admits(game)`. */
  change(settings) {
    Object.assign(this, settings);
    if (!this.kind) return;
    const hand = this.current;
    this.refill();
    if (this.kind === "Whole game") this.open(hand);
  }

  /** Follows a link, whose `data-` attributes fill the search and may name a hand. */
  follow(link) {
    for (const name of SEARCH_FIELDS) this.fields[name].value = link[name] ?? "";
    if (this.archive.games.has(Number(link.game))) this.fields.game.value = link.game;
    this.refill(link.hands);
    const hand = this.archive.hands.get(Number(link.hand));
    // The filters may leave the hand out of that list.
    if (hand && !this.shown.includes(hand)) this.#openGame(hand);
    this.open(hand);
    byId("viewer").focus({ preventScroll: true });
    byId(innerWidth > 900 ? "hands" : "hand-title").scrollIntoView();
  }

  refill(kind = this.kind) {
    const kinds = Object.keys(this.kinds);
    this.kind = kinds.includes(kind) ? kind : kinds[0];
    for (const button of byId("hand-kinds").children) button.setAttribute("aria-pressed", button.textContent === this.kind);
    remembered.set("hands", this.kind === kinds[0] ? "" : this.kind);
    const whole = this.kind === "Whole game";
    this.fields.game.parentElement.hidden = byId("game-chart").hidden = !whole;
    for (const [name, field] of Object.entries(this.fields)) remembered.set(name, name !== "game" || whole ? field.value : "");
    const hands = this.kinds[this.kind]();
    const filtered = whole ? hands : hands.filter(({ game }) => this.admits(game.number));
    this.shown = filtered.filter(this.#search());
    this.current = null;
    this.list.replaceChildren();
    const whose = this.kind === "Costliest" ? ` lost by ${this.player.name}` : "";
    byId("hand-count").textContent = `${formatChips(this.shown.length)} hand${this.shown.length === 1 ? "" : "s"}${whose}`;
    byId("hand-stage").hidden = !this.shown.length;
    byId("hand-stage").style.minHeight = "";
    this.open(this.shown[0]);
    if (whole) this.#drawStacks(hands);
  }

  open(hand, step = 0) {
    const place = this.shown.indexOf(hand);
    if (place < 0) return;
    while (this.list.children.length <= Math.min(place + 1, this.shown.length - 1)) this.#extend();
    this.list.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    const button = this.list.children[place];
    button.setAttribute("aria-pressed", true);
    if (this.list.contains(document.activeElement)) button.focus({ preventScroll: true });
    const { offsetTop, offsetHeight } = button;
    this.list.scrollTop = Math.min(Math.max(this.list.scrollTop, offsetTop + offsetHeight - this.list.clientHeight), offsetTop);
    this.current = this.inView = hand;
    remembered.set("hand", place ? hand.number : "");
    byId("hand-title").textContent = `Hand ${hand.id} of ${hand.game.id}`;
    const names = this.archive.seatColumn(hand, "player");
    const followed = ["Costliest", "Whole game"].includes(this.kind) ? this.player?.name : this.#duels(hand)[0]?.[0];
    const bottom = [hand.game.hero, followed].map((name) => names.indexOf(name)).find((seat) => seat >= 0);
    this.viewer.show(this.archive.forViewer(hand), { bottom, step });
  }

  /** A game from its start, with no search to narrow it: that of `hand`, or else the one selected. */
  #openGame(hand) {
    for (const name of SEARCH_FIELDS) this.fields[name].value = "";
    if (hand) this.fields.game.value = hand.game.number;
    this.refill("Whole game");
  }

  /** The chips that the chosen player lost in a hand. A win is negative. */
  #loss(hand) {
    const seat = this.archive.seatColumn(hand, "player").indexOf(this.player.name);
    return seat < 0 ? 0 : -this.archive.nets(hand)[seat];
  }

  #lossInWords(hand) {
    const loss = this.#loss(hand);
    return `−${formatChips(loss)}${this.player.inChips ? "" : ` (${decimal(loss / hand.big_blind, 0)} bb)`}`;
  }

  /** As the player's leaks are measured: in chips in a contest, and in big blinds at a room. */
  #costliest() {
    const cost = (hand) => this.#loss(hand) / (this.player.inChips ? 1 : hand.big_blind);
    const costs = [...this.archive.hands.values()].map((hand) => [hand, cost(hand)]).filter(([, lost]) => lost > 0);
    return costs.sort((a, b) => b[1] - a[1]).map(([hand]) => hand);
  }

  #focusList() {
    this.list.querySelector("[aria-pressed]")?.focus();
  }

  /** Pairs of a winner and a victim. Without an elimination, the victim is whoever lost most. */
  #duels(hand) {
    if (hand.exits.length) {
      return hand.exits.flatMap(({ victim, by }) => (by.length ? by : [THE_BLINDS]).map((name) => [name, victim]));
    }
    const [names, nets] = [this.archive.seatColumn(hand, "player"), this.archive.nets(hand)];
    return (hand.pots[0]?.[2] ?? []).map((seat) => [names[seat], names[nets.indexOf(Math.min(...nets))]]);
  }

  /** A whole name or id matches only itself. Part of one matches any that holds it. */
  #search() {
    const matcher = ({ value }, known) => {
      const text = value.trim().replace(known === this.names ? /^$/ : /^#/, "");
      return known.has(text) ? (name) => name === text : (name) => name.toLowerCase().includes(text.toLowerCase());
    };
    const { winner, victim, id } = this.fields;
    this.ids ??= new Set([...this.archive.hands.values()].flatMap((hand) => [hand.id, hand.game.id]));
    const [won, lost, named] = [matcher(winner, this.names), matcher(victim, this.names), matcher(id, this.ids)];
    const anybody = !winner.value.trim() && !victim.value.trim();
    return (hand) =>
      (named(hand.id) || named(hand.game.id)) && (anybody || this.#duels(hand).some(([a, b]) => won(a) && lost(b)));
  }

  #extend() {
    const from = this.list.children.length;
    for (const hand of this.shown.slice(from, from + LISTED_AT_A_TIME)) {
      const exits = hand.exits.map(({ victim, by }) => `${by.join(", ") || THE_BLINDS} → ${victim}`);
      const text = exits.join("; ") || `${this.#duels(hand).map(([name]) => name).join(", ")} won`;
      const notes = [...new Set(hand.exits.map(({ bounty }) => bounty).filter(Boolean)), `hand ${hand.id} of ${hand.game.id}`];
      const figure = this.kind === "Costliest" ? this.#lossInWords(hand) : `pot ${formatChips(hand.pot)}`;
      const button = element("button", "", element("span", "", text), element("b", "", figure), element("small", "", notes.join(" · ")));
      button.addEventListener("click", ({ isTrusted }) => {
        if (isTrusted) this.onPick();
        this.open(hand);
        if (isTrusted) byId("viewer").scrollIntoView({ block: "nearest" });
      });
      this.list.append(Object.assign(button, { title: text }));
    }
  }

  /** Everybody's chips through a contest game, or the hero's through a tournament. */
  #drawStacks(hands) {
    const { hero } = hands[0].game;
    const names = hero ? [hero] : this.archive.seatColumn(hands[0], "player");
    const chips = (name, hand, after) => {
      const seat = this.archive.seatColumn(hand, "player").indexOf(name);
      return seat < 0 ? null : this.archive.seatColumn(hand, "stack")[seat] + (after ? this.archive.nets(hand)[seat] : 0);
    };
    const series = names.map((name) => [name, [...hands.map((hand) => chips(name, hand)), chips(name, hands.at(-1), true)]]);
    lineChart(byId("game-chart"), series, { step: "hand", height: 170, label: "Chips through the game" });
  }
}
