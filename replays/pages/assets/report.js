function drawRanges(panel, { ranges }) {
  const [grid, pointed] = [panel.querySelector(".grid"), panel.querySelector(".pointed")];
  const draw = (usages) => {
    const describe = (index, name) => {
      if (!usages[index]) return null;
      const [dealt, played, raised] = usages[index];
      return {
        parts: [["var(--raise)", raised / dealt], ["var(--call)", (played - raised) / dealt]],
        title: `${name}: played ${played} of ${dealt}, raised ${raised}`,
      };
    };
    drawRangeGrid(grid, describe, (index, name) => {
      pointed.textContent = describe(index, name)?.title ?? `${name}: never seen`;
    });
  };
  if (!ranges.length) return draw([]);
  const labels = ranges.map(([position]) => position);
  choices(panel.querySelector(".positions"), labels, (chosen) => draw(ranges[chosen][1]));
}

function setUpScouting(picker) {
  const panels = document.querySelectorAll(".profile");
  const names = REPORT.players.map((player) => player.name);
  const choose = choices(picker, names, (chosen) => {
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    drawRanges(panels[chosen], REPORT.players[chosen]);
  });
  for (const link of document.querySelectorAll("[data-profile]")) {
    link.addEventListener("click", () => choose(Number(link.dataset.profile)));
  }
}

/** A hand's line in the list, and the seat to put nearest when it is shown. */
function headline(hand) {
  const listed = (seats) => [...new Set(seats)].map((seat) => hand.seats[seat][0]).join(", ");
  const { knockouts, pots } = hand.result;
  if (!knockouts.length) return [`${listed(pots[0][2])} won`, pots[0][2][0]];
  const lines = knockouts.map(([victim, by]) => `${listed(by)} → ${listed([victim])}`);
  return [lines.join("; "), knockouts[0][1][0]];
}

function setUpHands(list, search) {
  const viewer = new HandViewer(document.getElementById("viewer"));
  let numbers = [];
  let duel = null;

  const wanted = (hand) => {
    const name = (seat) => hand.seats[seat][0];
    if (!duel) {
      const text = `${headline(hand)[0]} ${hand.game} ${hand.id}`.toLowerCase();
      return search.value.toLowerCase().split(/\s+/).every((word) => text.includes(word));
    }
    return hand.result.knockouts.some(
      ([victim, by]) => name(victim) === duel.victim && by.map(name).includes(duel.winner),
    );
  };
  const entry = (hand) => {
    const [text, bottom] = headline(hand);
    const where = element("small", "", `hand ${hand.id} of ${hand.game}`);
    const pot = element("b", "", formatChips(hand.pot));
    const button = element("button", "", element("span", "", text), pot, where);
    button.title = text;
    button.addEventListener("click", (event) => {
      list.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
      button.setAttribute("aria-pressed", true);
      viewer.show(hand, { bottom });
      if (event.isTrusted) document.getElementById("viewer").focus({ preventScroll: true });
    });
    return button;
  };
  const refill = () => {
    const entries = numbers.map((number) => REPORT.hands[number]).filter(wanted).map(entry);
    list.replaceChildren(...(entries.length ? entries : [element("p", "muted", "No such hands.")]));
    entries[0]?.click();
  };

  const kinds = [["Knockouts", REPORT.knockouts], ["Largest pots", REPORT.pots]];
  const offered = kinds.filter(([, hands]) => hands.length);
  const labels = offered.map(([label]) => label);
  const choose = choices(document.getElementById("hand-kinds"), labels, (chosen) => {
    numbers = offered[chosen][1];
    refill();
  });
  search.addEventListener("input", () => {
    duel = null;
    refill();
  });
  for (const link of document.querySelectorAll("[data-victim]")) {
    link.addEventListener("click", () => {
      duel = link.dataset;
      search.value = `${duel.winner} → ${duel.victim}`;
      choose(0);
    });
  }
}

if (REPORT.players.length) setUpScouting(document.getElementById("profile-picker"));
if (REPORT.pots.length) {
  setUpHands(document.getElementById("hand-list"), document.getElementById("hand-search"));
}
