//! The examiner's menu, and a picture of every page that it leads to.

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::{LARGE_SCREEN, SMALL_SCREEN, Window};
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame};
use crate::window::theme;

/// Each entry, from the top down, with a text that appears once its page has loaded.
const PAGES: [(&str, &str); 13] = [
    ("New session", "Start session"),
    ("Participants", "Open P1"),
    ("Sessions", "Open P1, pre"),
    ("Tablets", "Start listening"),
    ("Studies", "Open trial"),
    ("Import", "Roster"),
    ("Export", "Folder"),
    ("Tools", "Simulate"),
    ("Audit trail", "Entries: "),
    ("Protocols", "Edit a copy…"),
    ("Puzzles", "Diameter"),
    ("Settings", "New PIN"),
    ("Check this computer", "Check this computer"),
];

fn window_with_one_session() -> Window {
    let scratch = Scratch::new();
    scratch.study(PRE_POST);
    let mut game = ScriptedSession::new("", &["AA CC"]);
    game.start().play("AB AC BC");
    game.store(&scratch.database(), "P1", "pre", 9);
    Window::examiner(scratch)
}

#[test]
fn the_menu_fits_a_small_screen_with_room_for_the_lock() {
    let window = Window::examiner(Scratch::new());
    let mut bottom = 0.0;
    for (name, _) in PAGES {
        let entry = window.control(Role::Button, name).rect();
        assert!(entry.top() >= bottom, "{name}");
        bottom = entry.bottom();
    }
    let version = window.harness.get_by_label_contains("Version ").rect();
    assert!(version.bottom() <= SMALL_SCREEN.y);
    let room = version.top() - bottom;
    assert!(room >= theme::LIST_ITEM_HEIGHT, "{room}");
}

#[test]
fn a_large_window_is_zoomed_and_its_screenshot_has_the_size_that_was_chosen() {
    let mut window = window_with_one_session();
    let file = window.scratch.path("pictures/sessions.png");
    window.resize(LARGE_SCREEN).click("Sessions");
    window.until_shown("Open P1, pre").screenshot(&file);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.375);
    assert_eq!(image::image_dimensions(&file).unwrap(), (1920, 1080));
}

#[test]
#[ignore = "writes pictures for a person to look at"]
fn every_page_is_pictured_in_target_screenshots() {
    let mut window = window_with_one_session();
    for size in [SMALL_SCREEN, LARGE_SCREEN] {
        window.resize(size);
        for (name, text_when_loaded) in PAGES {
            let file_name = name.to_lowercase().replace(' ', "_");
            window.click(name).until_shown(text_when_loaded);
            window.screenshot(format!("target/screenshots/{}/{file_name}.png", size.x));
        }
    }
}
