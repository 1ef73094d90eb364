// A tower whose top disk follows the keys 1 and 2, in jsPsych. Posts the time of each press in ms.
//
// It is one trial with jsPsych's own keyboard listener, so no time is lost between trials.

const PEG_X = [200, 600, 1000];
const DISK_COUNT = 8;
const pressCount = Number(new URLSearchParams(location.search).get("presses"));

/** @type {(x: number, y: number, width: number, height: number, colour: string) => string} */
const box = (x, y, width, height, colour) =>
  `<div style="position:fixed; left:${x - width / 2}px; top:${y}px; width:${width}px; height:${height}px; background:${colour}"></div>`;

let board = PEG_X.map((x) => box(x, 260, 14, 400, "tan")).join("");
for (let level = 0; level < DISK_COUNT; level++) {
  board += box(PEG_X[0], 620 - 40 * level, 330 - 30 * level, 38, "blue");
}

const jsPsych = initJsPsych();
/** @type {number[]} */
const timesMs = [];

/** @param {{key: string, rt: number}} response */
function moveTopDisk(response) {
  timesMs.push(response.rt);
  const isLifted = timesMs.length % 2 === 1;
  const disk = /** @type {HTMLElement} */ (jsPsych.getDisplayElement().querySelector("#board > :last-child"));
  disk.style.left = `${PEG_X[Number(response.key) - 1] - disk.offsetWidth / 2}px`;
  disk.style.top = isLifted ? "180px" : "340px";
  if (timesMs.length === pressCount) {
    fetch("/report", { method: "POST", body: timesMs.join(" ") });
  }
}

jsPsych.run([
  {
    type: jsPsychHtmlKeyboardResponse,
    stimulus: `<div id="board">${board}</div>`,
    choices: "NO_KEYS",
    on_load() {
      jsPsych.pluginAPI.getKeyboardResponse({
        callback_function: moveTopDisk,
        valid_responses: ["1", "2"],
        rt_method: "performance",
        persist: true,
      });
      fetch("/report", { method: "POST", body: "ready" });
    },
  },
]);
