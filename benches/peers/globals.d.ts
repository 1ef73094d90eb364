// jsPsych is an optional install, so its own types may be missing.
declare const initJsPsych: () => any;
declare const jsPsychHtmlKeyboardResponse: unknown;
