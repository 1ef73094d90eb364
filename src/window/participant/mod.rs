//! The screen during a session. Input becomes commands, and the stored session is drawn.

mod between_trials;
mod coaching;
mod controls;
mod demonstration;
mod dialog;
mod drawing;
mod examiner_call;
mod examiner_menu;
mod example;
mod frame_meter;
mod gesture;
mod input_handling;
mod instructions;
mod messages;
mod narration;
mod pager;
mod palm_filter;
mod paragraph;
mod reaction_view;
mod stage;
mod stage_buttons;
mod tablet_menu;
mod teaching_view;
mod tremor_filter;
mod trial_layout;
mod trial_status;
mod trial_view;
mod user_input;
mod wooden;

use std::rc::Rc;

use eframe::egui::{self, ViewportCommand};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Accommodations, LookVersion};
use hanoi_core::session::{Command, Event, EventKind, Phase, SessionEvent, Status, SystemReport};

use crate::actions::Database;
use crate::actions::live_session::LiveSession;
use crate::error::{Error, Result};
use crate::formats::locale::Texts;
use crate::formats::participant::example_script::Script;
use crate::formats::participant::screens;
use crate::platform::{Clock, InputStamper, MarkerOutputs};
use crate::research::study::SessionInfo;
use crate::window::board::PictureTextures;
use crate::window::{graphics, theme};
use controls::Controls;
use demonstration::Demonstration;
use dialog::Dialog;
use example::Example;
use frame_meter::FrameMeter;
use narration::Narration;
use pager::Pager;
use palm_filter::PalmFilter;
use stage::Stage;
pub(super) use tablet_menu::{MenuChoice, TabletMenu};
use teaching_view::TeachingView;
use trial_view::TrialView;
use user_input::InputReader;
use wooden::Keypad;

/// What a session takes its times from, and sends its markers to.
pub(super) struct Devices {
    pub(super) clock: Clock,
    pub(super) stamps: InputStamper,
    pub(super) markers: MarkerOutputs,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A participant is being tested.
    Test,
    /// The examiner is trying a protocol, and nothing is kept.
    Rehearsal,
}

struct Languages {
    participant: Texts,
    /// The examiner's screen for a wooden tower is always in English.
    english: Texts,
}

impl Languages {
    /// The stage for a wooden tower, which has none of the participant's accommodations.
    fn examiners_stage(&self, window: egui::Rect, keypad: &Keypad) -> Stage<'_> {
        Stage {
            is_mirrored: keypad.is_mirrored,
            ..Stage::new(
                window,
                &self.english,
                Accommodations::default(),
                LookVersion::Second,
            )
        }
    }
}

pub(super) struct SessionScreen {
    live: LiveSession,
    purpose: Purpose,
    clock: Clock,
    stamps: InputStamper,
    markers: MarkerOutputs,
    /// Shared, so that a `Stage` can borrow it while the rest of the screen changes.
    languages: Rc<Languages>,

    input_reader: InputReader,
    palm_filter: PalmFilter,
    controls: Controls,
    keypad: Keypad,

    frame_meter: FrameMeter,
    /// They are loaded in the first frame.
    textures: Option<PictureTextures>,
    example: Option<Example>,
    demonstration: Option<Demonstration>,
    teaching_view: TeachingView,
    pager: Pager,
    trial_view: TrialView,
    narration: Narration,
    dialog: Option<Dialog>,

    /// Why the last write failed. It is cleared when a write succeeds.
    write_error: Option<Error>,
    is_taken_back: bool,
    /// How much of the computer's sleep is in the log already.
    logged_sleep: Micros,
    /// Starts or resumes a clock. It is sent once the last frame has reached the screen.
    command_after_frame: Option<Command>,
}

impl SessionScreen {
    pub(super) fn new(live: LiveSession, texts: Texts, devices: Devices, purpose: Purpose) -> Self {
        let first_puzzle = screens::first_puzzle(live.session());
        let overview = first_puzzle.and_then(|entry| Script::overview(&entry.problem));
        let example = overview.map(|script| Example::new(script, Micros::ZERO));
        let mut screen = Self {
            live,
            purpose,
            logged_sleep: devices.clock.time_asleep(),
            clock: devices.clock,
            stamps: devices.stamps,
            markers: devices.markers,
            languages: Rc::new(Languages {
                participant: texts,
                english: Texts::english(),
            }),
            input_reader: InputReader::default(),
            palm_filter: PalmFilter::default(),
            controls: Controls::default(),
            keypad: Keypad::default(),
            frame_meter: FrameMeter::default(),
            textures: None,
            example,
            demonstration: None,
            teaching_view: TeachingView::default(),
            pager: Pager::default(),
            trial_view: TrialView::default(),
            narration: Narration::default(),
            dialog: None,
            write_error: None,
            is_taken_back: false,
            command_after_frame: None,
        };
        screen.wait_if_continued();
        screen
    }

    pub(super) fn finish(self) -> SessionInfo {
        self.live.info().clone()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.live.session().status() != Status::Running
    }

    /// Whether the examiner has asked for their own pages again.
    pub(super) fn is_taken_back(&self) -> bool {
        self.is_taken_back
    }

