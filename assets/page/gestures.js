// Taps, clicks, drags and keys on the board, turned into lifts and drops.
// It reads a hand exactly as the window's `gesture.rs`, `palm_filter.rs` and `tremor_filter.rs` do.

import { stampOf } from "./clock.js";

/** A finger that slides off the screen is last seen within this many pixels of its edge. */
const SCREEN_EDGE_PX = 6;
/** Contacts that land closer together than this are parts of one palm. */
const SIMULTANEOUS_US = 80_000;
const RESTING_AFTER_US = 800_000;
const RESTING_DRIFT_PX = 30;

/**
 * @typedef {object} Player
 * @property {() => number | null} heldFrom
 * @property {(peg: number, stamp: Stamp) => void} lift
 * @property {(peg: number | null, stamp: Stamp) => void} drop
 * @property {(stamp: Stamp) => void} cancelLift
 * @property {(reason: IgnoreReason, stamp: Stamp) => void} ignore
 * @property {() => void} showBoard
 *
 * @typedef {object} HeldPress A press that is still down.
 * @property {Point} origin
 * @property {Point | null} draggedTo
 * @property {boolean} hasLeftItsColumn
 * @property {{ peg: number, stamp: Stamp } | null} pendingDrop A finger's drop is timed from its
 *   landing, but is made only when it leaves. A resting palm does not leave, and so makes no move.
 *
 * @typedef {{ id: number, place: Point, since: number }} Contact
 */

export class Gestures {
  /**
   * @param {HTMLElement} area In which a press means a peg.
   * @param {Player} player
   * @param {{ pegCount: number, devices: Device[], tremorMs: number | null }} options
   */
  constructor(area, player, options) {
    this.area = area;
    this.player = player;
    this.options = options;
    /** @type {HeldPress | null} */
    this.press = null;
    /** The contact that counts. @type {Contact | null} */
    this.finger = null;
    /** The contact that landed last, for as long as it is down. @type {Contact | null} */
    this.latest = null;
    /** For the tremor filter. @type {{ at: number, place?: Point, key?: number } | null} */
    this.lastOnBoard = null;
  }

  /** @param {HTMLElement} screen A palm can land anywhere on it. */
  listenOn(screen) {
    screen.onpointerdown = (event) => this.onDown(event);
    screen.onpointermove = (event) => this.onMove(event);
    screen.onpointerup = (event) => this.onEnd(event, false);
    screen.onpointercancel = (event) => this.onEnd(event, true);
  }

  reset() {
    this.press = null;
    this.finger = null;
    this.latest = null;
  }

  /**
   * @param {number} peg
   * @param {Stamp} stamp
   */
  key(peg, stamp) {
    if (peg >= this.options.pegCount || this.isIgnored({ at: stamp.at, key: peg }, stamp)) return;
    this.press = null;
    if (this.player.heldFrom() === null) this.player.lift(peg, stamp);
    else this.player.drop(peg, stamp);
  }

  /** Makes the move of a finger that has landed on a peg and stayed there. Returns whether there was one. */
  makePendingDrop() {
    const pending = this.press?.draggedTo ? null : this.press?.pendingDrop;
    if (!pending) return false;
    this.press = null;
    this.player.drop(pending.peg, pending.stamp);
    return true;
  }

  /** @param {PointerEvent} event */
  onDown(event) {
    const stamp = stampOf(event, deviceOf(event));
    const place = placeOf(event);
    if (stamp.input.device === "mouse") {
      if (event.button !== 0) return;
      // The release must be seen even outside the page.
      if (this.pegAt(place) !== null) this.area.setPointerCapture(event.pointerId);
    } else if (!this.isFinger({ id: event.pointerId, place, since: stamp.at }, stamp)) {
      this.player.ignore("extra_contact", stamp);
      return;
    }
    const peg = this.pegAt(place);
    if (peg === null || this.isIgnored({ at: stamp.at, place }, stamp)) return;
    const press = { origin: place, draggedTo: null, hasLeftItsColumn: false, pendingDrop: null };
    if (this.player.heldFrom() === null) {
      this.player.lift(peg, stamp);
      this.press = this.player.heldFrom() === null ? null : press;
    } else if (stamp.input.device === "touch") {
      this.press = { ...press, pendingDrop: { peg, stamp } };
      this.player.showBoard();
    } else {
      this.press = null;
      this.player.drop(peg, stamp);
    }
  }

