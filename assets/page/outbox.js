// A page's presses, numbered and kept in the browser's storage until the server has stored them.

const KEY_PREFIX = "hanoi-lab:";
/** The server's limit. */
const PRESSES_PER_REQUEST = 200;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * @typedef {object} Saved
 * @property {string} link
 * @property {string} secret Names this load of the page to the server.
 * @property {number} acknowledged How many presses the server has stored.
 * @property {Press[]} presses Those that follow.
 * @property {number} clock The session's clock when this was saved.
 * @property {number} savedAtMs The date on which it was saved.
 */

export class Outbox {
  /** @param {Saved} saved */
  constructor(saved) {
    this.saved = saved;
  }

  /** @param {string} link */
  static create(link) {
    // Unlike `randomUUID`, this works on plain HTTP.
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return new Outbox({ link, secret, acknowledged: 0, presses: [], clock: 0, savedAtMs: 0 });
  }

  /** Those of earlier pages in this browser, for any link, the latest first. */
  static leftBehind() {
    /** @type {Saved[]} */
    const found = [];
    withStorage((storage) => {
      for (const key of Object.keys(storage)) {
        if (key.startsWith(KEY_PREFIX)) found.push(JSON.parse(storage[key]));
      }
    });
    found.sort((one, other) => other.savedAtMs - one.savedAtMs);
    return found.map((saved) => new Outbox(saved));
  }

  get secret() {
    return this.saved.secret;
  }

  get presses() {
    return this.saved.presses;
  }

  /** @param {Press} press */
  add(press) {
    this.saved.presses.push(press);
    this.save(press.at_us);
  }

  /**
   * Returns false if the server has fewer than it once had, as after a restored backup.
   * @param {number} count
   */
  acknowledge(count) {
    if (count < this.saved.acknowledged) return false;
    this.saved.presses.splice(0, count - this.saved.acknowledged);
    this.saved.acknowledged = count;
    return true;
  }

  /** @param {number} clock */
  save(clock) {
    this.saved.clock = clock;
    this.saved.savedAtMs = Date.now();
    withStorage((storage) => storage.setItem(KEY_PREFIX + this.secret, JSON.stringify(this.saved)));
  }

  /** A server that does not know them now may have the wrong database open. */
  isWorthKeeping() {
    return this.presses.length > 0 && Date.now() - this.saved.savedAtMs < KEPT_MS;
  }

  discard() {
    withStorage((storage) => storage.removeItem(KEY_PREFIX + this.secret));
  }

  /**
   * @param {boolean} isHidden
   * @param {Showing | null} showing
   */
  request(isHidden, showing) {
    return {
      page: this.secret,
      first_number: this.saved.acknowledged + 1,
      presses: this.presses.slice(0, PRESSES_PER_REQUEST),
      clock_us: this.saved.clock,
      is_hidden: isHidden,
      showing,
    };
  }
}

/**
 * Where storage is blocked or full, presses are still kept for as long as the page is open.
 * @param {(storage: Storage) => void} work
 */
function withStorage(work) {
  try {
    work(localStorage);
  } catch (error) {
    console.warn("The browser's storage cannot be used.", error);
  }
}
