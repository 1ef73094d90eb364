// A trial, or the guided move. Each attempt is looked up in the server's table, so it is answered at
// once and needs no network. That only predicts: the server judges every press again.

import { now, stampOf, Timers } from "./clock.js";
import { digitOf, isSpace } from "./dom.js";
import { Gestures } from "./gestures.js";
import { TrialPicture } from "./trial_picture.js";

/** A press from before the time limit may still be on its way to the page. */
const SETTLING_US = 50_000;
const GIVE_UP_CONFIRMED_WITHIN_US = 4_000_000;
/** A second press sooner than this is a double click, and not a decision. */
const GIVE_UP_CONFIRMED_AFTER_US = 500_000;

/** @typedef {{ outcome: Outcome, move: PegPair | null, at: number }} Refusal */

/** @implements {View} */
export class Trial {
  /**
   * @param {TrialContent} content
   * @param {Host} host
   * @param {boolean} isPaused
   */
  constructor(content, host, isPaused) {
    const { timed } = content;
    this.content = content;
    this.host = host;
    this.timers = new Timers();
    this.table = content.table;
    this.position = content.table.current;
    this.movesSinceTable = 0;
    this.pegCount = this.stacks().length;
    this.held = content.held_from;
    this.tally = { moves: timed?.moves ?? 0, violations: timed?.violations ?? 0, cost: timed?.cost ?? 0 };
    /** The last attempt, if it was refused. @type {Refusal | null} */
    this.refusal = null;
    this.isPrompted = timed?.coaching?.is_prompted ?? false;
    /** @type {number | null} */
    this.giveUpPressedAt = null;

    this.isStarted = timed?.is_started ?? true;
    this.isPaused = isPaused;
    this.isRunning = this.isStarted && !isPaused;
    this.elapsedAtPause = timed?.elapsed_us ?? 0;
    /** The moment at which the trial's clock would have read zero, had it never been paused. */
    this.zero = timed?.zero_us ?? 0;
    /** A press from before this belongs to an earlier screen. */
    this.since = timed?.since_us ?? now();
    this.lastInputAt = timed?.last_input_us ?? 0;

    this.picture = new TrialPicture(this);
    this.element = this.picture.element;
    const options = { pegCount: this.pegCount, devices: content.devices, tremorMs: host.accommodations.tremor_ms };
    this.gestures = new Gestures(this.picture.area, this, options);
    this.gestures.listenOn(this.element);
  }

  start() {
    this.picture.resize();
    if (this.isRunning) this.setTimers();
    else this.timers.beforePaint(() => this.timers.afterThisPaint(() => this.run()));
  }

  run() {
    const at = Math.max(now(), this.lastInputAt);
    if (this.isPaused) this.host.send({ kind: "resume" }, at);
    if (!this.isStarted) this.host.send({ kind: "onset" }, at);
    this.isPaused = false;
    this.isStarted = true;
    this.isRunning = true;
    this.zero = at - this.elapsedAtPause;
    this.since = at;
    this.lastInputAt = at;
    this.setTimers();
    this.picture.show();
  }

  stop() {
    const at = Math.max(now(), this.lastInputAt);
    this.timers.clear();
    this.gestures.reset();
    if (!this.content.timed || !this.isRunning || !this.isInTime(at)) return null;
    this.isRunning = false;
    this.isPaused = true;
    this.elapsedAtPause = at - this.zero;
    this.held = null;
    return at;
  }

  dispose() {
    this.isRunning = false;
    this.timers.clear();
  }

  resize() {
    this.picture.resize();
  }

  isBusy() {
    return this.isRunning && this.gestures.press !== null;
  }

  wantsTable() {
    const reach = this.table.reach_in_moves;
    return reach !== null && (this.movesSinceTable > reach / 3 || !this.knowsEveryMove());
  }

  /** @param {Table} table */
  addTable(table) {
    // Moves may have been made while it was on its way.
    if (!(this.position in table.positions)) return;
    this.table = table;
    if (table.current === this.position) this.movesSinceTable = 0;
  }

  knowsEveryMove() {
    return this.attempts().every((next) => next < 0 || next in this.table.positions);
  }

  stacks() {
    return this.table.positions[this.position][0];
  }

  attempts() {
    return this.table.positions[this.position][1];
  }

  /** @param {PegPair} move */
  isLegal({ from, to }) {
    return this.attempts()[from * this.pegCount + to] >= 0;
  }

  heldFrom() {
    return this.held;
  }

  showBoard() {
    this.picture.show();
  }

  elapsed() {
    return this.isRunning ? now() - this.zero : this.elapsedAtPause;
  }

  deadline() {
    return this.zero + (this.content.timed?.time_limit_us ?? Infinity);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const digit = digitOf(event);
    const stamp = stampOf(event, "keyboard");
    if (isSpace(event)) {
      event.preventDefault();
      // So that nobody is trapped in the guided move.
      if (!this.content.timed) this.host.goOn(stamp.at);
    } else if (digit === 0) {
      this.pressGiveUp(stamp.at);
    } else if (digit !== null) {
      this.gestures.key(digit - 1, stamp);
    }
  }