  /**
   * A palm lands in several places at once, or lies still while something else taps.
   * @param {Contact} contact
   * @param {Stamp} stamp
   */
  isFinger(contact, stamp) {
    const isPalm = this.latest !== null && contact.since - this.latest.since < SIMULTANEOUS_US;
    this.latest = contact;
    if (this.finger) {
      const isResting = contact.since - this.finger.since >= RESTING_AFTER_US;
      if (this.press && !isPalm && !isResting) return false;
      this.cancel(stamp);
    }
    this.finger = isPalm ? null : contact;
    return !isPalm;
  }

  /**
   * @param {{ at: number, place?: Point, key?: number }} input
   * @param {Stamp} stamp
   */
  isIgnored(input, stamp) {
    if (!this.options.devices.includes(stamp.input.device)) {
      this.player.ignore("other_device", stamp);
      return true;
    }
    const last = this.lastOnBoard;
    this.lastOnBoard = input;
    const { tremorMs } = this.options;
    if (!last || tremorMs === null || input.at - last.at >= 1000 * tremorMs) return false;
    const isRepeat =
      last.place && input.place
        ? this.pegAt(last.place) === this.pegAt(input.place) || !this.hasTravelled(last.place, input.place)
        : last.key === input.key;
    if (isRepeat) this.player.ignore("tremor", stamp);
    return isRepeat;
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    const place = placeOf(event);
    if (deviceOf(event) === "touch") {
      if (this.finger?.id !== event.pointerId) return;
      if (distance(this.finger.place, place) > RESTING_DRIFT_PX) {
        this.finger = { id: event.pointerId, place, since: stampOf(event, "touch").at };
      }
    }
    const { press } = this;
    if (!press) return;
    const hasTravelled = this.hasTravelled(press.origin, place);
    if (hasTravelled && this.pegAt(place) !== this.player.heldFrom()) press.hasLeftItsColumn = true;
    if (hasTravelled || press.draggedTo) {
      press.draggedTo = place;
      this.player.showBoard();
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} isCancelled The system cancels a contact that it finds to be a palm.
   */
  onEnd(event, isCancelled) {
    const stamp = stampOf(event, deviceOf(event));
    if (stamp.input.device === "touch") {
      if (this.latest?.id === event.pointerId) this.latest = null;
      if (this.finger?.id !== event.pointerId) return;
      this.finger = null;
    }
    if (isCancelled) this.cancel(stamp);
    else this.release(placeOf(event), stamp);
  }

  /**
   * A cancelled press that lifted a piece is undone. One that was to drop it leaves it lifted.
   * @param {Stamp} stamp
   */
  cancel(stamp) {
    const { press } = this;
    this.press = null;
    if (press && !press.pendingDrop) this.player.cancelLift(stamp);
    else this.player.showBoard();
  }

  /**
   * @param {Point} place
   * @param {Stamp} stamp
   */
  release(place, stamp) {
    // A bounce comes where the last press ended, so it is measured from the release.
    if (this.lastOnBoard?.place) this.lastOnBoard = { at: stamp.at, place };
    const { press } = this;
    if (!press) return;
    const hasTravelled = this.hasTravelled(press.origin, place);
    if (!hasTravelled && this.makePendingDrop()) return;
    this.press = null;
    const heldFrom = this.player.heldFrom();
    const pegUnder = this.pegAt(place, stamp.input.device === "touch" ? SCREEN_EDGE_PX : 0);
    if ((hasTravelled && pegUnder !== heldFrom) || press.pendingDrop) this.player.drop(pegUnder, stamp);
    else if (press.hasLeftItsColumn) this.player.drop(heldFrom, stamp);
    // Otherwise this was a click, however shaky, so the piece stays lifted.
    else this.player.showBoard();
  }

  /**
   * @param {Point} place
   * @param {number} [marginPx]
   */
  pegAt({ x, y }, marginPx = 0) {
    const { left, right, top, bottom, width } = this.area.getBoundingClientRect();
    if (Math.min(x - left, right - x, y - top, bottom - y) < marginPx) return null;
    const { pegCount } = this.options;
    return Math.min(Math.floor(((x - left) / width) * pegCount), pegCount - 1);
  }

  /**
   * Whether a pointer has gone further than a wobble.
   * @param {Point} from
   * @param {Point} to
   */
  hasTravelled(from, to) {
    const columnWidth = this.area.getBoundingClientRect().width / this.options.pegCount;
    const usualWobble = Math.min(Math.max(0.12 * columnWidth, 24), 60);
    return distance(from, to) >= (this.options.tremorMs === null ? usualWobble : 0.4 * columnWidth);
  }
}

/**
 * A pen counts as a finger.
 * @param {PointerEvent} event
 * @returns {Device}
 */
export function deviceOf(event) {
  return event.pointerType === "mouse" ? "mouse" : "touch";
}

/** @param {PointerEvent} event */
export function placeOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
