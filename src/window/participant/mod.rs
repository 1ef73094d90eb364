//! A participant's sitting: input in, commands to the live session, and its state on the screen.

mod controls;
mod dialog;
mod examiner_call;
mod example;
mod fingers;
mod frames;
mod gesture;
mod interlude;
mod narration;
mod reaction_view;
mod signal;
mod stage;
mod text;
mod trial_view;
mod wooden;

use std::rc::Rc;

use eframe::egui::{self, ViewportCommand};

use crate::error::{Error, Result};
use crate::formats::locale::Texts;
use crate::platform::{Clock, Markers, Stamp, Stamps};
use crate::research::study::SessionInfo;
use crate::store::{LiveSession, Store};
use crate::window::board::Hand;
use crate::window::graphics;
use controls::{Controls, Intent};
use dialog::Dialog;
use example::Example;
use fingers::Fingers;
use frames::FrameMeter;
use hanoi_core::micros::Micros;
use hanoi_core::session::{
    Command, Condition, Display, EndReason, Event, Fact, Happening, Phase, StampSource, Status,
    Trial,
};
use interlude::Rerun;
use narration::Narration;
use signal::{Signal, Signals};
use stage::Stage;
use trial_view::{Scene, TrialView};
use wooden::Keypad;

/// How long a finished board stays up, so that its last move is seen to land.
const FINISHED_BOARD_SHOWN_FOR: Micros = Micros::from_ms(900);

/// Reading and storing a frame's input takes a few milliseconds; this long is a stall.
const STALL: Micros = Micros::from_ms(150);

pub(super) struct Sitting {
    live: LiveSession,
    clock: Clock,
    stamps: Stamps,
    markers: Markers,
    frames: FrameMeter,
    signals: Signals,
    controls: Controls,
    example: Option<Example>,
    lesson: Option<Rerun>,
    view: TrialView,
    fingers: Fingers,
    narration: Narration,
    /// The participant's language, and then English, for the examiner's screen of a wooden tower.
    texts: Rc<[Texts; 2]>,
    keypad: Keypad,
    is_rehearsal: bool,
    dialog: Option<Dialog>,
    /// Why the last write failed, until it succeeds.
    fault: Option<Error>,
    left: bool,
    /// How much of the computer's sleep has been dealt with.
    slept: Micros,
    /// The last frame showed something whose clock has yet to start or go on.
    awaiting_frame: Option<Command>,
}

impl Sitting {
    pub(super) fn new(
        live: LiveSession,
        clock: Clock,
        stamps: Stamps,
        markers: Markers,
        texts: Texts,
        is_rehearsal: bool,
    ) -> Self {
        let example =
            interlude::first_puzzle(live.session()).and_then(|first| Example::new(&first.problem));
        let (frames, signals, controls, view, fingers, narration, keypad) = Default::default();
        Self {
            texts: Rc::new([texts, Texts::english()]),
            fingers,
            narration,
            is_rehearsal,
            keypad,
            fault: None,
            left: false,
            slept: clock.time_asleep(),
            live,
            clock,
            stamps,
            markers,
            frames,
            signals,
            controls,
            example,
            lesson: None,
            view,
            dialog: None,
            awaiting_frame: None,
        }
    }

    pub(super) fn finish(self) -> SessionInfo {
        self.live.info().clone()
    }

