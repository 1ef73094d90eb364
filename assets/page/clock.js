// The session's clock on this device, in microseconds. It is set once, and then needs no network.

const US_PER_MS = 1000;
let offsetUs = 0;

export function now() {
  return offsetUs + Math.round(performance.now() * US_PER_MS);
}

/** @param {number} readingUs */
export function setClock(readingUs) {
  offsetUs += readingUs - now();
}

/**
 * The time is the browser's own date of the event, however late it is handled.
 * @param {Event} event
 * @param {Device} device
 * @returns {Stamp}
 */
export function stampOf(event, device) {
  const handledAt = now();
  const at = Math.min(offsetUs + Math.round(event.timeStamp * US_PER_MS), handledAt);
  return { at, input: { device, lag_us: handledAt - at } };
}

/** The smallest step that the clock is seen to take. Browsers coarsen it on purpose. */
export function measureResolutionUs() {
  const STEPS = 3;
  // Some browsers stop the clock while a script runs.
  const MAX_READINGS = 2_000_000;
  let smallestMs = Infinity;
  let last = performance.now();
  let steps = 0;
  for (let readings = 0; steps < STEPS && readings < MAX_READINGS; readings++) {
    const reading = performance.now();
    if (reading > last) {
      smallestMs = Math.min(smallestMs, reading - last);
      last = reading;
      steps++;
    }
  }
  return steps === 0 ? 0 : Math.round(smallestMs * US_PER_MS);
}

/** Timers that can all be stopped at once. Setting one again replaces it. */
export class Timers {
  constructor() {
    /** @type {Map<string, number>} */
    this.ids = new Map();
    this.generation = 0;
  }

  /**
   * @param {string} name
   * @param {number} moment The action never runs before it.
   * @param {() => void} action
   */
  at(name, moment, action) {
    clearTimeout(this.ids.get(name));
    const check = () => (now() >= moment ? action() : this.at(name, moment, action));
    this.ids.set(name, setTimeout(check, Math.ceil((moment - now()) / US_PER_MS)));
  }

  /**
   * Runs just before the next frame is painted. A hidden page has no frames.
   * @param {() => void} action
   */
  beforePaint(action) {
    const generation = this.generation;
    requestAnimationFrame(() => generation === this.generation && action());
  }

  /**
   * Call it within `beforePaint`.
   * @param {() => void} action
   */
  afterThisPaint(action) {
    const generation = this.generation;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => generation === this.generation && action();
    channel.port2.postMessage(null);
  }

  clear() {
    this.generation++;
    for (const id of this.ids.values()) clearTimeout(id);
    this.ids.clear();
  }
}
