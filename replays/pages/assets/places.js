/* The browser's Back and Forward within the report. The address holds what each place showed. */
const SCROLL_SETTLES_MS = 150;

class Places {
  /** `restore(asked)` shows what an address's parameters ask for, among the `restorable` ones. */
  constructor(restorable, restore) {
    this.focused = new Map();
    // The page grows as it is drawn, so the browser cannot find its own place again.
    history.scrollRestoration = "manual";
    const { scrollY: top } = history.state ?? {};
    if (top === undefined) byId(location.hash.slice(1))?.scrollIntoView();
    else scrollTo(0, top);

    const mark = () => this.#mark();
    addEventListener("beforeunload", mark);
    addEventListener("scroll", () => {
      clearTimeout(this.settling);
      this.settling = setTimeout(mark, SCROLL_SETTLES_MS);
    });
    document.querySelector("nav").addEventListener("click", mark);
    addEventListener("popstate", ({ state }) => {
      if (!state) return; // A link to a section, which the browser scrolls to by itself.
      clearTimeout(this.settling);
      const [asked, shown] = [location.search, remembered.latest].map((text) => new URLSearchParams(text));
      const differs = (key) => !restorable.includes(key) && asked.get(key) !== shown.get(key);
      if ([...asked.keys(), ...shown.keys()].some(differs)) {
        removeEventListener("beforeunload", mark);
        return location.reload();
      }
      restore(asked);
      this.focused.get(state.id)?.focus({ preventScroll: true });
      scrollTo(0, state.scrollY);
    });
  }

  /** Call this just before showing something else, so that Back returns to what shows now. */
  leave(section) {
    this.focused.set(this.#mark(), document.activeElement);
    try { history.pushState({ scrollY }, "", `#${section}`); } catch {}
  }

  #mark() {
    const id = history.state?.id ?? Math.random();
    // A sandboxed preview forbids this, and a browser may limit how often it is done.
    try { history.replaceState({ id, scrollY }, ""); } catch {}
    return id;
  }
}
