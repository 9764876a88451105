/* What every one of the coach's pages uses. */
const byId = (id) => document.getElementById(id);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** On a phone an answer opens below the screen, or above it. This scrolls `from` to the top if so. */
function bringIntoView(answer, from = answer) {
  const { top, bottom } = answer.getBoundingClientRect();
  if (top < 0 || (bottom > innerHeight && top > 0.6 * innerHeight)) from.scrollIntoView({ block: "start" });
}
