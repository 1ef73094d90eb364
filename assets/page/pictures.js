// A protocol's own pictures. No screen is shown before they are here, so the network delays no piece.

import { sleep } from "./connection.js";

const RETRY_MS = 2000;
/** The browser keeps a picture for as long as something holds it. @type {Map<string, HTMLImageElement>} */
const loaded = new Map();

/**
 * @param {string[]} urls
 * @param {() => void} onFailure It is called before each new try.
 */
export async function loadPictures(urls, onFailure) {
  for (const url of urls) {
    while (!loaded.has(url)) {
      const image = new Image();
      image.src = url;
      try {
        await image.decode();
        loaded.set(url, image);
      } catch {
        onFailure();
        await sleep(RETRY_MS);
      }
    }
  }
}
