// A reaction block: a small cross to look at, and then a large circle. It needs no network.

import { now, stampOf, Timers } from "./clock.js";
import { digitOf, element, isSpace, setText } from "./dom.js";
import { deviceOf } from "./gestures.js";

/** A timer can be this late, so the last frames before a signal are watched one by one. */
const WATCHED_US = 50_000;

/** @implements {View} */
export class Reaction {
  /**
   * @param {ReactionContent} content
   * @param {Host} host
   * @param {boolean} isPaused
   */
  constructor(content, host, isPaused) {
    this.content = content;
    this.host = host;
    this.timers = new Timers();
    this.waits = [...content.waits_us];
    this.isPaused = isPaused;
    /** When the present wait began. */
    this.since = content.since_us;
    /** The first wait counts from here, however long the screen took to arrive. */
    this.shownAt = 0;
    /** @type {number | null} */
    this.signalOnset = null;
    this.mark = element("div", "cross");
    this.notice = element("p", "notice");
    this.element = element("section", "reaction", this.notice, this.mark);
    this.element.onpointerdown = (event) => this.respond(stampOf(event, deviceOf(event)));
  }

  start() {
    this.shownAt = now();
    if (!this.isPaused) {
      this.wait(this.since);
      return;
    }
    this.mark.className = "cross";
    this.timers.beforePaint(() =>
      this.timers.afterThisPaint(() => {
        const at = now();
        this.isPaused = false;
        this.host.send({ kind: "resume" }, at);
        this.wait(at);
      }),
    );
  }

  stop() {
    this.timers.clear();
    if (this.isPaused) return null;
    this.isPaused = true;
    return now();
  }

  dispose() {
    this.stop();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!isSpace(event) && digitOf(event) === null) return;
    event.preventDefault();
    this.respond(stampOf(event, "keyboard"));
  }

  /** @param {number} since */
  wait(since) {
    this.timers.clear();
    this.since = since;
    this.signalOnset = null;
    this.mark.className = "cross";
    setText(this.notice, "");
    if (this.waits.length === 0) {
      this.dispose();
      this.host.finish(0);
      return;
    }
    this.timers.at("signal", this.due() - WATCHED_US, () => this.showSignalWhenDue());
  }

  due() {
    return Math.max(this.since, this.shownAt) + this.waits[0];
  }

  showSignalWhenDue() {
    this.timers.beforePaint(() => {
      if (now() < this.due()) {
        this.showSignalWhenDue();
        return;
      }
      this.mark.className = "signal";
      setText(this.notice, "");
      this.timers.afterThisPaint(() => {
        this.signalOnset = now();
        this.host.send({ kind: "onset" }, this.signalOnset);
        this.timers.at("lapse", this.deadline() + WATCHED_US, () => this.lapse());
      });
    });
  }

  deadline() {
    return (this.signalOnset ?? Infinity) + this.content.response_window_us;
  }

  lapse() {
    this.host.send({ kind: "tick" }, now());
    this.endSignal(this.deadline());
  }

  /** @param {Stamp} stamp */
  respond({ at, input }) {
    if (this.isPaused || !this.content.devices.includes(input.device)) return;
    if (at > this.deadline()) {
      this.lapse();
      return;
    }
    const isBounce = at <= this.since + Math.min(this.waits[0], this.content.bounce_us);
    if (isBounce) return;
    const isTooSoon = this.signalOnset === null || at < this.signalOnset;
    this.host.send({ kind: "react", input }, at);
    this.endSignal(at);
    if (isTooSoon && this.waits.length > 0) {
      setText(this.notice, this.host.words["too-soon"]);
      this.timers.at("too soon", at + this.content.too_soon_shown_us, () => setText(this.notice, ""));
    }
  }

  /** @param {number} at */
  endSignal(at) {
    this.waits.shift();
    this.wait(at);
  }
}
