// A screen that is read, and then left with its button or the space bar.

import { now, stampOf, Timers } from "./clock.js";
import { digitOf, element, filled, isSpace, minutesAndSeconds, pictureElement, setText } from "./dom.js";
import { playFilm } from "./film.js";
import { playSound, stopSound } from "./sound.js";

const SECOND_US = 1_000_000;
/** The closing words can be read before the study's own address is opened. */
const CLOSING_SHOWN_US = 5 * SECOND_US;
const LONG_TITLE_CHARS = 30;
const LONG_BODY_CHARS = 400;
const SCROLL_TOLERANCE_PX = 4;

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {(at: number) => void} press
 * @property {boolean} takesSpace
 */

/** @implements {View} */
export class MessageView {
  /**
   * @param {MessageContent} content
   * @param {Host} host
   * @param {Button | null} button
   */
  constructor(content, host, button) {
    this.content = content;
    this.host = host;
    this.button = button;
    this.timers = new Timers();
    this.title = element("h1", content.title.length > LONG_TITLE_CHARS ? "sentence" : "", content.title);
    this.title.tabIndex = -1;
    this.footer = element("footer", "");
    const film = content.film && playFilm(content.film, this.timers, host.accommodations);
    const picture = content.picture && element("div", "still", pictureElement(content.picture));
    this.body = bodyElement(content);
    const middle = element("div", "middle", this.body, film, picture);
    const progress = content.progress && progressElement(content.progress);
    this.element = element("section", "message", this.title, middle, progress, this.footer);
    this.element.classList.toggle("illustrated", Boolean(film || picture));
    this.element.classList.toggle("with-body", content.body !== "");
    this.element.classList.toggle("long", content.body.length > LONG_BODY_CHARS);
  }

  start() {
    // A screen reader then reads the new screen from its title.
    this.title.focus({ preventScroll: true });
    this.resize();
    this.showFooter();
    this.playRecording();
    const url = this.content.finish_url;
    if (url) this.timers.at("finish", now() + CLOSING_SHOWN_US, () => location.replace(url));
  }

  resize() {
    this.body?.classList.toggle("scrolls", this.body.scrollHeight > this.body.clientHeight + SCROLL_TOLERANCE_PX);
  }

  /**
   * As in the window, the button turns to the rest of a long text before it leaves the screen.
   * @param {Button} button
   * @param {number} at
   */
  press(button, at) {
    const { body } = this;
    const hasMore = body && body.scrollTop + body.clientHeight < body.scrollHeight - SCROLL_TOLERANCE_PX;
    if (hasMore && button.takesSpace) body.scrollTop += 0.8 * body.clientHeight;
    else button.press(at);
  }

  dispose() {
    this.timers.clear();
    stopSound();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (isSpace(event) && this.button?.takesSpace) {
      event.preventDefault();
      this.press(this.button, stampOf(event, "keyboard").at);
    } else if (digitOf(event) === 0) {
      this.playRecording();
    }
  }

  async playRecording() {
    if (!this.content.recording) return;
    const wasPlayed = await playSound(this.content.recording);
    if (wasPlayed !== null) this.host.send({ kind: "recording", was_played: wasPlayed }, now());
  }

  showFooter() {
    const { countdown, button_at_us } = this.content;
    const leftUs = countdown ? countdown.until_us - now() : 0;
    if (countdown && leftUs > 0) {
      const time = minutesAndSeconds(Math.ceil(leftUs / SECOND_US));
      setText(this.footer, filled(countdown.text, { time }));
      this.timers.at("footer", now() + (leftUs % SECOND_US), () => this.showFooter());
      return;
    }
    this.footer.textContent = "";
    if (countdown?.ends_screen) this.host.send({ kind: "tick" }, now());
    else this.timers.at("footer", button_at_us ?? 0, () => this.showButtons());
  }

  showButtons() {
    const { button, host } = this;
    if (this.content.recording) {
      const listen = element("button", "plain", host.words["listen-again"]);
      listen.onclick = () => this.playRecording();
      this.footer.append(listen);
    }
    if (!button) return;
    const hint = button.takesSpace ? element("small", "", host.words["or-space"]) : null;
    const main = element("button", "primary go-on", button.label, hint);
    main.onclick = (event) => this.press(button, stampOf(event, "mouse").at);
    this.footer.append(main);
  }
}

/** @param {MessageContent} content */
function bodyElement({ body, hint }) {
  if (!body && !hint) return null;
  const text = element("div", "body");
  for (const words of body.split(/\n\s*\n/).filter(Boolean)) {
    const paragraph = element("p", "paragraph", words);
    // A protocol's own words may be in another language than the page.
    paragraph.dir = "auto";
    text.append(paragraph);
  }
  if (hint) text.append(element("p", "paragraph hint", hint));
  return text;
}

/** @param {{ done: number, count: number }} progress */
function progressElement({ done, count }) {
  const dots = element("div", "dots");
  dots.setAttribute("role", "img");
  dots.setAttribute("aria-label", `${done}/${count}`);
  for (let index = 0; index < count; index++) dots.append(element("span", index < done ? "done" : ""));
  return dots;
}
