/** The 169 classes in the order of `holdem.cards.CLASS_NAMES`: suited above the diagonal. */
const HAND_CLASSES = [..."AKQJT98765432"].flatMap((row, down, ranks) =>
  ranks.map((column, across) => {
    if (down === across) return row + column;
    return down < across ? `${row}${column}s` : `${column}${row}o`;
  }),
);

/**
 * Draws a 13×13 grid in `host`. `describe(index, name)` gives null for a class that is not there,
 * or `{parts: [[colour, fraction], ...], title, marked}`; the parts fill the cell from the left.
 * `onPoint(index, name)` follows the pointer, until a click, a tap or the arrow keys hold a cell.
 * A second click or Escape lets it go. `onRest()` is called when no cell is held or pointed at, and
 * `onHold(index)` when the one that is `held` changes.
 */
function drawRangeGrid(host, describe, onPoint, { onRest = () => {}, held = null, onHold = () => {} } = {}) {
  let pointed = held;
  const point = (index) => {
    if (index === pointed) return;
    pointed = index;
    if (index === null) onRest();
    else onPoint(index, HAND_CLASSES[index]);
  };
  const hold = (index) => {
    cells.forEach((cell, place) => cell.classList.toggle("held", place === index));
    onHold((held = index));
    point(index);
  };
  const cells = HAND_CLASSES.map((name, index) => {
    const described = describe(index, name);
    const cell = element("div", "range-cell");
    cell.classList.toggle("pair", name.length === 2);
    cell.classList.toggle("absent", !described);
    cell.classList.toggle("marked", Boolean(described?.marked));
    cell.title = described?.title ?? name;
    cell.setAttribute("role", "img");
    cell.ariaLabel = cell.title;
    for (const [colour, fraction] of described?.parts ?? []) {
      const part = cell.appendChild(element("i"));
      Object.assign(part.style, { background: colour, width: `${100 * fraction}%` });
    }
    cell.append(element("b", "", name));
    if (!onPoint) return cell;
    cell.classList.toggle("held", index === held);
    // Unlike entering a cell, moving in it does not happen when the page scrolls under the pointer.
    cell.onpointermove = (event) => held === null && event.pointerType === "mouse" && point(index);
    cell.onclick = () => hold(index === held ? null : index);
    cell.onfocus = () => cell.matches(":focus-visible") && hold(index);
    cell.addEventListener("keydown", (event) => event.key === "Escape" && hold(null));
    return cell;
  });
  host.replaceChildren(...cells);
  host.onpointerleave = () => held === null && point(null);
  if (host.classList.contains("range-grid")) return;
  host.classList.add("range-grid");
  host.setAttribute("role", "group");
  host.ariaLabel = "Starting hands. The arrow keys move among them.";
  oneTabStop(host, ".range-cell");
}
