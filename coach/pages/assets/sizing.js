/** The size of the person's bet or raise: a few usual ones, a slider, and a box for any other. */
class Sizing {
  /** `onChange()` follows every change, and `onEnter()` the Enter key in the box. */
  constructor(onChange, onEnter) {
    [this.box, this.slider, this.onChange] = [byId("amount"), byId("slider"), onChange];
    this.slider.oninput = () => this.choose(Number(this.slider.value));
    this.box.oninput = () => this.#changed();
    this.box.onfocus = () => this.box.select();
    this.box.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && onEnter());
    this.offer(null);
  }

  /** Starts at the usual size for an offer from the server, or hides the controls if it has no raise. */
  offer(offer, bigBlind, isPreflop) {
    byId("sizing").classList.toggle("closed", !offer?.raises);
    this.shortcuts = {};
    if (!offer?.raises) return this.box.blur();
    const { top, pot, to_call: toCall } = offer;
    [this.least, this.most] = offer.raises;
    const ofPot = (share) => top + share * (pot + toCall);
    const usual = isPreflop ? { "2.5×": 2.5 * top, "3×": 3 * top } : { "½ pot": ofPot(0.5), "¾ pot": ofPot(0.75) };
    const sizes = Object.entries({ Min: this.least, ...usual, Pot: ofPot(1), "All-in": this.most });
    const buttons = sizes.map(([label, amount], place) => {
      const onclick = (this.shortcuts["1234a"[place]] = () => this.choose(amount));
      return Object.assign(element("button", "", label), { onclick });
    });
    const by = (chips) => () => this.choose((this.amount ?? this.least) + chips);
    Object.assign(this.shortcuts, { b: () => this.box.focus(), "+": by(bigBlind), "=": by(bigBlind), "-": by(-bigBlind) });
    byId("sizes").replaceChildren(...buttons);
    Object.assign(this.slider, { min: this.least, max: this.most });
    this.choose(sizes[1][1]);
  }

  /** Null unless the box holds a legal amount. */
  get amount() {
    const typed = this.box.value.trim();
    const amount = /^(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : NaN;
    return amount >= this.least && amount <= this.most ? amount : null;
  }

  /** Takes the legal amount that is nearest. */
  choose(amount) {
    this.box.value = Math.min(Math.max(Math.round(amount), this.least), this.most);
    this.#changed();
  }

  #changed() {
    this.box.ariaInvalid = this.amount === null;
    if (this.amount !== null) this.slider.value = this.amount;
    this.onChange();
  }
}
