// The part of jsPsych that the task uses. jsPsych is an optional install, so its own types may be missing.
declare function initJsPsych(): {
  run(timeline: object[]): Promise<void>;
  getDisplayElement(): HTMLElement;
  pluginAPI: { getKeyboardResponse(options: object): void };
};
declare const jsPsychHtmlKeyboardResponse: unknown;
