// Talking to the server. Every request can be repeated without harm, so a failed one simply is.

import { now } from "./clock.js";
import { Outbox } from "./outbox.js";

const TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;
/** The server accepts no more. */
const MAX_EARLIER_PAGES = 20;
const NOT_FOUND = 404;
const ANY_REFUSAL = [400, NOT_FOUND, 500];

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Asks until the server answers with success, or with one of `finalStatuses`.
 * @param {string} path
 * @param {() => object} makeBody It is called for each try.
 * @param {number[]} finalStatuses
 * @returns {Promise<{ status: number, body: unknown }>}
 */
export async function post(path, makeBody, finalStatuses) {
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LAST_RETRY_MS)) {
    const controller = new AbortController();
    const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(path, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(makeBody()),
        signal: controller.signal,
      });
      if (response.ok) return { status: response.status, body: await response.json() };
      if (finalStatuses.includes(response.status)) return { status: response.status, body: null };
    } catch {
      // The connection failed, or took too long.
    } finally {
      clearTimeout(timeout);
    }
    await sleep(waitMs);
  }
}

/**
 * Hands in an outbox's presses. The reply is null if the server has no use for them.
 * @param {Outbox} outbox
 * @param {() => object} makeBody
 * @param {number[]} finalStatuses
 */
async function sync(outbox, makeBody, finalStatuses = [NOT_FOUND]) {
  const answer = await post("sync", makeBody, finalStatuses);
  const reply = /** @type {SyncReply | null} */ (answer.body);
  return reply && outbox.acknowledge(reply.press_count) ? reply : null;
}

/**
 * Hands in what earlier pages left behind. Returns the outboxes of those that still have a session.
 * The page of another tab is among them. It loses nothing, since each press is stored only once.
 * @param {string} link
 */
export async function handInLeftovers(link) {
  const unfinished = [];
  for (const outbox of Outbox.leftBehind()) {
    // A fault in someone else's session must not keep this one from beginning.
    const finalStatuses = outbox.saved.link === link ? [NOT_FOUND] : ANY_REFUSAL;
    /** @type {SyncReply | null} */
    let reply;
    do {
      reply = await sync(outbox, () => outbox.request(true, null), finalStatuses);
    } while (reply && outbox.presses.length > 0);
    if (reply && reply.state !== "ended" && reply.state !== "replaced") unfinished.push(outbox);
    else if (!outbox.isWorthKeeping()) outbox.discard();
  }
  return unfinished.slice(0, MAX_EARLIER_PAGES);
}

/** Sends a page's presses as they come, one request at a time, and reports when there are none. */
export class Connection {
  /**
   * @param {Outbox} outbox
   * @param {number} loadedAt When the page took the session up.
   * @param {number} heartbeatMs
   */
  constructor(outbox, loadedAt, heartbeatMs) {
    this.outbox = outbox;
    this.loadedAt = loadedAt;
    this.heartbeatMs = heartbeatMs;
    this.isWanted = false;
    this.endWait = () => {};
    /** When the request that has not been answered was first made. */
    this.waitingSince = /** @type {number | null} */ (null);
  }

  /** Sends at once, or else as soon as the present request has been answered. */
  syncSoon() {
    this.isWanted = true;
    this.endWait();
  }

  /**
   * Waits until there is reason to, and then syncs.
   * @param {() => Showing} showing
   */
  async next(showing) {
    if (!this.isWanted && this.outbox.presses.length === 0) {
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, this.heartbeatMs);
        this.endWait = () => {
          clearTimeout(timer);
          // The press is drawn first, and sent afterwards.
          setTimeout(resolve);
        };
      });
    }
    this.isWanted = false;
    this.waitingSince = now();
    const reply = await sync(this.outbox, () => {
      this.outbox.save(now());
      return this.outbox.request(document.hidden, showing());
    });
    this.waitingSince = null;
    this.outbox.save(now());
    return reply;
  }

  /** The browser delivers this even after the page has gone. */
  sendLastWord() {
    navigator.sendBeacon("sync", JSON.stringify(this.outbox.request(true, null)));
  }
}
