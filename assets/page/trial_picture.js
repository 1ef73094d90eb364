// What a trial looks like: the board, the goal, and whatever else the protocol asks for.

import { Board, REFUSAL_MS } from "./board.js";
import { now, stampOf } from "./clock.js";
import { element, filled, minutesAndSeconds, pictureElement, setText } from "./dom.js";

const SECOND_US = 1_000_000;
/** A click this soon after a pointer came up is that pointer's own, and not a screen reader's. */
const CLICK_FOLLOWS_WITHIN_MS = 700;

export class TrialPicture {
  /** @param {import("./trial.js").Trial} trial */
  constructor(trial) {
    const { content, host } = trial;
    const { timed } = content;
    this.trial = trial;
    this.layout = content.layouts[0];
    this.board = new Board(this.layout.board, host.accommodations.reduced_motion);
    this.pegs = trial.stacks().map(() => element("button", "peg"));
    this.area = element("div", "board", this.board.element, ...this.pegs);
    this.goalPicture = element("div", "goal-picture");
    this.statusLines = (timed?.status ?? []).map(() => element("span", ""));
    this.notice = element("p", "notice");
    this.notice.setAttribute("aria-live", "polite");
    this.giveUp = timed?.give_up ? element("button", "give-up plain") : null;
    this.spoken = element("p", "spoken");
    this.spoken.setAttribute("aria-live", "polite");

    const status = element("p", "status", ...this.statusLines);
    const hint = content.hint && element("p", "", content.hint);
    const heading = content.heading && element("header", "", element("h1", "", content.heading), hint);
    const top = element("div", "top", status, this.giveUp, this.goalCard());
    this.element = element("section", "trial", top, heading, this.reminder(), this.notice, this.area, this.spoken);
    this.element.tabIndex = -1;
    this.listenToButtons();
  }

  goalCard() {
    const goal = this.trial.content.timed?.goal;
    if (!goal) return null;
    this.goalPicture.setAttribute("role", "img");
    this.goalPicture.setAttribute("aria-label", goal.stacks.map((stack, peg) => this.describe(stack, peg)).join(". "));
    return element("div", "goal card", element("h1", "", goal.title), this.goalPicture);
  }

  reminder() {
    const reminder = this.trial.content.timed?.reminder;
    if (!reminder) return null;
    const card = element("div", "reminder card", pictureElement(reminder.picture));
    card.setAttribute("role", "img");
    card.setAttribute("aria-label", reminder.text);
    return card;
  }

  /** A screen reader, a switch and the Enter key press a button without any pointer. */
  listenToButtons() {
    const { trial } = this;
    let lastPointerMs = -Infinity;
    this.element.addEventListener("pointerup", (event) => {
      lastPointerMs = event.timeStamp;
    });
    const hasNoPointer = (/** @type {Event} */ click) => click.timeStamp - lastPointerMs > CLICK_FOLLOWS_WITHIN_MS;
    this.pegs.forEach((button, peg) => {
      button.onclick = (event) => hasNoPointer(event) && trial.gestures.key(peg, stampOf(event, "keyboard"));
    });
    if (!this.giveUp) return;
    this.giveUp.onpointerdown = (event) => trial.pressGiveUp(stampOf(event, "touch").at);
    this.giveUp.onclick = (event) => hasNoPointer(event) && trial.pressGiveUp(stampOf(event, "keyboard").at);
  }

  /** Takes the drawing that is nearest in shape, and stretches it so that its pegs are in their columns. */
  resize() {
    const { width, height } = this.area.getBoundingClientRect();
    const misfit = (/** @type {BoardDrawing} */ board) => Math.abs(Math.log((board.width / board.height) * (height / width)));
    const [one, other] = this.trial.content.layouts;
    this.layout = misfit(other.board) < misfit(one.board) ? other : one;
    const board = new Board(this.layout.board, this.trial.host.accommodations.reduced_motion);
    board.element.setAttribute("preserveAspectRatio", "none");
    this.board.element.replaceWith(board.element);
    this.board = board;
    this.goalPicture.textContent = "";
    if (this.layout.goal) this.goalPicture.append(pictureElement(this.layout.goal));
    this.element.focus({ preventScroll: true });
    this.show();
  }

