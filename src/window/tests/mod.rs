//! Drives the real screens under `egui_kittest`, on a clock that the test moves.
//!
//! ```ignore
//! let mut window = Window::examiner(Scratch::new());
//! window.click("Sessions").until_shown("No sessions yet");
//! window.resize(LARGE_SCREEN).screenshot("target/screenshots/sessions.png");
//! ```

mod access;
mod care;
mod clinic;
mod examiner;
mod importing;
mod kit_behaviour;
mod kit_snapshots;
mod manual_pictures;
mod menu;
mod participant;
mod protection;
mod renderer;
mod study;
mod study_analysis;
mod study_grid;
mod tablets;
mod touch;
mod typing_order;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use eframe::CreationContext;
use eframe::egui::accesskit::Role;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder, Node};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Peg;
use hanoi_core::scoring::ScoredSession;

use super::app::App;
use crate::actions::session_setup::SessionSetup;
use crate::actions::session_start::SessionRequest;
use crate::actions::{Database, sessions};
use crate::platform::{Clock, MarkerSetup};
use crate::testing::{Scratch, protocol};
use renderer::SoftwareRenderer;

/// The smallest screen that every page must fit, in pixels. A window opens at this size.
const SMALL_SCREEN: Vec2 = vec2(1024.0, 600.0);
const LARGE_SCREEN: Vec2 = vec2(1920.0, 1080.0);
/// A point on the participant's Continue button, on the small screen.
const CONTINUE_BUTTON: Pos2 = pos2(512.0, 513.0);

/// After this many frames, whatever is laid out from the frame before has stopped moving.
const FRAMES_TO_SETTLE: usize = 4;
/// The time between two steps of one gesture.
const STEP_MS: i64 = 10;

/// A harness that can take pictures. It has only the bundled fonts, and panics at any other glyph.
fn harness_builder<State>(size: Vec2) -> HarnessBuilder<State> {
    Harness::builder()
        .with_size(size)
        .with_theme(egui::Theme::Light)
        .with_render_cursor(false)
        .renderer(SoftwareRenderer::default())
}

struct Window {
    harness: Harness<'static, App>,
    now_us: Arc<AtomicI64>,
    scratch: Scratch,
}

/// Ways to open a window.
impl Window {
    /// Opens at the examiner's first page.
    fn examiner(scratch: Scratch) -> Self {
        let database = scratch.database();
        Self::examiner_of(scratch, database)
    }

    fn examiner_of(scratch: Scratch, database: Database) -> Self {
        let study = None;
        let is_windowed = true;
        Self::open(scratch, |creation, _, clock| {
            App::for_examiner(
                creation,
                database,
                clock,
                study,
                is_windowed,
                crate::web::start_server,
            )
        })
    }

    /// Opens at the instructions of the protocol that `testing::protocol` makes of the arguments.
    fn session(settings: &str, trials: &[&str]) -> Self {
        Self::for_setup(SessionSetup::new("P1", Some(protocol(settings, trials))))
    }

    /// Like `session`, with the examiner recording moves that are made on a wooden tower.
    fn wooden_session(settings: &str, trials: &[&str]) -> Self {
        let mut setup = SessionSetup::new("P1", Some(protocol(settings, trials)));
        setup.is_wooden = true;
        Self::for_setup(setup)
    }

    /// Opens at the instructions, as `hanoi run` does.
    fn for_setup(setup: SessionSetup) -> Self {
        let request = SessionRequest::Start(Box::new(setup));
        Self::open(Scratch::new(), |creation, scratch, clock| {
            let markers = MarkerSetup::default().open(&clock).unwrap();
            App::for_one_session(creation, scratch.database(), clock, &request, markers).unwrap()
        })
    }

    fn open(
        scratch: Scratch,
        make_app: impl FnOnce(&CreationContext<'_>, &Scratch, Clock) -> App,
    ) -> Self {
        let now_us = Arc::new(AtomicI64::new(0));
        let clock_us = now_us.clone();
        let clock = Clock::from_fn(move || Micros(clock_us.load(Relaxed)));
        let harness = harness_builder(SMALL_SCREEN)
            .build_eframe(|creation| make_app(creation, &scratch, clock));
        let mut window = Self {
            harness,
            now_us,
            scratch,
        };
        window.wait(STEP_MS);
        window
    }
}

/// What a user does.
impl Window {
    /// Moves the clock on, gives the events to one frame, and draws another.
    fn after(&mut self, delay_ms: i64, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.now_us.fetch_add(delay_ms * 1000, Relaxed);
        self.harness.input_mut().events.extend(events);
        self.harness.run_steps(2);
        self
    }

    fn wait(&mut self, delay_ms: i64) -> &mut Self {
        self.after(delay_ms, [])
    }

    /// Presses one key every 100 ms. `_` is the space bar, `!` is Escape and `<` is Backspace.
    fn press_keys(&mut self, names: &str) -> &mut Self {
        const INTERVAL_MS: i64 = 100;
        for name in names.chars() {
            self.after(INTERVAL_MS, [key_down(name), key_up(name)]);
        }
        self
    }

    /// Presses Space on every screen that comes before the next trial.
    #[track_caller]
    fn skip_to_trial(&mut self) -> &mut Self {
        const MAX_SCREENS: usize = 12;
        let trial_count = self.stored_session().trials.len();
        for _ in 0..MAX_SCREENS {
            if self.press_keys("_").stored_session().trials.len() > trial_count {
                return self;
            }
        }
        panic!("no trial began");
    }

