// The one place on the page where a view is shown, and what keeps the browser's own gestures out of it.

import { distance, placeOf } from "./gestures.js";

/** A second press this soon is the rest of a double click, and does not answer the next screen. */
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PX = 30;
const DOUBLE_CLICK_PX_WITH_TREMOR = 120;
const VIEWPORT = "width=device-width, initial-scale=1";

export class Stage {
  constructor() {
    this.element = /** @type {HTMLElement} */ (document.getElementById("stage"));
    this.offlineNotice = /** @type {HTMLElement} */ (document.getElementById("offline"));
    this.viewportRule = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=viewport]"));
    /** @type {View | null} */
    this.view = null;
    /** A finished board, which stays in front for a moment. @type {HTMLElement | null} */
    this.afterimage = null;
    this.viewsBehindAfterimage = 0;
    /** @type {Record<string, string>} */
    this.words = {};
    /** @type {Accommodations} */
    this.accommodations = {
      tremor_ms: null,
      narrow_board: null,
      large_text: false,
      high_contrast: false,
      reduced_motion: false,
    };
    this.listenToKeys();
    this.ignoreDoubleClicks();
    this.blockBrowserGestures();
  }

  /**
   * Takes a screen's language and accommodations.
   * @param {ServerScreen} screen
   */
  adopt({ words, accommodations, language, is_right_to_left }) {
    this.words = words;
    this.accommodations = accommodations;
    const root = document.documentElement;
    root.lang = language;
    root.dir = is_right_to_left ? "rtl" : "ltr";
    root.classList.toggle("large-text", accommodations.large_text);
    root.classList.toggle("high-contrast", accommodations.high_contrast);
    root.classList.toggle("narrow", accommodations.narrow_board !== null);
    root.dataset.side = accommodations.narrow_board ?? "";
    this.offlineNotice.textContent = words.offline;
  }

  /**
   * The view that was there is only taken off the screen. It is for the caller to dispose of it.
   * @param {View | null} view
   */
  show(view) {
    this.view = view;
    // No clock may start behind it, and nobody may go on unseen.
    if (view && (view.stop || ++this.viewsBehindAfterimage > 1)) this.afterimage = null;
    for (const child of [...this.element.children]) if (child !== this.afterimage) child.remove();
    if (!view) return;
    // This undoes any zoom that was used to read the screen before.
    this.viewportRule.content = VIEWPORT + (view.stop ? ", maximum-scale=1" : "");
    this.element.prepend(view.element);
    view.start?.();
  }

  /** @param {number} ms */
  keepPicture(ms) {
    const picture = this.view?.element;
    if (!picture || ms === 0) return;
    this.afterimage = picture;
    this.viewsBehindAfterimage = 0;
    picture.classList.add("afterimage");
    setTimeout(() => picture.remove(), ms);
  }

  /** @param {boolean} isOffline */
  showOffline(isOffline) {
    this.offlineNotice.hidden = !isOffline;
  }

  listenToKeys() {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!event.repeat) this.view?.onKey?.(event);
      else if (event.key === " ") event.preventDefault();
    });
    // Firefox presses a focused button when Space comes up, whatever was done when it went down.
    addEventListener("keyup", (event) => event.key === " " && this.view?.stop && event.preventDefault());
  }

  ignoreDoubleClicks() {
    /** @type {{ place: Point, atMs: number, view: View | null } | null} */
    let first = null;
    let isDouble = false;
    const onDown = (/** @type {PointerEvent} */ event) => {
      const { tremor_ms } = this.accommodations;
      const maxMs = Math.max(DOUBLE_CLICK_MS, tremor_ms ?? 0);
      const maxPx = tremor_ms === null ? DOUBLE_CLICK_PX : DOUBLE_CLICK_PX_WITH_TREMOR;
      const place = placeOf(event);
      isDouble =
        first !== null &&
        first.view !== this.view &&
        event.timeStamp - first.atMs < maxMs &&
        distance(first.place, place) < maxPx;
      if (isDouble) event.stopPropagation();
      else first = { place, atMs: event.timeStamp, view: this.view };
    };
    addEventListener("pointerdown", onDown, true);
    addEventListener("click", (event) => isDouble && event.stopPropagation(), true);
    addEventListener("keydown", () => {
      first = null;
      isDouble = false;
    });
  }

  /** Other screens can be zoomed and scrolled, for whoever needs that to read them. */
  blockBrowserGestures() {
    // A browser that has stayed zoomed must let the participant zoom out.
    const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;
    visualViewport?.addEventListener("resize", () => this.element.classList.toggle("zoomed", isZoomed()));
    const block = (/** @type {Event} */ event) => this.view?.stop && !isZoomed() && event.preventDefault();
    // Safari needs these as well as `touch-action`.
    for (const name of ["touchmove", "gesturestart", "dblclick", "contextmenu", "selectstart", "dragstart", "wheel"]) {
      document.addEventListener(name, block, { passive: false });
    }
  }
}