  show() {
    const { trial } = this;
    const stacks = trial.stacks();
    this.board.show(stacks, trial.held, this.carriedTo());
    this.showSigns();
    this.showStatus();
    const descriptions = stacks.map((stack, peg) => this.describe(stack, peg));
    this.pegs.forEach((button, peg) => {
      button.setAttribute("aria-label", descriptions[peg]);
      button.setAttribute("aria-pressed", String(peg === trial.held));
    });
    setText(this.spoken, descriptions.join(". "));
    const words = trial.content.timed?.give_up;
    if (this.giveUp && words) {
      const isConfirming = trial.giveUpPressedAt !== null;
      setText(this.giveUp, isConfirming ? words.again : words.first);
      this.giveUp.classList.toggle("primary", isConfirming);
    }
  }

  /** Where the lifted piece has been dragged to, or where it waits to be put down. */
  carriedTo() {
    const { press } = this.trial.gestures;
    if (!press?.draggedTo) return press?.pendingDrop ? this.board.overPeg(press.pendingDrop.peg) : null;
    const { left, top, width, height } = this.area.getBoundingClientRect();
    const drawing = this.layout.board;
    return {
      x: ((press.draggedTo.x - left) / width) * drawing.width,
      y: ((press.draggedTo.y - top) / height) * drawing.height,
    };
  }

  /**
   * @param {number[]} stack
   * @param {number} peg
   */
  describe(stack, peg) {
    const template = this.trial.host.words[stack.length > 0 ? "peg-holds" : "peg-empty"];
    return filled(template, { peg: peg + 1, pieces: stack.join(", ") });
  }

  showSigns() {
    const { trial, board } = this;
    const { timed } = trial.content;
    const guide = trial.table.guides[trial.position];
    board.clearSigns();
    if (guide && (timed || trial.held === null)) board.addGuide(guide);
    if (!timed) {
      if (guide) board.addHand(trial.held === null ? guide.from : guide.to);
      return;
    }
    const explanation = this.showRefusal(timed);
    const prompt = this.showPrompt(timed);
    setText(this.notice, explanation ?? prompt ?? "");
    this.notice.style.color = explanation ? this.layout.board.refusal_colour : "";
  }

  /**
   * Returns the words that explain it, for as long as they are shown.
   * @param {TimedParts} timed
   */
  showRefusal(timed) {
    const { refusal, held, timers } = this.trial;
    if (!refusal) return null;
    const { outcome, move } = refusal;
    const landsAt = refusal.at + 1000 * REFUSAL_MS;
    const explainedUntil = refusal.at + timed.refusal_shown_us;
    const next = [landsAt, explainedUntil].find((moment) => moment > now());
    if (next) timers.at("refusal", next, () => this.showSigns());
    const explanation = now() < explainedUntil ? outcome.message : null;
    if (!move || held !== null) return explanation;
    if (timed.coaching && now() >= landsAt) {
      const fullCount = this.trial.stacks()[move.to].length;
      this.board.addClash(move, outcome.is_peg_full ? fullCount : Number(outcome.is_about_size));
    } else if (timed.needs_cross && explanation) {
      this.board.addCross(move.to);
    }
    return explanation;
  }

  /**
   * Points at the first legal move, whether or not it is a good one. Returns the words that go with it.
   * @param {TimedParts} timed
   */
  showPrompt({ coaching }) {
    const { trial } = this;
    if (!coaching || !trial.isPrompted) return null;
    const pegs = trial.stacks().map((_, peg) => peg);
    const targetFrom = (/** @type {number} */ from) => pegs.find((to) => trial.isLegal({ from, to }));
    const { held } = trial;
    const peg = held === null ? pegs.find((from) => targetFrom(from) !== undefined) : (targetFrom(held) ?? held);
    if (peg !== undefined) this.board.addHand(peg);
    return held === null ? coaching.prompt_to_lift : coaching.prompt_to_drop;
  }

  showStatus() {
    const { trial } = this;
    const { timed } = trial.content;
    if (!timed) return;
    const limit = timed.time_limit_us;
    const elapsed = trial.elapsed();
    // The clock counts down to a time limit, and otherwise counts up.
    const seconds = limit === null ? Math.floor(elapsed / SECOND_US) : Math.ceil((limit - elapsed) / SECOND_US);
    const values = { time: minutesAndSeconds(Math.max(seconds, 0)), count: trial.tally.cost };
    timed.status.forEach(({ kind, text }, index) => {
      setText(this.statusLines[index], kind === "fixed" ? text : filled(text, values));
    });
    if (trial.isRunning && timed.status.some(({ kind }) => kind === "clock")) {
      const untilChange = limit === null ? SECOND_US - (elapsed % SECOND_US) : (limit - elapsed) % SECOND_US;
      if (untilChange >= 0) trial.timers.at("clock", now() + untilChange + 1, () => this.showStatus());
    }
  }
}
