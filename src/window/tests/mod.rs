//! The real screens under `egui_kittest`, on a clock that the test moves.

mod access;
mod care;
mod clinic;
mod examiner;
mod participant;
mod study;
mod touch;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Event, Key, PointerButton, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::App;
use super::{Appointment, Request};
use crate::platform::Clock;
use crate::testing::{Scratch, protocol};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Solvers;
use hanoi_core::scoring::ScoredSession;

struct Window {
    harness: Harness<'static, App>,
    now_us: Arc<AtomicI64>,
    scratch: Scratch,
}

impl Window {
    fn open(
        scratch: Scratch,
        make: impl FnOnce(&eframe::CreationContext<'_>, &Scratch, Clock) -> App,
    ) -> Self {
        let now_us = Arc::new(AtomicI64::new(0));
        let time = now_us.clone();
        let clock = Clock::reading(move || Micros(time.load(Relaxed)));
        let harness = Harness::builder()
            .with_size([1024.0, 600.0])
            .build_eframe(|creation| make(creation, &scratch, clock));
        let mut window = Self {
            harness,
            now_us,
            scratch,
        };
        window.wait(10);
        window
    }

    fn examiner(scratch: Scratch) -> Self {
        Self::open(scratch, |creation, scratch, clock| {
            App::for_examiner(creation, scratch.store(), clock, None, true)
        })
    }

    /// At the instructions of such a protocol.
    fn session(top: &str, trials: &[&str]) -> Self {
        Self::session_on(false, top, trials)
    }

    fn session_on(wooden: bool, top: &str, trials: &[&str]) -> Self {
        Self::of(Appointment {
            wooden,
            ..Appointment::new("P1", Some(protocol(top, trials)))
        })
    }

    fn of(appointment: Appointment) -> Self {
        let appointment = Request::Start(Box::new(appointment));
        Self::open(Scratch::new(), |creation, scratch, clock| {
            let markers = crate::platform::MarkerSetup::default()
                .open(&clock)
                .unwrap();
            App::for_one_session(creation, scratch.store(), clock, &appointment, markers).unwrap()
        })
    }

    /// Lets time pass, then gives these events to one frame, and draws another.
    fn after(&mut self, ms: i64, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.now_us.fetch_add(ms * 1000, Relaxed);
        self.harness.input_mut().events.extend(events);
        self.harness.run_steps(2);
        self
    }

    fn wait(&mut self, ms: i64) -> &mut Self {
        self.after(ms, [])
    }

    /// One key every 100 ms. `_` is the space bar, and `!` is Escape.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for name in keys.chars() {
            self.after(100, [key(name, true), key(name, false)]);
        }
        self
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.until_shown(label).wait(1000);
        self.harness
            .get_by_role_and_label(Role::Button, label)
            .scroll_to_me();
        self.harness.run_steps(4);
        self.harness
            .get_by_role_and_label(Role::Button, label)
            .click();
        self.wait(10).wait(0)
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness
            .get_by_role_and_label(Role::TextInput, label)
            .focus();
        self.harness
            .key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.wait(10).after(10, [Event::Text(text.into())]);
        self.harness.key_press(Key::Enter);
        self.wait(10)
    }

    fn call_examiner(&mut self) -> &mut Self {
        self.harness
            .key_press_modifiers(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, Key::E);
        self.wait(0).wait(0)
    }

    fn choose(&mut self, list: &str, choice: &str) -> &mut Self {
        self.harness
            .get_by_role_and_label(Role::ComboBox, list)
            .click();
        self.wait(10).click(choice)
    }

    fn path_text(&self, name: &str) -> String {
        self.scratch.path(name).to_string_lossy().into()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// Waits for work on another thread.
    #[track_caller]
    fn until_shown(&mut self, text: &str) -> &mut Self {
        for _ in 0..3000 {
            if self.shows(text) {
                return self;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.wait(0);
        }
        let labels: Vec<_> = self
            .harness
            .query_all_by_role(Role::Label)
            .filter_map(|node| node.value())
            .collect();
        panic!("{text:?} never appeared among {labels:?}");
    }

    /// The newest session, as another program would read it now.
    fn stored(&self) -> ScoredSession {
        let store = self.scratch.store();
        store
            .score(
                &store.search_sessions("", 0, 1).unwrap()[0],
                &mut Solvers::default(),
            )
            .unwrap()
    }

    /// Each stored attempt, as `AB legal mouse`.
    fn attempts(&self) -> Vec<String> {
        let attempts = self
            .stored()
            .trials
            .into_iter()
            .flat_map(|trial| trial.attempts);
        let name = |peg: Option<hanoi_core::puzzle::Peg>| peg.map_or("", |peg| peg.name());
        attempts
            .map(|one| {
                format!(
                    "{}{} {} {}",
                    name(one.made.from),
                    name(one.made.to),
                    one.outcome.name(),
                    one.made.input.unwrap().device.name()
                )
            })
            .collect()
    }
}

fn key(name: char, pressed: bool) -> Event {
    let key = match name {
        '_' => Key::Space,
        '!' => Key::Escape,
        '<' => Key::Backspace,
        digit => Key::from_name(&digit.to_string()).unwrap(),
    };
    Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Default::default(),
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    }
}

/// The middle of a column of three, in the lower half.
fn over(peg: char) -> Pos2 {
    pos2(1024.0 * (f32::from(peg as u8 - b'A') + 0.5) / 3.0, 450.0)
}

fn tap(pos: Pos2) -> [Event; 2] {
    [button(pos, true), button(pos, false)]
}
