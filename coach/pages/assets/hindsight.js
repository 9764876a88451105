/* A finished hand with every card face up, and what the bots weighed at each of their moves. */
const hindsight = new HandViewer(byId("review-table"), { reasons: byId("weighed"), onStep: markDecision });

function markDecision(frame) {
  const shown = frame.acting === undefined ? null : String(frame.actionsDone - 1);
  for (const button of byId("decisions").children) button.ariaPressed = button.dataset.step === shown;
  if (byId("weighed").children.length) return;
  const hint = byId("decisions").children.length
    ? "Choose one of the moves above to see what the bot weighed."
    : "No bot in this hand tells its reasons. Those that do are felted and the bots built on it.";
  byId("weighed").replaceChildren(element("p", "muted", hint));
}

/** Opens hand `number` of the `finished` ones, seen from `seat`. */
async function reviewHand(number, finished, seat) {
  const hand = await request(`hands/${number}`);
  const buttons = Object.keys(hand.reasons).map((step) => {
    const [actor, street, , , phrase] = hand.actions[step];
    const onclick = () => hindsight.goTo(hindsight.frames.findIndex((frame) => frame.actionsDone === Number(step) + 1));
    const button = Object.assign(element("button", "", `${STREET_NAMES[street]}: ${hand.seats[actor][0]} ${phrase}`), { onclick });
    button.dataset.step = step;
    return button;
  });
  byId("decisions").replaceChildren(...buttons);
  byId("review-title").textContent = `Hand ${number}`;
  for (const [id, other] of [["earlier", number - 1], ["later", number + 1]]) {
    const onclick = () => reviewHand(other, finished, seat).catch((error) => showProblem(error.message));
    Object.assign(byId(id), { onclick, disabled: other < 1 || other > finished });
  }
  if (!byId("review").open) byId("review").showModal();
  hindsight.show(hand, { bottom: seat ?? 0, step: Infinity });
  buttons.at(-1)?.onclick();
}
