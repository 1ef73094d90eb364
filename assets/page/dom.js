// Making elements. Words always go in as text. Only the server's drawings go in as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string | null | undefined)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [drawing]
 */
export function svgElement(tag, attributes, drawing) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  if (drawing) made.innerHTML = drawing;
  return made;
}

/** @param {Picture} picture */
export function pictureElement({ width, height, svg }) {
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, svg);
}

/**
 * @param {string} template Such as `Moves: {count}`.
 * @param {Record<string, string | number>} values
 */
export function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Setting the same text again would make a screen reader repeat it.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {KeyboardEvent} event */
export function isSpace(event) {
  return event.key === " ";
}

/**
 * The place of the key counts first, since a French keyboard needs Shift for its digits.
 * @param {KeyboardEvent} event
 */
export function digitOf(event) {
  const match = /^(?:Digit|Numpad)(\d)$/.exec(event.code) ?? /^(\d)$/.exec(event.key);
  return match ? Number(match[1]) : null;
}
