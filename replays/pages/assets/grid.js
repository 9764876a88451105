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
 * `onPoint(index, name)` is called when a cell is pointed at, tapped or reached by the arrow keys.
 */
function drawRangeGrid(host, describe, onPoint) {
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
    for (const event of onPoint ? ["pointerenter", "focus"] : []) {
      cell.addEventListener(event, () => onPoint(index, name));
    }
    return cell;
  });
  host.replaceChildren(...cells);
  if (host.classList.contains("range-grid")) return;
  host.classList.add("range-grid");
  host.setAttribute("role", "group");
  host.ariaLabel = "Starting hands. The arrow keys move among them.";
  oneTabStop(host, ".range-cell");
}
