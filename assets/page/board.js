// A board made of the server's drawings. It shows what it is told to, and knows no rule.

import { svgElement } from "./dom.js";

// These are the window's own.
const LIFT_MS = 90;
const MOVE_MS = 240;
export const REFUSAL_MS = 520;
const SIGN_RADIUS = 100;

export class Board {
  /**
   * @param {BoardDrawing} drawing
   * @param {boolean} hasReducedMotion
   */
  constructor(drawing, hasReducedMotion) {
    this.drawing = drawing;
    this.hasReducedMotion = hasReducedMotion;
    const viewBox = `0 0 ${drawing.width} ${drawing.height}`;
    this.element = svgElement("svg", { viewBox, "aria-hidden": "true" }, drawing.stand);
    this.pieces = drawing.pieces.map(({ svg }) => svgElement("g", { class: "piece" }, svg));
    this.signs = svgElement("g", {});
    this.element.append(...[...this.pieces].reverse(), this.signs);
    /** @type {Stacks} */
    this.stacks = [];
    /** Where each piece is, or is gliding to. @type {Map<number, Point>} */
    this.places = new Map();
  }

  /**
   * @param {Stacks} stacks
   * @param {number | null} liftedFrom
   * @param {Point | null} [draggedTo]
   */
  show(stacks, liftedFrom, draggedTo) {
    this.stacks = stacks;
    stacks.forEach((stack, peg) => {
      stack.forEach((piece, height) => {
        const isLifted = peg === liftedFrom && height === stack.length - 1;
        this.markLifted(piece, isLifted);
        if (!isLifted) this.glideToRest(piece, this.restingPlace(peg, height));
        else if (draggedTo) this.glide(piece, [draggedTo], 0);
        else this.glide(piece, [this.overPeg(peg)], LIFT_MS);
      });
    });
  }

  /** The next `show` puts every piece in its place at once. */
  forgetPlaces() {
    this.places.clear();
  }

  /**
   * Sends the top piece towards a peg and back. Call it before `show`.
   * @param {PegPair} move
   */
  refuse({ from, to }) {
    const height = this.stacks[from].length - 1;
    const path = [this.overPeg(to), this.overPeg(from), this.restingPlace(from, height)];
    const piece = this.stacks[from][height];
    this.travel(piece, [this.places.get(piece) ?? this.overPeg(from), ...path], REFUSAL_MS);
  }

  /** @param {number} peg */
  overPeg(peg) {
    return { x: this.drawing.peg_xs[peg], y: this.drawing.hover_y };
  }

  /**
   * @param {number} peg
   * @param {number} count How many of its pieces, from the bottom.
   */
  topOfPieces(peg, count) {
    let y = this.drawing.floor_y;
    for (const piece of this.stacks[peg].slice(0, count)) y -= this.drawing.pieces[piece - 1].height_in_stack;
    return y;
  }

  /**
   * @param {number} peg
   * @param {number} height
   */
  restingPlace(peg, height) {
    const y = (this.topOfPieces(peg, height) + this.topOfPieces(peg, height + 1)) / 2;
    return { x: this.drawing.peg_xs[peg], y };
  }

  /** @param {number} peg */
  aboveStack(peg) {
    const y = this.topOfPieces(peg, this.stacks[peg].length) - 0.2 * this.drawing.level;
    return { x: this.drawing.peg_xs[peg], y };
  }

  /**
   * @param {number} piece
   * @param {boolean} isLifted
   */
  markLifted(piece, isLifted) {
    const group = this.pieces[piece - 1];
    // It passes in front of the others.
    if (isLifted && group.nextSibling !== this.signs) this.signs.before(group);
    group.classList.toggle("lifted", isLifted);
  }

  /**
   * @param {number} piece
   * @param {Point} rest
   */
  glideToRest(piece, rest) {
    const start = this.places.get(piece) ?? rest;
    const columnWidth = this.drawing.width / this.drawing.peg_xs.length;
    const isNear = Math.abs(start.x - rest.x) < 0.25 * columnWidth;
    const y = this.drawing.hover_y;
    this.glide(piece, isNear ? [rest] : [{ x: start.x, y }, { x: rest.x, y }, rest], MOVE_MS);
  }

  /**
   * Does nothing if the piece is on its way there already.
   * @param {number} piece
   * @param {Point[]} path
   * @param {number} ms
   */
  glide(piece, path, ms) {
    const start = this.places.get(piece);
    const end = path[path.length - 1];
    if (start?.x !== end.x || start?.y !== end.y) this.travel(piece, start ? [start, ...path] : [end], ms);
  }

