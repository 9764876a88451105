/* The report's list of hands, beside the viewer. */
const THE_BLINDS = "the blinds";
const LISTED_AT_A_TIME = 100;

class HandBrowser {
  constructor(archive, players) {
    this.archive = archive;
    this.list = byId("hand-list");
    this.fields = Object.fromEntries(["winner", "victim", "id", "game"].map((name) => [name, byId(`hand-${name}`)]));
    this.names = new Set([THE_BLINDS, ...archive.columns.seats.player]);
    this.player = players[0];
    this.admits = () => true;
    this.viewer = new HandViewer(byId("viewer"), {
      onEdge: (direction) => this.open(this.shown[this.shown.indexOf(this.current) + direction], direction < 0 ? Infinity : 0),
      onStep: () => remembered.set("step", this.viewer.step || ""),
    });

    const games = [...archive.games.values()];
    const bySize = [...archive.hands.values()].sort((a, b) => b.pot / b.big_blind - a.pot / a.big_blind);
    const fatal = bySize.filter(({ exits }) => exits.length);
    const own = games.flatMap(({ hero, hands }) => hands.filter(({ exits }) => exits.some(({ by }) => by.includes(hero))));
    this.kinds = {
      ...(own.length && { "Your knockouts": () => own.toReversed() }),
      ...(fatal.length && { Eliminations: () => fatal }),
      "Largest pots": () => bySize,
      ...(this.player && { Costliest: () => this.player.costliest.map((number) => archive.hands.get(number)) }),
      "Whole game": () => archive.games.get(Number(this.fields.game.value)).hands,
    };
    for (const { number, id, title, whole } of games.toReversed()) {
      this.fields.game.add(new Option(`${id}${title ? ` · ${title}` : ""}${whole ? "" : " (in part)"}`, number));
    }
    byId("names").append(...[THE_BLINDS, ...players.map(({ name }) => name)].map((name) => new Option(name)));

    for (const [name, field] of Object.entries(this.fields)) {
      field.value = remembered.get(name) || field.value;
      field.addEventListener("input", () => this.refill());
      field.addEventListener("keydown", ({ key }) => key === "Enter" && name !== "game" && this.#focusList());
    }
    if (!this.fields.game.value) this.fields.game.selectedIndex = 0;
    oneTabStop(this.list, "button", { across: false, onMove: (button) => button.click() });
    this.list.addEventListener("scroll", () => {
      if (this.list.scrollTop + 2 * this.list.clientHeight > this.list.scrollHeight) this.#extend();
    });
  }

  /** Shows what the address asks for. Until this is called, nothing is listed. */
  start() {
    const [hand, step] = [this.archive.hands.get(Number(remembered.get("hand"))), Number(remembered.get("step"))];
    const labels = Object.keys(this.kinds);
    const choose = choices(byId("hand-kinds"), labels, (chosen) => {
      this.kind = labels[chosen];
      this.refill();
    }, "hands");
    this.chooseKind = (label) => choose(Math.max(labels.indexOf(label), 0));
    this.open(hand ?? this.shown[0], step || 0);
  }

  /** Follows a link, whose `data-` attributes fill the search and may name a hand. */
  follow(link) {
    for (const name of ["winner", "victim", "id"]) this.fields[name].value = link[name] ?? "";
    const hand = this.archive.hands.get(Number(link.hand));
    const game = Number(link.game ?? hand?.game.number);
    if (this.archive.games.has(game)) this.fields.game.value = game;
    this.chooseKind(link.hands);
    this.open(hand);
    byId("viewer").focus({ preventScroll: true });
    byId(innerWidth > 900 ? "hands" : "hand-title").scrollIntoView();
  }

  refill() {
    if (!this.kind) return;
    const whole = this.kind === "Whole game";
    this.fields.game.parentElement.hidden = byId("game-chart").hidden = !whole;
    for (const [name, field] of Object.entries(this.fields)) remembered.set(name, name !== "game" || whole ? field.value : "");
    const hands = this.kinds[this.kind]();
    const filtered = whole || this.kind === "Costliest" ? hands : hands.filter(({ game }) => this.admits(game.number));
    this.shown = filtered.filter(this.#search());
    this.current = null;
    this.list.replaceChildren();
    const whose = this.kind === "Costliest" ? ` of ${this.player.name}` : "";
    byId("hand-count").textContent = `${formatChips(this.shown.length)} hand${this.shown.length === 1 ? "" : "s"}${whose}`;
    byId("hand-stage").hidden = !this.shown.length;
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
    this.current = hand;
    remembered.set("hand", place ? hand.number : "");
    byId("hand-title").textContent = `Hand ${hand.id} of ${hand.game.id}`;
    const names = this.archive.seatColumn(hand, "player");
    const followed = ["Costliest", "Whole game"].includes(this.kind) ? this.player?.name : this.#duels(hand)[0]?.[0];
    const bottom = [hand.game.hero, followed].map((name) => names.indexOf(name)).find((seat) => seat >= 0);
    this.viewer.show(this.archive.forViewer(hand), { bottom, step });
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
      const where = element("small", "", `hand ${hand.id} of ${hand.game.id}`);
      const button = element("button", "", element("span", "", text), element("b", "", formatChips(hand.pot)), where);
      button.addEventListener("click", ({ isTrusted }) => {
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
