//! The examiner's pages, used with a keyboard and a screen reader.

use eframe::egui::Key;
use eframe::egui::accesskit::{Rect, Role};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::actions::enrolment;
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame};
use crate::window::tests::Window;

/// A route through the pages: each button to click, with a text that appears once its page has loaded.
const PAGES: [(&str, &str); 16] = [
    ("New session", "Start session"),
    ("Participants", "Open P1"),
    ("Open P1", "Open P1, pre"),
    ("Open P1, pre", "Is it unusual?"),
    ("Studies", "Open trial"),
    ("Open trial", "Details of P1"),
    ("Design…", "Add a field"),
    ("Import", "Roster"),
    ("Export", "Folder"),
    ("Protocols", "Edit a copy…"),
    ("Edit a copy…", "Try it"),
    ("Puzzles", "Diameter"),
    ("Tools", "Simulate"),
    ("Settings", "New PIN"),
    ("Languages", "Start from"),
    ("EEG markers", "Codes"),
];

const CONTROL_ROLES: [Role; 8] = [
    Role::Button,
    Role::TextInput,
    Role::MultilineTextInput,
    Role::PasswordInput,
    Role::ComboBox,
    Role::CheckBox,
    Role::RadioButton,
    Role::SpinButton,
];

/// Tab also stops at things that are not controls, such as pictures.
const SPARE_TAB_PRESSES: usize = 12;
/// Controls whose tops are nearer than this, in points, are in one row.
const ROW_TOLERANCE: f64 = 4.0;
/// The menu lies to the left of this, in points. Tab may go back to it from any row.
const MENU_RIGHT_EDGE: f64 = 200.0;

#[derive(Debug)]
struct Control {
    id: u128,
    name: String,
    bounds: Rect,
}

impl Control {
    fn of(node: Node<'_>) -> Self {
        let node = node.accesskit_node();
        Self {
            id: node.id().into(),
            name: node.label().unwrap_or_default(),
            bounds: node.bounding_box().unwrap(),
        }
    }

    fn is_in_menu(&self) -> bool {
        self.bounds.x0 <= MENU_RIGHT_EDGE
    }

    fn is_earlier_in_row_than(&self, other: &Self) -> bool {
        let is_in_same_row = (self.bounds.y0 - other.bounds.y0).abs() < ROW_TOLERANCE;
        is_in_same_row && self.bounds.x0 < other.bounds.x0
    }
}

/// Calls `check` on each page, with the name of the button that led there.
fn for_each_page(check: impl Fn(&mut Window, &str)) {
    let scratch = Scratch::new();
    let field = "{ name = 'x', per = 'visit', kind = 'choice', choices = ['a'] }";
    let study = scratch.study(&format!("{PRE_POST};fields = [{field}]"));
    let participant = enrolment::enrol(&scratch.database(), Some(study.id), "P1", None).unwrap();
    let mut session = ScriptedSession::new("", &["A C"]);
    session.start().play("AC");
    session.store_for(&scratch.database(), &participant, "pre", 9);

    let mut window = Window::examiner(scratch);
    for (button, text_when_loaded) in PAGES {
        window
            .click(button)
            .until_shown(text_when_loaded)
            .wait(1000);
        check(&mut window, button);
    }
}

fn enabled_controls(window: &Window) -> Vec<Control> {
    let nodes = window
        .harness
        .query_all_by(|node| CONTROL_ROLES.contains(&node.role()) && !node.is_disabled());
    nodes.map(Control::of).collect()
}

/// Presses Tab until it has been right round the page, and returns the controls that it stopped at.
fn tab_stops<'a>(window: &mut Window, controls: &'a [Control]) -> Vec<&'a Control> {
    let mut stops = Vec::new();
    for _ in 0..controls.len() + SPARE_TAB_PRESSES {
        window.harness.key_press(Key::Tab);
        window.harness.step();
        let Some(focused) = window.harness.query_by(|node| node.is_focused()) else {
            continue;
        };
        let focused_id = u128::from(focused.accesskit_node().id());
        stops.extend(controls.iter().find(|control| control.id == focused_id));
    }
    stops
}

#[test]
fn every_control_has_a_name() {
    for_each_page(|window, page| {
        for control in enabled_controls(window) {
            assert!(!control.name.trim().is_empty(), "{page}: {control:?}");
        }
    });
}

#[test]
fn tab_reaches_every_control_in_reading_order() {
    for_each_page(|window, page| {
        let controls = enabled_controls(window);
        let stops = tab_stops(window, &controls);
        assert_all_are_reached(&controls, &stops, page);
        assert_rows_run_left_to_right(&stops, page);
    });
}

fn assert_all_are_reached(controls: &[Control], stops: &[&Control], page: &str) {
    for control in controls {
        let is_reached = stops.iter().any(|stop| stop.id == control.id);
        assert!(is_reached, "{page}: Tab never reaches {control:?}");
    }
}

fn assert_rows_run_left_to_right(stops: &[&Control], page: &str) {
    for [from, to] in stops.array_windows() {
        let is_backwards = to.is_earlier_in_row_than(from) && !to.is_in_menu();
        assert!(
            !is_backwards,
            "{page}: Tab goes from {from:?} back to {to:?}"
        );
    }
}
