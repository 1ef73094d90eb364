// What the server sends and accepts. `src/web/screen` and `src/web/requests.rs` say what each field means.
// Every time is in microseconds on the session's clock, and pegs count from 0.

type Device = "mouse" | "touch" | "keyboard";
type Stacks = number[][];
type Point = { x: number; y: number };
type PegPair = { from: number; to: number };
type Input = { device: Device; lag_us: number };
/** When an event happened, and where it came from. */
type Stamp = { at: number; input: Input };

type PressKind =
  | { kind: "continue" | "onset" | "cancel_lift" | "give_up" | "tick" | "pause" | "hold" | "resume" }
  | { kind: "lift"; peg: number; input: Input }
  | { kind: "drop"; peg: number | null; input: Input }
  | { kind: "ignore"; reason: IgnoreReason; input: Input }
  | { kind: "react"; input: Input }
  | { kind: "focus"; has_focus: boolean }
  | { kind: "display"; size: { width_px: number; height_px: number; scale: number } }
  | { kind: "recording"; was_played: boolean };
type IgnoreReason = "tremor" | "extra_contact" | "other_device";
type Press = PressKind & { at_us: number };

interface SyncReply {
  press_count: number;
  state: "playing" | "pausing" | "held" | "ended" | "replaced";
  clock_us: number;
  screen: ServerScreen | null;
  table: Table | null;
}

interface Showing {
  key: string;
  viewport: { width: number; height: number };
  wants_table: boolean;
}

interface ServerScreen {
  key: string;
  language: string;
  is_right_to_left: boolean;
  accommodations: Accommodations;
  words: Record<string, string>;
  is_paused: boolean;
  is_last: boolean;
  pictures: string[];
  content: MessageContent | TrialContent | ReactionContent;
}

interface Accommodations {
  tremor_ms: number | null;
  narrow_board: "left" | "centre" | "right" | null;
  large_text: boolean;
  high_contrast: boolean;
  reduced_motion: boolean;
}

interface MessageContent {
  kind: "message";
  title: string;
  body: string;
  hint?: string | null;
  film?: FilmContent | null;
  picture?: Picture | null;
  progress?: { done: number; count: number } | null;
  recording?: string | null;
  button_at_us?: number | null;
  countdown?: { until_us: number; text: string; ends_screen: boolean } | null;
  finish_url?: string | null;
  offer?: OfferAction | null;
}

type OfferAction =
  | { kind: "begin" | "resume" | "wait" | "none" }
  | { kind: "agree"; label: string; sha256: string }
  | { kind: "due"; at: string; has_time: boolean };

interface Picture {
  width: number;
  height: number;
  svg: string;
}

interface BoardDrawing {
  width: number;
  height: number;
  stand: string;
  pieces: { svg: string; width: number; height: number; height_in_stack: number }[];
  peg_xs: number[];
  floor_y: number;
  hover_y: number;
  level: number;
  hand: string;
  tick: string;
  cross: string;
  refusal_colour: string;
}

interface FilmContent {
  board: BoardDrawing;
  goal: Picture | null;
  goal_title: string;
  steps: {
    stacks: Stacks;
    shown_us: number;
    lifted_from: number | null;
    pressed: number | null;
    refused: PegPair | null;
    approved: number | null;
    captions: string[];
  }[];
}

interface Table {
  current: number;
  reach_in_moves: number | null;
  positions: Record<number, [stacks: Stacks, attempts: number[]]>;
  goals: number[];
  guides: Record<number, PegPair>;
}

interface Outcome {
  is_violation: boolean;
  message: string | null;
  is_peg_full: boolean;
  is_about_size: boolean;
}

interface TrialContent {
  kind: "trial";
  table: Table;
  layouts: { board: BoardDrawing; goal: Picture | null }[];
  devices: Device[];
  held_from: number | null;
  only_from: number | null;
  outcomes: Outcome[];
  empty_peg_outcome: number;
  costs: number[];
  heading: string | null;
  hint: string | null;
  timed: TimedParts | null;
}

interface TimedParts {
  is_started: boolean;
  elapsed_us: number;
  zero_us: number;
  since_us: number;
  last_input_us: number;
  time_limit_us: number | null;
  move_limit: number | null;
  error_limit: number | null;
  moves: number;
  violations: number;
  cost: number;
  goal: { title: string; stacks: Stacks } | null;
  status: { kind: "fixed" | "clock" | "cost"; text: string }[];
  give_up: { first: string; again: string } | null;
  coaching: { idle_us: number; is_prompted: boolean; prompt_to_lift: string; prompt_to_drop: string } | null;
  reminder: { picture: Picture; text: string } | null;
  needs_cross: boolean;
  refusal_shown_us: number;
  finished_board_shown_us: number;
}

interface ReactionContent {
  kind: "reaction";
  since_us: number;
  waits_us: number[];
  bounce_us: number;
  response_window_us: number;
  too_soon_shown_us: number;
  devices: Device[];
}

/** What a view needs of the page around it. */
interface Host {
  words: Record<string, string>;
  accommodations: Accommodations;
  /** Keeps the press on the device. Call it before the press is shown. */
  send(press: PressKind, at: number): void;
  /** Sends `continue`, unless one is still on its way. */
  goOn(at: number): void;
  /** The view has ended by itself. Its picture stays for this long, and the server says what is next. */
  finish(pictureShownUs: number): void;
  /** Stops the clock, because the view cannot go on without the server. */
  pause(): void;
}

/** One screen. Only `element` is needed by all. */
interface View {
  element: HTMLElement;
  /** It is on the screen. A timed view starts its clock once that has been painted. */
  start?(): void;
  /** Only a timed view has this. Returns the moment of the pause, or null if its clock was not running. */
  stop?(): number | null;
  dispose?(): void;
  onKey?(event: KeyboardEvent): void;
  /** A finger is down, so the view must not be replaced by a copy of itself. */
  isBusy?(): boolean;
  wantsTable?(): boolean;
  addTable?(table: Table): void;
  resize?(): void;
}
