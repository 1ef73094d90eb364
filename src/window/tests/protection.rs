//! Protecting a database, the lock, the examiners and the audit page.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers};

use super::care::tick;
use super::{STEP_MS, Window};
use crate::actions::examiners::{self, NewPassphrase};
use crate::actions::{Database, audit, database, pin, preferences, sessions, unlocking};
use crate::testing::{PASSPHRASE, Scratch, column, protect, read_rows, unlock};

const LOCKED: &str = "Hanoi Lab is locked";
const CODE_FIELD: &str = "Participant code";
const MINUTE_MS: i64 = 60_000;

impl Window {
    /// Opens as it does once `first` has unlocked it.
    fn protected() -> Self {
        let scratch = Scratch::new();
        let mut database = scratch.database();
        protect(&mut database);
        Self::examiner_of(scratch, database)
    }

    fn unlocked_database(&self) -> Database {
        database::open(&unlock(&self.scratch.path("hanoi.db"), PASSPHRASE).unwrap()).unwrap()
    }

    /// Adds to a hidden field, without pressing Enter.
    #[track_caller]
    fn type_secret(&mut self, label: &str, text: &str) -> &mut Self {
        self.until_shown(label).wait(STEP_MS);
        self.control(Role::PasswordInput, label).focus();
        self.wait(STEP_MS)
            .after(STEP_MS, [Event::Text(text.into())])
    }

    fn press_enter(&mut self) -> &mut Self {
        self.harness.key_press(Key::Enter);
        self.wait(STEP_MS)
    }

    fn press_with_command(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.wait(STEP_MS).wait(0)
    }

    fn start_session_of(&mut self, code: &str) -> &mut Self {
        self.control(Role::TextInput, CODE_FIELD).focus();
        self.wait(STEP_MS)
            .after(STEP_MS, [Event::Text(code.into())]);
        self.click("Start session").until_shown("goal picture")
    }

    fn end_session(&mut self) -> &mut Self {
        self.call_examiner().click("Tired");
        self.click("End the session").click("Yes, end the session")
    }
}

#[test]
fn protection_is_offered_after_the_first_session_only() {
    let mut window = Window::examiner(Scratch::new());
    assert!(!window.shows("Protect this database"));
    window.start_session_of("P1").end_session();
    window.click("No, thanks").click("New session");
    window
        .start_session_of("P2")
        .end_session()
        .until_shown("P2");
    assert!(!window.shows("Protect this database"));

    window.wait(600 * MINUTE_MS).press_with_command(Key::L);
    assert!(!window.shows(LOCKED) && !window.shows("Lock the window"));
}

#[test]
fn the_offer_leads_through_a_passphrase_and_a_saved_key_to_an_encrypted_database() {
    let mut window = Window::examiner(Scratch::new());
    window.start_session_of("P1").end_session();
    window.click("Protect this database…").until_shown("step 1");
    window
        .wait(STEP_MS)
        .after(STEP_MS, [Event::Text("first".into())]);
    for (typed_again, answer) in [("four words", "differ"), (PASSPHRASE, "step 2")] {
        window
            .type_secret("New passphrase", PASSPHRASE)
            .press_enter();
        window.after(STEP_MS, [Event::Text(typed_again.into())]);
        window.press_enter().until_shown(answer);
    }
    let key_file = window.path_text("key.txt");
    window.wait(STEP_MS).fill("File for the key", &key_file);
    window.click("Save the key").click("Encrypt now");
    assert!(!unlocking::is_protected(&window.scratch.path("hanoi.db")));

    tick(
        &mut window,
        "The key is in a safe place, away from this computer",
    );
    window.click("Encrypt now");
    window.until_shown("1 earlier backup was encrypted");
    let recovery_key = unlocking::read_passphrase_file(key_file.as_ref()).unwrap();
    let access = unlock(&window.scratch.path("hanoi.db"), &recovery_key).unwrap();
    assert_eq!(sessions::count(&database::open(&access).unwrap()), Ok(1));
    window.click("Participants").until_shown("Open P1");
}

