// A protocol's recorded instructions.

// Safari lets an element play only once a touch has loaded it, so there is just one.
const audio = new Audio();
let playCount = 0;

addEventListener("click", () => audio.src || audio.load(), { capture: true, once: true });

/**
 * Resolves to whether it could be played, or to null if it was stopped before that was known.
 * @param {string} url
 */
export async function playSound(url) {
  stopSound();
  const own = playCount;
  try {
    // It is fetched whole, because Safari would otherwise need the server to send parts.
    const response = await fetch(url);
    const sound = await response.blob();
    if (own !== playCount) return null;
    if (!response.ok) return false;
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(sound);
    await audio.play();
    return true;
  } catch {
    return own === playCount ? false : null;
  }
}

export function stopSound() {
  playCount++;
  audio.pause();
}
