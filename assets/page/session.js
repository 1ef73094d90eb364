// A session that this page has been given: its presses go out, and its screens come in.

import { now, setClock, Timers } from "./clock.js";
import { MessageView } from "./message.js";
import { loadPictures } from "./pictures.js";
import { Reaction } from "./reaction.js";
import { Trial } from "./trial.js";

const OFFLINE_AFTER_US = 2_000_000;
/** A browser's clock may stand still while its device sleeps. More than this is not the network. */
const SLEPT_US = 10_000_000;
/** The server's name for the screen on which the page waits for the examiner. */
const HELD_KEY = "held";

/** @implements {Host} */
export class Session {
  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./connection.js").Connection} connection
   * @param {boolean} asksFirst The participant has not pressed anything since the page was loaded.
   */
  constructor(stage, connection, asksFirst) {
    this.stage = stage;
    this.connection = connection;
    /** A clock that is stopped waits for a press, and does not go on by itself. */
    this.asksFirst = asksFirst;
    this.key = "";
    /** It is not on the stage while the question of a pause is. @type {View | null} */
    this.view = null;
    this.timers = new Timers();
    this.isOver = false;
    /** A second press must not answer a screen that has not been seen. */
    this.awaitsNextScreen = false;
  }

  get words() {
    return this.stage.words;
  }

  get accommodations() {
    return this.stage.accommodations;
  }

  /** Returns when the session has ended, with true, or when this page no longer has it. */
  async run() {
    const stopWatching = this.watchDevice();
    let isReplaced = false;
    while (!this.isOver && !isReplaced) {
      const reply = await this.connection.next(() => this.showing());
      await loadPictures(reply?.screen?.pictures ?? [], () => this.stage.showOffline(true));
      this.stage.showOffline(false);
      if (reply && reply.state !== "replaced") this.follow(reply);
      else isReplaced = true;
    }
    stopWatching();
    this.timers.clear();
    if (isReplaced) this.setView(null);
    return !isReplaced;
  }

  /** @returns {Showing} */
  showing() {
    this.noticeIfOffline();
    const { clientWidth, clientHeight } = document.documentElement;
    return {
      key: this.key,
      viewport: { width: clientWidth, height: clientHeight },
      wants_table: this.view?.wantsTable?.() ?? false,
    };
  }

  /** A running trial is never disturbed by it. */
  noticeIfOffline() {
    const { waitingSince } = this.connection;
    if (waitingSince === null || this.stage.view?.stop) {
      this.stage.showOffline(false);
      return;
    }
    const noticeAt = waitingSince + OFFLINE_AFTER_US;
    if (now() >= noticeAt) this.stage.showOffline(true);
    else this.timers.at("offline", noticeAt, () => this.noticeIfOffline());
  }

  /** @param {SyncReply} reply */
  follow(reply) {
    if (!this.stage.view?.stop && reply.clock_us - now() > SLEPT_US) setClock(reply.clock_us);
    if (reply.state === "pausing") {
      if (!this.connection.outbox.presses.some(({ kind }) => kind === "hold")) this.hold();
      return;
    }
    if (reply.table) this.view?.addTable?.(reply.table);
    // The server has not seen every press yet, so what it sent may be out of date.
    if (this.connection.outbox.presses.length > 0) return;
    this.awaitsNextScreen = false;
    const isFinal = reply.state === "ended";
    if (reply.screen && (isFinal || !this.view?.isBusy?.())) this.showScreen(reply.screen);
  }

  /** @param {ServerScreen} screen */
  showScreen(screen) {
    const { content, is_paused } = screen;
    this.key = screen.key;
    this.isOver = screen.is_last;
    this.stage.adopt(screen);
    if (content.kind === "message" && !is_paused) {
      this.asksFirst = document.hidden;
      this.setView(new MessageView(content, this, this.buttonOf(content)));
      return;
    }
    this.view?.dispose?.();
    if (content.kind === "trial") this.view = new Trial(content, this, is_paused);
    else if (content.kind === "reaction") this.view = new Reaction(content, this, is_paused);
    else this.view = null;
    if (document.hidden || (this.asksFirst && is_paused)) this.pause();
    else this.goOnAfterPause();
  }