    /// The duties that cannot wait for a frame: the close button, and the time limit of a hidden window.
    pub(super) fn watch(&mut self, ctx: &egui::Context, store: &Store) {
        self.notice_sleep(store);
        let (close_requested, hidden) = ctx.input(|input| {
            (
                input.viewport().close_requested(),
                input.viewport().visible() == Some(false),
            )
        });
        if close_requested && !self.is_over() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.pause(store, self.clock.now());
        }
        if hidden {
            let now = self.clock.now();
            self.frames = FrameMeter::default();
            self.dispatch(store, Command::Note(Condition::Focus(false)), now);
            let settled = self.stamps.settled(now);
            self.dispatch(store, Command::Tick, settled);
            self.wake_for_deadlines(ctx);
        }
    }

    /// Marks the trial in which the computer slept, and pauses it: nobody may be at the screen any more.
    fn notice_sleep(&mut self, store: &Store) {
        let (length, now) = (self.clock.time_asleep() - self.slept, self.clock.now());
        if length < Clock::SHORTEST_SLEEP || self.fault.is_some() {
            return;
        }
        self.slept = self.slept + length;
        if Clock::RUNS_ON_IN_SLEEP {
            self.live.note_lazily(Condition::Stall(length), now);
        }
        self.dispatch(store, Command::Note(Condition::Sleep(length)), now);
        let session = self.live.session();
        if session.open_trial().is_some()
            || matches!(session.phase(), Phase::Presenting | Phase::Reacting(_))
        {
            self.pause(store, now);
        }
    }

    /// Takes one frame's input and draws the frame. True once the examiner takes the screen back.
    pub(super) fn show(&mut self, ui: &mut egui::Ui, frame: &eframe::Frame, store: &Store) -> bool {
        if self.awaiting_frame.is_some() {
            graphics::wait_until_shown(frame);
        }
        let (texts, accommodations) = (
            self.texts.clone(),
            self.live.session().plan().accommodations,
        );
        let (stage, now) = (
            Stage::new(ui.max_rect(), &texts[0], accommodations),
            self.clock.now(),
        );
        ui.painter().rect_filled(stage.window, 0, stage.ground());
        // A second layout pass of the same frame has neither new input nor a frame shown before it.
        if ui.current_pass_index() == 0 {
            if let Some(length) = self.frames.begin(frame, now) {
                self.live.note_lazily(Condition::Frame(length), now);
            }
            self.take_input(ui.ctx(), store, &stage, now);
        }
        self.show_dialog(ui.ctx(), store, &stage, now);
        let shows_stimulus = self.dialog.is_none() && self.draw(ui, &stage, now);
        if let Some(played) = self.narration.follow(ui.ctx(), self.live.session()) {
            self.live.note_lazily(Condition::Recording(played), now);
        }
        if let Some(corner) = self.markers.patch {
            stage.patch(ui, corner, shows_stimulus);
        }
        self.wake_for_deadlines(ui.ctx());
        self.frames.end(
            self.awaiting_frame.is_some() || self.dialog.is_none() && self.view.is_moving(now),
        );
        self.left
    }

    pub(super) fn is_over(&self) -> bool {
        self.live.session().status() != Status::Running
    }

    fn take_input(&mut self, ctx: &egui::Context, store: &Store, stage: &Stage<'_>, now: Micros) {
        if let Some(command) = self.awaiting_frame.take().filter(|_| self.dialog.is_none()) {
            self.dispatch(store, command, now);
        }
        let (events, focused) = ctx.input(|input| (input.events.clone(), input.focused));
        for (signal, stamp) in self
            .signals
            .read(&events, |control| self.stamps.claim(control, now))
        {
            // The wait for an answer tells of a freeze that no frame was there to measure.
            self.live.note_lazily(Condition::Frame(stamp.lag), now);
            let meant = match signal {
                Signal::Touch(id, phase, pos) => self.fingers.interpret(
                    id,
                    phase,
                    pos,
                    stamp.at,
                    self.controls.gesture.is_pressing(),
                ),
                other => vec![other],
            };
            meant
                .into_iter()
                .for_each(|signal| self.take_signal(store, stage, signal, stamp));
        }
        if self
            .controls
            .corner_held_at()
            .is_some_and(|held| now >= held)
        {
            self.call_examiner(store, now);
        }
        let settled = self.stamps.settled(now);
        self.land_aimed_move_before_deadline(store, settled);
        self.dispatch(store, Command::Tick, settled);
        self.note_conditions(ctx, store, stage, focused, now);
    }

    /// A finger that landed in time has made its move, even if it has not yet left the screen.
    fn land_aimed_move_before_deadline(&mut self, store: &Store, now: Micros) {
        let is_due = self
            .live
            .session()
            .deadline()
            .is_some_and(|deadline| now > deadline);
        if let Some((command, at)) = is_due
            .then(|| self.controls.gesture.take_aimed_move())
            .flatten()
        {
            self.dispatch(store, command, at);
        }
    }

    fn note_conditions(
        &mut self,
        ctx: &egui::Context,
        store: &Store,
        stage: &Stage<'_>,
        focused: bool,
        frame_began: Micros,
    ) {
        self.live
            .note_lazily(Condition::Focus(focused), frame_began);
        // While a write is failing, nothing else can be logged, so the news waits.
        if let Some(cause) = self
            .fault
            .is_none()
            .then(|| self.markers.next_failure())
            .flatten()
        {
            let stored = self.live.note_marker_failure(store, cause, frame_began);
            self.follow(stored);
        }
        let session = self.live.session();
        // The window is still finding its size while the instructions are up.
        if session.phase() != Phase::Instructions || session.display().is_none() {
            let size = stage.window.size() * ctx.pixels_per_point();
            let scale = ctx.native_pixels_per_point().unwrap_or(1.0);
            let display = Display {
                width_px: size.x.round() as u32,
                height_px: size.y.round() as u32,
                scale,
            };
            self.dispatch(
                store,
                Command::Note(Condition::Display(display)),
                frame_began,
            );
        }
        // Without a listener, whatever was pressed during a slow write is stamped after it.
        let now = self.clock.now();
        if now - frame_began > STALL && self.stamps.source() == StampSource::Frame {
            self.live
                .note_lazily(Condition::Stall(now - frame_began), now);
        }
        if self.is_over() {
            self.stamps.stop();
        }
    }

    fn take_signal(&mut self, store: &Store, stage: &Stage<'_>, signal: Signal, stamp: Stamp) {
        let at = stamp.at;
        self.controls.watch_corner(signal, at, stage);
        if matches!(signal, Signal::Press(pos, _) if self.controls.is_echo(pos, at, self.live.session()))
        {
            return;
        }
        match (signal, &self.dialog) {
            (Signal::Focus(focused), _) => {
                self.fingers = Fingers::default();
                self.live.note_lazily(Condition::Focus(focused), at);
            }
            (Signal::ExaminerKeys, _) => self.call_examiner(store, at),
            (Signal::Escape, None) => self.pause(store, at),
            (Signal::Escape, Some(_)) | (Signal::Space, Some(Dialog::Paused)) => {
                self.step_back(store, at)
            }
            (_, Some(_)) => {}
            (_, None) if self.live.session().is_wooden() => {
                let texts = self.texts.clone();
                let stage = self.examiners_stage(stage, &texts);
                if let Some(command) =
                    self.keypad
                        .command(signal, stamp, &stage, self.live.session())
                {
                    self.dispatch(store, command, at);
                }
            }
            (_, None) => match self
                .controls
                .intent(signal, stamp, stage, self.live.session())
            {
                Some(Intent::Command(command, at)) => self.dispatch(store, command, at),
                Some(Intent::GiveUp) if self.view.press_give_up(at) => {
                    self.dispatch(store, Command::GiveUp, at)
                }
                Some(Intent::ListenAgain) => self.narration = Narration::default(),
                Some(Intent::GiveUp) | None => {}
            },
        }
    }

    /// A wooden tower's screen is in English, with none of the participant's accommodations.
    fn examiners_stage<'a>(&self, participants: &Stage<'_>, texts: &'a [Texts; 2]) -> Stage<'a> {
        Stage {
            mirrored: self.keypad.mirrored,
            ..Stage::new(participants.window, &texts[1], Default::default())
        }
    }

    fn dispatch(&mut self, store: &Store, command: Command, at: Micros) {
        let stored = self.live.dispatch(store, command, at);
        self.follow(stored);
    }

    /// Brings the screen up to date with what was stored, or stops for what was not.
    fn follow(&mut self, stored: Result<Vec<Event>>) {
        let events =
            stored.map_err(|error| (self.dialog, self.fault) = (Some(Dialog::Paused), Some(error)));
        for event in events.unwrap_or_default() {
            match event.fact {
                Fact::Attempted {
                    from, to, outcome, ..
                } => self.view.note_attempt(from, to, outcome, event.at),
                Fact::Other(Happening::Continued) => {
                    let session = self.live.session();
                    self.lesson = session
                        .current_entry()
                        .filter(|_| session.phase() == Phase::Demonstrating)
                        .and_then(Rerun::new);
                    self.view = TrialView::default();
                }
                _ => {}
            }
        }
    }

    /// The trial that a move has just ended, and until when its board stays up.
    fn finished_board(&self, now: Micros) -> Option<(&Trial, Micros)> {
        let session = self.live.session();
        let trial = session
            .trial_just_ended()
            .filter(|_| matches!(session.phase(), Phase::Between(_) | Phase::Ended(_)))?;
        let (reason, total) = trial.end?;
        let until = trial.onset + trial.paused + total + FINISHED_BOARD_SHOWN_FOR;
        (now < until
            && !session.plan().is_wooden(session.entry_of(trial))
            && matches!(
                reason,
                EndReason::Solved | EndReason::MoveLimit | EndReason::ErrorLimit
            ))
        .then_some((trial, until))
    }

    /// Whether the frame shows a running trial or a reaction signal.
    fn draw(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, now: Micros) -> bool {
        let finished = self
            .finished_board(now)
            .map(|(_, until)| ui.request_repaint_after((until - now).to_duration()));
        let session = self.live.session();
        let trial = if finished.is_some() {
            session.trials().last()
        } else {
            session.open_trial()
        };
        let entry = trial.map(|trial| session.entry_of(trial)).or(session
            .current_entry()
            .filter(|_| session.phase() == Phase::Presenting));
        let (texts, mut shows_signal) = (self.texts.clone(), false);
        let examiners = (finished.is_none() && session.is_wooden())
            .then(|| self.examiners_stage(stage, &texts));
        match (entry, session.phase(), examiners) {
            (Some(entry), ..) => {
                let (stage, elapsed) = (
                    stage.showing(entry),
                    trial.map_or(Micros::ZERO, |trial| session.elapsed(trial, now)),
                );
                let dragged_to = self
                    .controls
                    .gesture
                    .dragged_to(&stage.board(&entry.problem).target.geometry);
                let hand = trial.and_then(|trial| trial.held).map(|held| Hand {
                    from: held.from,
                    dragged_to,
                });
                let scene = Scene {
                    entry,
                    trial,
                    hand,
                    guide: session.guided_move(),
                    elapsed,
                    now,
                };
                match examiners {
                    Some(stage) => {
                        self.keypad
                            .show_trial(ui, &stage, session, &mut self.view, &scene)
                    }
                    None => self.view.show(ui, &stage, &scene),
                }
            }
            (None, Phase::Instructions | Phase::Between(_), Some(examiners)) => self
                .keypad
                .show_set_up(ui, &examiners, stage.words, session, now),
            (None, Phase::Instructions, _) => {
                interlude::instructions(ui, stage, session, self.example.as_mut(), now)
            }
            (None, Phase::Demonstrating, _) => {
                interlude::demonstration(ui, stage, self.lesson.as_mut(), now)
            }
            (None, Phase::Waiting(_), _) => interlude::delay(ui, stage, session, now),
            (None, Phase::Reacting(_), _) => {
                shows_signal = reaction_view::show(ui, stage, session, now)
            }
            (None, Phase::Ended(_), _) => interlude::closing(ui, stage, session),
            (None, ..) => interlude::between(ui, stage, session, now),
        }
        if narration::recording(session).is_some() && entry.is_none() && examiners.is_none() {
            stage.button(
                ui,
                stage.side_button(),
                &stage.words.say("listen-again"),
                false,
            );
        }
        let is_onset = session.phase() == Phase::Presenting
            || shows_signal && session.phase() == Phase::Reacting(None);
        self.awaiting_frame = session
            .is_paused()
            .then_some(Command::Resume)
            .or(is_onset.then_some(Command::Show));
        if self.awaiting_frame.is_some() {
            ui.request_repaint();
        }
        shows_signal || matches!(session.phase(), Phase::Presenting | Phase::Playing)
    }

    /// A time limit must fall due with no input at all.
    fn wake_for_deadlines(&self, ctx: &egui::Context) {
        let deadline = self
            .live
            .session()
            .next_expiry()
            .filter(|_| self.dialog.is_none());
        for moment in deadline
            .into_iter()
            .chain(self.controls.corner_held_at())
            .chain(self.stamps.next_expiry())
        {
            ctx.request_repaint_after((moment - self.clock.now()).to_duration());
        }
    }
}
