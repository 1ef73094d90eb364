//! Languages, looks, accommodations, and the examiner's pages without a mouse.

use eframe::egui::Shape;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::formats::export::Selection;
use crate::formats::locale::Texts;
use crate::research::study::Details;
use crate::testing::StoredGame;
use crate::testing::{PRE_POST, ScriptedSession, column};
use hanoi_core::protocol::built_in;

impl Window {
    /// Each row of the text that holds `part`, as its letters lie on the screen from left to right.
    fn seen(&self, part: &str) -> Vec<String> {
        let texts = self.harness.output().shapes.iter().filter_map(|clipped| {
            if let Shape::Text(text) = &clipped.shape {
                Some(text)
            } else {
                None
            }
        });
        let rows = texts
            .filter(|text| text.galley.text().contains(part))
            .flat_map(|text| text.galley.rows.clone());
        rows.map(|row| {
            row.glyphs
                .iter()
                .filter(|glyph| glyph.advance_width > 0.0)
                .map(|glyph| glyph.chr)
                .collect()
        })
        .collect()
    }
}

#[test]
fn a_line_of_hebrew_and_digits_is_drawn_in_the_right_order_and_wraps_from_its_start() {
    let long = ["ראשונה", &"מילה ".repeat(12), "אחרונה"].join(" ");
    let window = Window::session(
        &format!("instructions = \"יש 12 חידות ב־Hanoi היום.\\n{long}\""),
        &["A C"],
    );
    let rows = window.seen("12");
    assert_eq!(rows[0], ".םויה Hanoi־ב תודיח 12 שי");
    assert!(
        rows.len() > 2 && rows[1].ends_with("הנושאר") && rows[rows.len() - 1].starts_with("הנורחא"),
        "{rows:?}"
    );
}

#[test]
fn a_hebrew_code_is_drawn_in_order_in_the_examiners_lists_and_fields() {
    let scratch = Scratch::new();
    scratch.database().enrol(None, "שרה כהן 12", None).unwrap();
    let mut window = Window::examiner(scratch);
    assert_eq!(
        window
            .click("Participants")
            .until_shown("שרה כהן 12")
            .seen("כהן"),
        ["12 ןהכ הרש"]
    );
    window
        .harness
        .get_by_role_and_label(Role::TextInput, "Find")
        .focus();
    for letter in "דן לויי".chars() {
        window.after(10, [Event::Text(letter.into())]);
    }
    window.harness.key_press(Key::End);
    window.wait(10).press_keys("<");
    assert_eq!(window.seen("לוי"), ["יול ןד"]);
}

#[test]
fn every_language_gives_a_session_in_both_looks_and_is_recorded() {
    for language in crate::actions::languages::list(&Scratch::new().database()) {
        let texts = Texts::load(&language).unwrap();
        let trials = [
            "AA CC practice = true;show_clock = true;show_solution = true",
            "A C look = 'animals';result_feedback = true",
            "A C kind = 'baseline'",
        ];
        let mut window = Window::for_appointment(Appointment {
            language: Some(language.code.clone()),
            ..Appointment::new("P1", Some(protocol("", &trials)))
        });
        for (keys, id) in [
            ("", "instructions-title"),
            ("_", "demonstration-title"),
            ("_1212", "refused-size"),
            ("!", "paused-saved"),
            ("_1323", "aim-picture-animals"),
            ("_", "goal-animals"),
            ("13", "baseline-instructions"),
            ("_13", "closing"),
        ] {
            assert!(
                window.press_keys(keys).wait(1500).shows(&texts.get(id)),
                "{} {id}",
                language.code
            );
        }
        let session = &window.scratch.exported("sessions", &Selection::default())[0];
        assert_eq!(
            [&session["language"], &session["translation"]],
            [
                language.code.as_str(),
                if language.code == "en" {
                    "original"
                } else {
                    "model-translated"
                }
            ]
        );
    }
}