  /**
   * @param {MessageContent} content
   * @returns {import("./message.js").Button | null}
   */
  buttonOf({ finish_url, button_at_us }) {
    const label = this.words.continue;
    if (finish_url) return { label, press: () => location.replace(finish_url), takesSpace: false };
    return button_at_us === null ? null : { label, press: (at) => this.goOn(at), takesSpace: true };
  }

  /** @param {View | null} view */
  setView(view) {
    this.view?.dispose?.();
    this.view = view;
    this.stage.show(view);
  }

  /**
   * @param {PressKind} press
   * @param {number} at
   */
  send(press, at) {
    if (this.isOver) return;
    // The press that opened the session may bounce, with a time from before the session.
    this.connection.outbox.add({ ...press, at_us: Math.max(at, this.connection.loadedAt) });
    this.connection.syncSoon();
  }

  /** @param {number} at */
  goOn(at) {
    this.asksFirst = false;
    if (!this.awaitsNextScreen) this.send({ kind: "continue" }, at);
    this.awaitsNextScreen = true;
  }

  /** @param {number} pictureShownUs */
  finish(pictureShownUs) {
    this.stage.keepPicture(pictureShownUs / 1000);
    this.setView(null);
    // Should the server think otherwise, it then sends the trial as it has it.
    this.key = "";
    this.noticeIfOffline();
  }

  pause() {
    const hadView = this.view !== null;
    const at = this.view?.stop?.() ?? null;
    if (at !== null) this.send({ kind: "pause" }, at);
    // Its time had run out.
    if (hadView && this.view === null) return;
    this.asksFirst = true;
    const { words } = this;
    const button = { label: words["paused-continue"], press: () => this.goOnAfterPause(), takesSpace: true };
    this.stage.show(new MessageView({ kind: "message", title: words.paused, body: words["paused-saved"] }, this, button));
    this.noticeIfOffline();
  }

  goOnAfterPause() {
    this.asksFirst = false;
    this.stage.show(this.view);
    if (!this.view) this.send({ kind: "resume" }, now());
    this.noticeIfOffline();
  }

  /** The examiner has asked for a pause. */
  hold() {
    this.send({ kind: "hold" }, this.view?.stop?.() ?? now());
    this.key = HELD_KEY;
    this.asksFirst = false;
    this.setView(new MessageView({ kind: "message", title: this.words["wait-title"], body: "" }, this, null));
  }

  /** Logs the viewport and the focus, and pauses when the page is hidden. Returns a function that stops this. */
  watchDevice() {
    /** @type {boolean | null} */
    let hadFocus = null;
    const reportFocus = (/** @type {boolean} */ hasFocus) => {
      if (hasFocus !== hadFocus) this.send({ kind: "focus", has_focus: hasFocus }, now());
      hadFocus = hasFocus;
    };
    const reportSize = () => {
      const { clientWidth, clientHeight } = document.documentElement;
      const scale = devicePixelRatio;
      const size = { width_px: Math.round(clientWidth * scale), height_px: Math.round(clientHeight * scale), scale };
      this.send({ kind: "display", size }, now());
      this.stage.view?.resize?.();
    };
    const onHide = () => {
      if (this.stage.view?.stop) this.pause();
      reportFocus(false);
      this.connection.sendLastWord();
    };
    const onShow = () => {
      reportFocus(true);
      this.connection.syncSoon();
    };
    const controller = new AbortController();
    const options = { signal: controller.signal };
    document.addEventListener("visibilitychange", () => (document.hidden ? onHide() : onShow()), options);
    addEventListener("pagehide", onHide, options);
    addEventListener("pageshow", onShow, options);
    addEventListener("blur", () => reportFocus(false), options);
    addEventListener("focus", () => reportFocus(true), options);
    addEventListener("resize", reportSize, options);
    reportSize();
    reportFocus(!document.hidden);
    return () => controller.abort();
  }
}
