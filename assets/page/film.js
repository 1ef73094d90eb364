// An example or a demonstration, played over and over.

import { Board, REFUSAL_MS } from "./board.js";
import { now } from "./clock.js";
import { element, pictureElement } from "./dom.js";

/**
 * @param {FilmContent} film
 * @param {import("./clock.js").Timers} timers The film ends when they are cleared.
 * @param {Accommodations} accommodations
 */
export function playFilm(film, timers, accommodations) {
  const board = new Board(film.board, accommodations.reduced_motion);
  const goalPicture = film.goal && element("div", "goal-picture", pictureElement(film.goal));
  const goal = film.goal && element("div", "film-goal", element("p", "", film.goal_title), goalPicture);
  const captions = element("div", "captions");
  // There is room for the most lines that any step has, so the board never changes its size.
  const lineCount = Math.max(...film.steps.map((step) => step.captions.length));
  captions.style.setProperty("--lines", String(lineCount));
  captions.classList.toggle("sub-goals", lineCount > 1);

  /** @param {number} index */
  function showStep(index) {
    const step = film.steps[index];
    const { refused } = step;
    if (index === 0) board.forgetPlaces();
    if (refused) board.refuse(refused);
    board.show(step.stacks, step.lifted_from);
    board.clearSigns();
    if (step.pressed !== null) board.addHand(step.pressed);
    if (step.approved !== null) board.addTick(step.approved);
    if (refused) timers.at("film's clash", now() + 1000 * REFUSAL_MS, () => board.addClash(refused, 0));
    captions.textContent = "";
    captions.append(...step.captions.map((line) => element("p", refused ? "refusal" : "", line)));
    timers.at("film", now() + step.shown_us, () => showStep((index + 1) % film.steps.length));
  }

  showStep(0);
  return element("div", "film card", goal, element("div", "film-board", board.element), lineCount > 0 ? captions : null);
}