  /**
   * @param {number} piece
   * @param {Point[]} path
   * @param {number} ms
   */
  travel(piece, path, ms) {
    const group = this.pieces[piece - 1];
    const end = path[path.length - 1];
    this.places.set(piece, end);
    for (const animation of group.getAnimations()) animation.cancel();
    group.style.transform = translation(end);
    const distances = [0];
    for (let index = 1; index < path.length; index++) {
      const step = Math.hypot(path[index].x - path[index - 1].x, path[index].y - path[index - 1].y);
      distances.push(distances[index - 1] + step);
    }
    const length = distances[path.length - 1];
    if (this.hasReducedMotion || ms === 0 || length === 0) return;
    const frames = path.map((point, index) => ({ transform: translation(point), offset: distances[index] / length }));
    group.animate(frames, { duration: ms, easing: "ease-out" });
  }

  clearSigns() {
    this.signs.textContent = "";
  }

  /** @param {number} peg */
  addHand(peg) {
    const shift = this.drawing.peg_xs[peg] - this.drawing.peg_xs[0];
    this.signs.append(svgElement("g", { transform: `translate(${shift})` }, this.drawing.hand));
  }

  /** @param {number} peg */
  addTick(peg) {
    const columnWidth = this.drawing.width / this.drawing.peg_xs.length;
    this.addSign(this.drawing.tick, this.overPeg(peg), 0.11 * columnWidth);
  }

  /** @param {number} peg */
  addCross(peg) {
    const radius = Math.max(0.45 * this.drawing.level, 10);
    const { x, y } = this.aboveStack(peg);
    this.addSign(this.drawing.cross, { x, y: y - 1.2 * radius }, radius);
  }

  /**
   * @param {string} sign
   * @param {Point} centre
   * @param {number} radius
   */
  addSign(sign, { x, y }, radius) {
    const transform = `translate(${x} ${y}) scale(${radius / SIGN_RADIUS})`;
    this.signs.append(svgElement("g", { transform }, sign));
  }

  /**
   * Crosses out a pale copy of the refused piece where it would have landed, and rings the pieces concerned.
   * @param {PegPair} move
   * @param {number} obstacleCount How many pieces were in its way, from the top.
   */
  addClash({ from, to }, obstacleCount) {
    const fromHeight = this.stacks[from].length - 1;
    const { svg, height } = this.drawing.pieces[this.stacks[from][fromHeight] - 1];
    const landing = this.aboveStack(to);
    const centre = { x: landing.x, y: landing.y - height / 2 };
    this.signs.append(svgElement("g", { transform: `translate(${centre.x} ${centre.y})`, opacity: 0.45 }, svg));
    this.addRing(from, fromHeight);
    for (let depth = 1; depth <= obstacleCount; depth++) this.addRing(to, this.stacks[to].length - depth);
    this.addSign(this.drawing.cross, centre, Math.max(0.3 * height, 12));
  }

  /**
   * @param {number} peg
   * @param {number} heightInStack
   */
  addRing(peg, heightInStack) {
    const piece = this.drawing.pieces[this.stacks[peg][heightInStack] - 1];
    const { x, y } = this.restingPlace(peg, heightInStack);
    const line = Math.min(Math.max(0.07 * this.drawing.level, 2.5), 6);
    const [width, height] = [piece.width + 3 * line, piece.height + 3 * line];
    const rx = (piece.width === piece.height ? 0.5 : 0.3) * height;
    const place = { x: x - width / 2, y: y - height / 2, width, height, rx };
    const style = { fill: "none", stroke: this.drawing.refusal_colour, "stroke-width": line };
    this.signs.append(svgElement("rect", { ...place, ...style }));
  }

  /**
   * An arrow from the top piece of one peg, over the pegs, and down onto another.
   * @param {PegPair} move
   */
  addGuide({ from, to }) {
    const { level, hover_y } = this.drawing;
    const tail = this.aboveStack(from);
    const tip = this.aboveStack(to);
    const neckY = tip.y - 0.7 * level;
    // A cubic curve reaches only three quarters of the way to its two control points.
    const controlY = (/** @type {number} */ y) => y + (hover_y - 0.3 * level - y) / 0.75;
    const d = `M${tail.x} ${tail.y} C${tail.x} ${controlY(tail.y)} ${tip.x} ${controlY(neckY)} ${tip.x} ${neckY}`;
    const points = `${tip.x},${tip.y} ${tip.x - 0.45 * level},${neckY} ${tip.x + 0.45 * level},${neckY}`;
    this.signs.append(
      svgElement("path", { d, class: "guide-edge", "stroke-width": 0.44 * level }),
      svgElement("path", { d, class: "guide-shaft", "stroke-width": 0.22 * level }),
      svgElement("circle", { cx: tail.x, cy: tail.y, r: 0.27 * level, class: "guide-end" }),
      svgElement("polygon", { points, class: "guide-end" }),
    );
  }
}

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}