#[test]
fn the_examiner_comes_before_the_protocol_and_that_before_the_record() {
    let scratch = Scratch::new();
    let store = scratch.database();
    store
        .update_participant(
            &store.enrol(None, "P1", None).unwrap(),
            "P1",
            &Details {
                language: "Hebrew".into(),
                ..Details::default()
            },
        )
        .unwrap();
    let language = |picked: Option<&str>, top| {
        let appointment = Appointment {
            language: picked.map(String::from),
            ..Appointment::new("P1", Some(protocol(top, &["A C"])))
        };
        appointment
            .begin(&store, &store)
            .unwrap()
            .0
            .info()
            .language
            .clone()
    };
    assert_eq!(
        [
            language(None, ""),
            language(None, "language = 'de'"),
            language(Some("ar"), "language = 'de'")
        ],
        ["he", "de", "ar"]
    );
}

#[test]
fn accommodations_are_stored_exported_reported_and_kept_for_the_next_session() {
    let mut window = Window::examiner(Scratch::new());
    window
        .fill("Participant code", "P1")
        .choose("Language", "German (model-translated)")
        .until_shown("Have a native speaker check them")
        .click("Accommodations…");
    for name in [
        "Tremor",
        "Large text",
        "High contrast",
        "Numbered disks",
        "Reduced motion",
    ] {
        window
            .harness
            .get_all_by_label_contains(name)
            .next()
            .unwrap()
            .click();
        window.wait(10);
    }
    window
        .choose("Board", "narrow, at the right")
        .click("Done")
        .click("Start session")
        .until_shown("So geht es");
    // The left half is no longer the board, and the right half has all three pegs.
    window
        .press_keys("_")
        .after(1000, mouse_click(over_peg('A')))
        .after(1000, mouse_click(pos2(600.0, 450.0)))
        .after(1000, mouse_click(pos2(770.0, 450.0)));
    assert_eq!(window.stored_attempts(), ["AB legal mouse"]);
    let all = "tremor filter of 400 ms, narrow board at the right, large text, high contrast, numbered disks, reduced motion";
    window
        .call_examiner()
        .click("Tired")
        .click("End the session")
        .click("Yes, end the session")
        .until_shown(&format!("Accommodations: {all}."));
    window
        .click("New session")
        .fill("Participant code", "P1")
        .until_shown(&format!("As in their last session: {all}."));
    let session = &window.scratch.exported("sessions", &Selection::default())[0];
    let names = [
        "tremor_filter_ms",
        "narrow_board",
        "large_text",
        "high_contrast",
        "numbered_disks",
        "reduced_motion",
    ];
    assert_eq!(
        names.map(|name| &session[name]),
        ["400", "right", "1", "1", "1", "1"]
    );
}

#[test]
fn children_get_another_try_at_the_rule_check_and_see_progress_but_no_score() {
    let mut window =
        Window::for_appointment(Appointment::new("P1", built_in("children").unwrap().ok()));
    assert!(
        window
            .press_keys("_1223")
            .wait(1500)
            .shows("The animals are happy!")
            && window.shows("1/10")
            && !window.shows("moves")
    );
    assert!(
        window.press_keys("_13").shows("Too heavy!")
            && window.wait(1500).shows("too heavy to sit on a smaller one")
    );
    assert_eq!(window.stored_session().scores.rules_understood, Some(false));
    assert_eq!(
        window
            .press_keys("_321323")
            .stored_session()
            .scores
            .rules_understood,
        Some(true)
    );
}