    /// Does what cannot wait for a frame, because a hidden window draws none.
    pub(super) fn watch_window(&mut self, ctx: &egui::Context, database: &Database) {
        self.log_sleep(database);
        let is_close_requested = ctx.input(|input| input.viewport().close_requested());
        if is_close_requested && !self.is_over() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.pause(database, self.clock.now());
        }
        let is_hidden = ctx.input(|input| input.viewport().visible() == Some(false));
        if is_hidden {
            let now = self.clock.now();
            self.frame_meter = FrameMeter::default();
            self.dispatch(database, Command::Report(SystemReport::Focus(false)), now);
            let settled = self.stamps.finish_frame(now);
            self.dispatch(database, Command::Tick, settled);
            self.wake_for_deadlines(ctx);
        }
    }

    /// Marks the trial in which the computer slept. It is paused, since nobody may be there now.
    fn log_sleep(&mut self, database: &Database) {
        let length = self.clock.time_asleep() - self.logged_sleep;
        let now = self.clock.now();
        if length < Clock::SHORTEST_SLEEP || self.write_error.is_some() {
            return;
        }
        self.logged_sleep += length;
        if Clock::COUNTS_SLEEP {
            self.live.note_lazily(SystemReport::Stall(length), now);
        }
        self.dispatch(database, Command::Report(SystemReport::Sleep(length)), now);

        let session = self.live.session();
        let is_timing = session.open_trial().is_some()
            || matches!(session.phase(), Phase::Presenting | Phase::Reacting(_));
        if is_timing {
            self.pause(database, now);
        }
    }

    /// Takes one frame's input, and draws the frame.
    pub(super) fn show(&mut self, ui: &mut egui::Ui, frame: &eframe::Frame, database: &Database) {
        if self.command_after_frame.is_some() {
            graphics::wait_until_shown(frame);
        }
        let languages = Rc::clone(&self.languages);
        let plan = self.live.session().plan();
        let textures = self
            .textures
            .get_or_insert_with(|| PictureTextures::load(ui.ctx(), plan));
        let mut stage = Stage::new(
            ui.max_rect(),
            &languages.participant,
            plan.accommodations,
            plan.look_version,
        );
        stage.pictures = textures.pictures;
        let now = self.clock.now();
        // The window has been cleared to this. Painting every pixel again is slow without a GPU.
        if stage.background() != theme::GROUND {
            ui.painter()
                .rect_filled(stage.window, 0, stage.background());
        }

        // egui may lay a frame out twice. The second pass has no new input.
        if ui.current_pass_index() == 0 {
            if let Some(length) = self.frame_meter.begin_frame(frame, now) {
                self.live.note_lazily(SystemReport::Frame(length), now);
            }
            self.handle_frame_input(ui.ctx(), database, &stage, now);
        }

        self.ask_examiner_if_present(database, now);
        self.show_dialog(ui, database, &stage, now);
        let mut shows_stimulus = false;
        if self.dialog.is_none() {
            self.draw(ui, &stage, now);
            shows_stimulus = drawing::shows_stimulus(self.live.session(), now);
        }
        if let Some(was_played) = self.narration.update(ui.ctx(), self.live.session()) {
            self.live
                .note_lazily(SystemReport::Recording(was_played), now);
        }
        if let Some(corner) = self.markers.patch {
            stage.paint_photodiode_patch(ui, corner, shows_stimulus);
        }

        self.wake_for_deadlines(ui.ctx());
        let is_animating = self.dialog.is_none() && self.trial_view.is_moving(now);
        self.frame_meter.is_next_frame_due_at_once =
            self.command_after_frame.is_some() || is_animating;
    }

    fn dispatch(&mut self, database: &Database, command: Command, at: Micros) {
        let stored = self.live.dispatch(database, command, at);
        self.show_stored(stored);
    }

    /// Brings the screen up to date with the events that were stored, or pauses if none could be.
    fn show_stored(&mut self, stored: Result<Vec<Event>>) {
        let events = match stored {
            Ok(events) => events,
            Err(error) => {
                self.dialog = Some(Dialog::Paused);
                self.write_error = Some(error);
                return;
            }
        };
        for event in events {
            match event.kind {
                EventKind::Attempted {
                    from, to, outcome, ..
                } => self.trial_view.note_attempt(from, to, outcome, event.at),
                EventKind::Other(SessionEvent::Continued) => {
                    self.demonstration = Demonstration::for_session(self.live.session());
                    self.trial_view = TrialView::default();
                }
                _ => {}
            }
        }
    }

    /// Asks for a frame at each moment at which something falls due without any input.
    fn wake_for_deadlines(&self, ctx: &egui::Context) {
        let mut moments = vec![
            self.controls.corner_hold_ends_at(),
            self.stamps.next_expiry(),
        ];
        if self.dialog.is_none() {
            moments.push(self.live.session().next_expiry());
        }
        for moment in moments.into_iter().flatten() {
            repaint_at(ctx, moment, self.clock.now());
        }
    }
}

fn repaint_at(ctx: &egui::Context, moment: Micros, now: Micros) {
    ctx.request_repaint_after((moment - now).to_duration());
}
