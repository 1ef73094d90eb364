// From a link to a session: hands in what earlier pages left, shows what the link offers, and loads it.

import { measureResolutionUs, setClock } from "./clock.js";
import { Connection, handInLeftovers, post, sleep } from "./connection.js";
import { filled } from "./dom.js";
import { MessageView } from "./message.js";
import { Outbox } from "./outbox.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";

const CONFLICT = 409;
const SERVER_FAULT = 500;
const ASK_AGAIN_MS = 2000;
const ASK_IF_DUE_MS = 60_000;
const OFFLINE_AFTER_MS = 2000;

const link = location.pathname.split("/").pop() ?? "";
const stage = new Stage();

/**
 * No session has begun, so such a message sends nothing.
 * @param {MessageContent} content
 * @param {import("./message.js").Button | null} button
 */
function showMessage(content, button) {
  const nothing = () => {};
  const { words, accommodations } = stage;
  const host = { words, accommodations, send: nothing, goOn: nothing, finish: nothing, pause: nothing };
  stage.view?.dispose?.();
  stage.show(new MessageView(content, host, button));
}

/**
 * Resolves when the button is pressed.
 * @param {MessageContent} content
 * @param {string} label
 * @param {boolean} takesSpace
 */
function ask(content, label, takesSpace) {
  return new Promise((press) => showMessage(content, { label, press, takesSpace }));
}

/**
 * Shows an offer, and resolves to whether the session is to be loaded. If not, it is asked for again.
 * @param {MessageContent} content
 * @param {OfferAction} action
 */
async function answerOffer(content, action) {
  switch (action.kind) {
    case "begin":
      await ask(content, stage.words.continue, true);
      return true;
    case "agree":
      await ask(content, action.label, false);
      return true;
    case "resume":
      return true;
    case "wait":
      showMessage(content, null);
      await sleep(ASK_AGAIN_MS);
      return false;
    case "due":
      showMessage({ ...content, body: filled(content.body, { time: dueTime(action.at, action.has_time) }) }, null);
      await sleep(ASK_IF_DUE_MS);
      return false;
    case "none":
      showMessage(content, null);
      return new Promise(() => {});
  }
}

/**
 * @param {string} at
 * @param {boolean} hasTime
 */
function dueTime(at, hasTime) {
  /** @type {Intl.DateTimeFormatOptions} */
  const day = { weekday: "long", day: "numeric", month: "long" };
  // A day without a time is read as UTC, and must not be moved into another day.
  /** @type {Intl.DateTimeFormatOptions} */
  const rest = hasTime ? { hour: "numeric", minute: "2-digit" } : { timeZone: "UTC" };
  // A site's own language may have a code that the browser refuses.
  const language = /^[a-z]{2,3}\b/.exec(document.documentElement.lang)?.[0];
  return new Date(at).toLocaleString(language, { ...day, ...rest });
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
async function withOfflineNotice(answer) {
  const timer = setTimeout(() => stage.showOffline(true), OFFLINE_AFTER_MS);
  const value = await answer;
  clearTimeout(timer);
  stage.showOffline(false);
  return value;
}

/** @param {string[]} earlierPages */
async function fetchOffer(earlierPages) {
  const request = { link, earlier_pages: earlierPages, browser_language: navigator.language };
  const answer = await withOfflineNotice(post("offer", () => request, []));
  const offered = /** @type {ServerScreen} */ (answer.body);
  stage.adopt(offered);
  return /** @type {MessageContent} */ (offered.content);
}

function browserKind() {
  const agent = navigator.userAgent;
  if (agent.includes("Firefox/")) return "firefox";
  if (agent.includes("Chrome/")) return "chromium";
  return agent.includes("AppleWebKit/") ? "safari" : "other";
}

function deviceFacts() {
  return {
    browser: browserKind(),
    clock_resolution_us: measureResolutionUs(),
    has_touch_screen: matchMedia("(pointer: coarse)").matches,
    screen_short_side_px: Math.min(screen.width, screen.height),
  };
}

/**
 * Resolves to whether the session was played to its end.
 * @param {Outbox[]} earlier
 * @param {OfferAction} action
 */
async function loadAndPlay(earlier, action) {
  const outbox = Outbox.create(link);
  // If the page is reloaded before the answer comes, the next one can still show that it is this device.
  outbox.save(0);
  const request = {
    link,
    page: outbox.secret,
    earlier_pages: earlier.map(({ secret }) => secret),
    agreed_sha256: action.kind === "agree" ? action.sha256 : null,
    ...deviceFacts(),
  };
  const answer = await withOfflineNotice(post("load", () => request, [CONFLICT, SERVER_FAULT]));
  if (answer.status === SERVER_FAULT) {
    await ask({ kind: "message", title: stage.words["cannot-start"], body: "" }, stage.words.continue, true);
  }
  if (!answer.body) return false;

  const { clock_us, heartbeat_ms } = /** @type {{ clock_us: number, heartbeat_ms: number }} */ (answer.body);
  setClock(clock_us);
  stage.view?.dispose?.();
  const connection = new Connection(outbox, clock_us, heartbeat_ms);
  const hasEnded = await new Session(stage, connection, action.kind === "resume").run();
  if (hasEnded) outbox.discard();
  return hasEnded;
}

/** A page that has lost its session must not take it back by itself, or two tabs would never stop. */
let hasHadSession = false;

async function offerAndPlay() {
  const earlier = await withOfflineNotice(handInLeftovers(link));
  const content = await fetchOffer(hasHadSession ? [] : earlier.map(({ secret }) => secret));
  const action = content.offer ?? { kind: "none" };
  if (!(await answerOffer(content, action))) return false;
  hasHadSession = true;
  return loadAndPlay(earlier, action);
}

async function main() {
  let hasEnded = false;
  while (!hasEnded) hasEnded = await offerAndPlay();
}

main();