#[test]
fn an_idle_window_locks_and_keeps_what_was_typed_for_the_next_examiner() {
    let mut window = Window::protected();
    let database = window.unlocked_database();
    examiners::add(
        &database,
        "second",
        &NewPassphrase::from_file("other words"),
    )
    .unwrap();
    window.control(Role::TextInput, CODE_FIELD).focus();
    window.wait(9 * MINUTE_MS);
    window.after(STEP_MS, [Event::Text("HALF-TYPED".into())]);
    assert!(!window.wait(9 * MINUTE_MS).shows(LOCKED));
    assert!(window.wait(MINUTE_MS).shows(LOCKED));
    assert!(!window.shows(CODE_FIELD) && !window.shows("Participants"));

    window.choose("Examiner", "second");
    window.type_secret("Passphrase", PASSPHRASE).click("Unlock");
    window.until_shown("Wrong passphrase");
    window
        .type_secret("Passphrase", "other words")
        .click("Unlock");
    let code = window.control(Role::TextInput, CODE_FIELD).value();
    assert_eq!(code.as_deref(), Some("HALF-TYPED"));
    let unlocking = audit::trail(&database).unwrap().pop().unwrap();
    assert_eq!(unlocking.stamp.examiner, "second");
}

#[test]
fn undo_does_not_bring_back_the_passphrase_that_last_unlocked_it() {
    let mut window = Window::protected();
    window.click("Lock the window");
    window.type_secret("Passphrase", PASSPHRASE).wait(5000);
    window.click("Unlock").press_with_command(Key::L);
    window
        .type_secret("Passphrase", "")
        .press_with_command(Key::Z);
    window.click("Unlock");
    assert!(window.shows(LOCKED));
}

#[test]
fn a_session_is_never_locked_but_the_window_is_when_it_comes_back() {
    let mut window = Window::protected();
    preferences::set_idle_minutes(&window.unlocked_database(), 1).unwrap();
    window.start_session_of("P1").press_keys("_____");
    window.wait(2 * MINUTE_MS).press_with_command(Key::L);
    assert!(!window.shows(LOCKED));

    window.end_session().until_shown(LOCKED);
    assert!(!window.shows("P1"));
    window.type_secret("Passphrase", PASSPHRASE).click("Unlock");
    window.until_shown("P1");
}

#[test]
fn adding_an_examiner_takes_the_passphrase_of_whoever_is_signed_in() {
    let mut window = Window::protected();
    window.click("Settings").click("Add an examiner…");
    window.type_secret("New passphrase", "other words");
    window.type_secret("The same again", "other words");
    window.fill("New examiner's name", "second").click("Add");
    window.until_shown("Wrong passphrase");
    window.type_secret("Present passphrase of first", PASSPHRASE);
    window.click("Add").until_shown("Remove second");
    assert!(unlock(&window.scratch.path("hanoi.db"), "other words").is_ok());
}

#[test]
fn a_pin_is_asked_for_at_the_start_and_before_it_is_removed() {
    let scratch = Scratch::new();
    pin::set(&scratch.database(), "", "1234", "1234").unwrap();
    let mut window = Window::examiner(scratch);
    assert!(!window.shows("Participants"));
    window.type_secret("Examiner's PIN", "1235").click("Unlock");
    window.until_shown("not the PIN");
    window.type_secret("Examiner's PIN", "1234").click("Unlock");

    window.click("Settings").click("Remove the PIN");
    window.until_shown("not the PIN");
    window.type_secret("Present PIN", "1234");
    window.click("Remove the PIN").until_shown("is removed");
    assert!(!pin::is_set(&window.scratch.database()));
}

#[test]
fn the_audit_page_filters_the_trail_and_saves_what_it_shows() {
    let scratch = Scratch::new();
    for minutes in [15, 30] {
        preferences::set_idle_minutes(&scratch.database(), minutes).unwrap();
    }
    let mut window = Window::examiner(scratch);
    window.click("Audit trail").until_shown("Entries: 2 of 2");
    window
        .fill("From", "2020-01-01")
        .choose("Kind", "Data out")
        .until_shown("Entries: 0 of 2");
    window.choose("Kind", "Everything");
    window
        .fill("Search", "locks 15")
        .until_shown("Entries: 1 of 2");

    let file = window.path_text("trail.csv");
    window.click("Save these entries…");
    window.fill("Save the entries as", &file).click("Save");
    window.until_shown("Saved ").click("Close");
    assert_eq!(column(&read_rows(file.as_ref()), "before"), ["15"]);
    window.until_shown("Entries: 1 of 3");
}

#[test]
fn a_mistyped_recovery_key_stays_to_be_put_right() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    let key = protect(&mut database);
    let (start, last_digit) = key.split_at(key.len() - 1);
    let mut window = Window::examiner_of(scratch, database);
    window
        .click("Lock the window")
        .click("Use the recovery key");
    window
        .fill("Recovery key", start)
        .until_shown("16 groups of 4");
    window.after(STEP_MS, [Event::Text(last_digit.into())]);
    window.press_enter().until_shown(CODE_FIELD);
}