    /// Waits for the button, scrolls to it and clicks it.
    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        // A screen that has only just appeared may ignore presses.
        const PAUSE_MS: i64 = 1000;
        self.until_shown(label).wait(PAUSE_MS);
        self.control(Role::Button, label).scroll_to_me();
        self.harness.run_steps(FRAMES_TO_SETTLE);
        self.control(Role::Button, label).click();
        self.wait(STEP_MS).wait(0)
    }

    /// Replaces the text of a field, and presses Enter.
    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.control(Role::TextInput, label).focus();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.wait(STEP_MS);
        self.after(STEP_MS, [Event::Text(text.into())]);
        self.harness.key_press(Key::Enter);
        self.wait(STEP_MS)
    }

    /// Opens a drop-down list and clicks one of its options.
    #[track_caller]
    fn choose(&mut self, list: &str, option: &str) -> &mut Self {
        // The focus brings a list into sight.
        self.until_shown(list).control(Role::ComboBox, list).focus();
        self.harness.run_steps(FRAMES_TO_SETTLE);
        self.control(Role::ComboBox, list).click();
        self.wait(STEP_MS).click(option)
    }

    /// Presses the examiner's shortcut during a session.
    fn call_examiner(&mut self) -> &mut Self {
        let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
        self.harness.key_press_modifiers(modifiers, Key::E);
        self.wait(0).wait(0)
    }

    /// The examiner's pages zoom to suit the size, as they do on a real screen.
    fn resize(&mut self, size_px: Vec2) -> &mut Self {
        for _ in 0..FRAMES_TO_SETTLE {
            let zoom = self.harness.ctx.zoom_factor();
            self.harness.set_size(size_px / zoom).step();
        }
        self
    }
}

/// What a user sees, and what has been stored.
impl Window {
    #[track_caller]
    fn control<'a>(&'a self, role: Role, label: &'a str) -> Node<'a> {
        self.harness.get_by_role_and_label(role, label)
    }

    fn shows(&self, text: &str) -> bool {
        let mut matches = self.harness.query_all_by_label_contains(text);
        matches.next().is_some()
    }

    /// Waits in real time for work on another thread. The window's clock stands still.
    #[track_caller]
    fn until_shown(&mut self, text: &str) -> &mut Self {
        const MAX_TRIES: usize = 3000;
        const INTERVAL: Duration = Duration::from_millis(10);
        for _ in 0..MAX_TRIES {
            if self.shows(text) {
                return self;
            }
            std::thread::sleep(INTERVAL);
            self.wait(0);
        }
        let labels = self.harness.query_all_by_role(Role::Label);
        let texts: Vec<String> = labels.filter_map(|label| label.value()).collect();
        panic!("{text:?} never appeared among {texts:?}");
    }

    /// Saves the window as a PNG file, with nothing hovered. `resize` chooses the size.
    fn screenshot(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let path = path.as_ref();
        self.harness.remove_cursor();
        self.harness.run_steps(FRAMES_TO_SETTLE);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        self.harness.render().unwrap().save(path).unwrap();
        self
    }

    /// The path of a file in the scratch folder, as a user would type it.
    fn path_text(&self, name: &str) -> String {
        self.scratch.path(name).to_string_lossy().into()
    }

    /// The newest session, as another program would read it now.
    fn stored_session(&self) -> ScoredSession {
        let database = self.scratch.database();
        let first_page = sessions::page(&database, "", 0).unwrap();
        sessions::score(&database, &first_page.sessions[0].info).unwrap()
    }

    /// Each attempt of the newest session, written like `AB legal mouse`.
    fn stored_attempts(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for trial in self.stored_session().trials {
            for attempt in trial.attempts {
                let from = peg_name(attempt.recorded.from);
                let to = peg_name(attempt.recorded.to);
                let outcome = attempt.outcome.name();
                let device = attempt.recorded.input.unwrap().device.name();
                lines.push(format!("{from}{to} {outcome} {device}"));
            }
        }
        lines
    }
}

fn peg_name(peg: Option<Peg>) -> &'static str {
    peg.map_or("", |peg| peg.name())
}

#[derive(PartialEq)]
enum Motion {
    Down,
    Up,
}

fn key_down(name: char) -> Event {
    key_event(name, Motion::Down)
}

fn key_up(name: char) -> Event {
    key_event(name, Motion::Up)
}

fn key_event(name: char, motion: Motion) -> Event {
    let key = match name {
        '_' => Key::Space,
        '!' => Key::Escape,
        '<' => Key::Backspace,
        other => Key::from_name(&other.to_string()).unwrap(),
    };
    Event::Key {
        key,
        physical_key: None,
        pressed: motion == Motion::Down,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn mouse_down(pos: Pos2) -> Event {
    mouse_event(pos, Motion::Down)
}

fn mouse_up(pos: Pos2) -> Event {
    mouse_event(pos, Motion::Up)
}

fn mouse_event(pos: Pos2, motion: Motion) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: motion == Motion::Down,
        modifiers: Modifiers::NONE,
    }
}

fn mouse_click(pos: Pos2) -> [Event; 2] {
    [mouse_down(pos), mouse_up(pos)]
}

/// A point on peg `A`, `B` or `C` of a board with three pegs, on the small screen.
fn over_peg(peg: char) -> Pos2 {
    let column = f32::from(peg as u8 - b'A');
    pos2(SMALL_SCREEN.x * (column + 0.5) / 3.0, SMALL_SCREEN.y * 0.75)
}