  /**
   * @param {number} peg
   * @param {Stamp} stamp
   */
  lift(peg, stamp) {
    if (!this.takes(stamp.at)) return;
    // Only a puzzle too large for one table can get here, and only if more of it is late.
    if (!this.knowsEveryMove()) {
      this.host.pause();
      return;
    }
    const at = this.sendInput({ kind: "lift", peg, input: stamp.input }, stamp.at);
    const { only_from, outcomes, empty_peg_outcome } = this.content;
    if (only_from !== null) this.held = peg === only_from ? peg : null;
    else if (this.stacks()[peg].length > 0) this.held = peg;
    else this.endAttempt({ outcome: outcomes[empty_peg_outcome], move: null, at });
    this.picture.show();
  }

  /**
   * @param {number | null} to
   * @param {Stamp} stamp
   */
  drop(to, stamp) {
    const from = this.held;
    if (from === null || !this.takes(stamp.at)) return;
    const at = this.sendInput({ kind: "drop", peg: to, input: stamp.input }, stamp.at);
    this.endAttempt(to === null ? null : this.attempt({ from, to }, at));
    this.picture.show();
    if (this.isDecided()) this.end(at, this.content.timed?.finished_board_shown_us ?? 0);
  }

  /**
   * @param {PegPair} move
   * @param {number} at
   * @returns {Refusal | null}
   */
  attempt(move, at) {
    const index = move.from * this.pegCount + move.to;
    const next = this.attempts()[index];
    if (next >= 0) {
      this.position = next;
      this.movesSinceTable++;
      this.tally.moves++;
      this.tally.cost += this.content.costs[index];
      this.isPrompted = false;
      return null;
    }
    const outcome = this.content.outcomes[-1 - next];
    if (!outcome.is_violation) return null;
    this.tally.violations++;
    this.picture.board.refuse(move);
    return { outcome, move, at };
  }

  /** @param {Refusal | null} refusal */
  endAttempt(refusal) {
    this.held = null;
    this.refusal = refusal;
    this.giveUpPressedAt = null;
  }

  isDecided() {
    const { timed } = this.content;
    return (
      this.table.goals.includes(this.position) ||
      this.tally.moves >= (timed?.move_limit ?? Infinity) ||
      this.tally.violations >= (timed?.error_limit ?? Infinity)
    );
  }

  /** @param {Stamp} stamp */
  cancelLift(stamp) {
    if (this.held === null || !this.takes(stamp.at)) return;
    this.sendInput({ kind: "cancel_lift" }, stamp.at);
    this.endAttempt(null);
    this.picture.show();
  }

  /**
   * @param {IgnoreReason} reason
   * @param {Stamp} stamp
   */
  ignore(reason, stamp) {
    // It must not end the trial, in which a finger that landed in time may still be down.
    if (this.isRunning && stamp.at > this.since && stamp.at <= this.deadline()) {
      this.host.send({ kind: "ignore", reason, input: stamp.input }, stamp.at);
    }
  }

  /** @param {number} at */
  pressGiveUp(at) {
    if (!this.content.timed?.give_up || !this.takes(at)) return;
    if (this.giveUpPressedAt === null) {
      this.giveUpPressedAt = at;
      this.timers.at("give up", at + GIVE_UP_CONFIRMED_WITHIN_US, () => {
        this.giveUpPressedAt = null;
        this.picture.show();
      });
      this.picture.show();
    } else if (at - this.giveUpPressedAt >= GIVE_UP_CONFIRMED_AFTER_US) {
      this.end(this.sendInput({ kind: "give_up" }, at), 0);
    }
  }

  /** @param {number} at */
  takes(at) {
    return this.isRunning && at > this.since && this.isInTime(at);
  }

  /**
   * If the time has run out, this ends the trial.
   * @param {number} at
   */
  isInTime(at) {
    if (at <= this.deadline()) return true;
    // A finger that landed in time has made its move, even if it is still on the screen.
    this.gestures.makePendingDrop();
    if (this.isRunning) {
      this.host.send({ kind: "tick" }, at);
      this.end(at, 0);
    }
    return false;
  }

  /**
   * Returns the time that it was given, which is never before that of the last.
   * @param {PressKind} press
   * @param {number} stamped
   */
  sendInput(press, stamped) {
    this.lastInputAt = Math.max(stamped, this.lastInputAt);
    this.host.send(press, this.lastInputAt);
    this.setTimers();
    return this.lastInputAt;
  }

  setTimers() {
    const deadline = this.deadline();
    if (deadline < Infinity) this.timers.at("time limit", deadline + SETTLING_US, () => this.isInTime(now()));
    const coaching = this.content.timed?.coaching;
    if (!coaching) return;
    this.timers.at("prompt", this.lastInputAt + coaching.idle_us, () => {
      const at = now();
      if (this.isPrompted || at > deadline) return;
      this.host.send({ kind: "tick" }, at);
      this.isPrompted = true;
      this.picture.show();
    });
  }

  /**
   * @param {number} at
   * @param {number} boardShownUs
   */
  end(at, boardShownUs) {
    this.elapsedAtPause = at - this.zero;
    this.dispose();
    this.host.finish(boardShownUs);
  }
}