#[test]
fn a_protocol_changes_look_and_input_between_blocks_and_each_trial_says_which() {
    let mut window = Window::session(
        "",
        &[
            "A C input = 'keyboard'",
            "A C input = 'mouse';look = 'animals';delay_s = 20",
            "A C input = 'wooden'",
        ],
    );
    assert!(window.press_keys("_").shows("use the number keys"));
    window
        .press_keys("_")
        .after(500, mouse_click(over_peg('A')))
        .press_keys("13")
        .wait(1500)
        .press_keys("_");
    assert!(
        window.shows("It goes on by itself in 0:20")
            && window.press_keys("_").wait(19_800).shows("Please wait")
    );
    window
        .wait(200)
        .press_keys("13")
        .after(100, mouse_click(over_peg('A')))
        .after(100, mouse_click(over_peg('C')))
        .wait(1500);
    assert!(window.shows("Set up trial 3") && window.press_keys("_13_").shows("Thank you"));
    let trials = window.scratch.exported("trials", &Selection::default());
    assert_eq!(
        [
            "look",
            "input_method",
            "ignored_presses",
            "delay_ms",
            "moves"
        ]
        .map(|name| column(&trials, name).join(" ")),
        [
            "disks animals ",
            "keyboard mouse wooden",
            "1 2 0",
            " 20000.000 ",
            "1 1 1"
        ]
    );
}

#[test]
fn a_recording_that_cannot_be_played_is_warned_of_and_logged_and_stops_nothing() {
    let appointment = Appointment::new(
        "P1",
        Some(protocol("recording = 'rules-{language}.wav'", &["A C"])),
    );
    crate::testing::assert_says(
        &appointment
            .check(&Scratch::new().database())
            .unwrap()
            .concat(),
        "The recording \"rules-en.wav\" is missing",
    );
    let mut window = Window::for_appointment(appointment);
    // Each pause commits what has been noted so far.
    while window.stored_session().recordings_missed == 0 {
        assert!(window.until_shown("Listen again").now_us.load(Relaxed) < 1_000_000_000);
        window.wait(10).press_keys("!!");
    }
    assert!(window.press_keys("_13").wait(1500).shows("Thank you"));
}

#[test]
fn every_control_on_the_examiners_pages_has_a_name_and_is_reached_by_tab_in_reading_order() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!(
        "{PRE_POST};fields = [{{ name = 'x', per = 'visit', kind = 'choice', choices = ['a'] }}]"
    ));
    ScriptedSession::new("", &["A C"])
        .start()
        .play("AC")
        .store_for(
            &scratch.database(),
            &scratch
                .database()
                .enrol(Some(study.id), "P1", None)
                .unwrap(),
            "pre",
            9,
        );
    let mut window = Window::examiner(scratch);
    let pages = [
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
    for (page, sign_of_arrival) in pages {
        window.click(page).until_shown(sign_of_arrival).wait(1000);
        let is_control = |role| {
            [
                Role::Button,
                Role::TextInput,
                Role::MultilineTextInput,
                Role::PasswordInput,
                Role::ComboBox,
                Role::CheckBox,
                Role::RadioButton,
                Role::SpinButton,
            ]
            .contains(&role)
        };
        let controls: Vec<_> = window
            .harness
            .query_all_by(move |node| is_control(node.role()) && !node.is_disabled())
            .map(|node| node.accesskit_node())
            .map(|node| (node.id(), node.label(), node.bounding_box().unwrap()))
            .collect();
        assert_eq!(
            controls
                .iter()
                .find(|(_, name, _)| name.as_ref().is_none_or(|name| name.trim().is_empty())),
            None,
            "{page}"
        );
        let mut reached = Vec::new();
        for _ in 0..controls.len() + 12 {
            window.harness.key_press(Key::Tab);
            window.harness.step();
            let focused = window
                .harness
                .query_by(|node| node.is_focused())
                .map(|node| node.accesskit_node().id());
            reached.extend(controls.iter().find(|(id, ..)| Some(*id) == focused));
        }
        assert_eq!(
            controls.iter().find(|control| !reached.contains(control)),
            None,
            "{page}"
        );
        let goes_back_along_a_row = |pair: &&[&(_, _, egui::accesskit::Rect)]| {
            (pair[1].2.y0 - pair[0].2.y0).abs() < 4.0
                && pair[1].2.x0 < pair[0].2.x0
                && pair[1].2.x0 > 200.0
        };
        assert_eq!(
            reached.windows(2).find(goes_back_along_a_row),
            None,
            "{page}"
        );
    }
}
