//! The columns that say which session a row belongs to, and how it was given.

use std::borrow::Cow;

use chrono::SecondsFormat;
use hanoi_core::protocol::{Headline, LookVersion, Side};
use hanoi_core::scoring::{InputMethod, ScoredSession};
use hanoi_core::session::{Browser, Delivery, DeliveryRecord, DeviceKind, Status};

use super::gains::VisitGains;
use crate::formats::export::column::{Column, Kind};
use crate::research::study::{Hand, Inclusion, SessionInfo};

/// A session, with what only the rest of the database can tell.
#[derive(Clone)]
pub(crate) struct SessionRow {
    pub(crate) info: SessionInfo,
    /// Without its trials, so that memory holds those of one session at a time.
    pub(crate) scored: ScoredSession,
    pub(crate) hours_since_previous: Option<f64>,
    pub(crate) days_since_first: Option<f64>,
    pub(crate) gains: VisitGains,
    pub(crate) is_in_wide_table: bool,
    pub(crate) visit_number: Option<u64>,
    pub(crate) notes: String,
    pub(crate) place: SessionPlace,
}

/// Where a session stands among all of its participant's, whether they are exported or not.
#[derive(Clone, Copy)]
pub(crate) struct SessionPlace {
    /// From 1, in order of time.
    pub(crate) number: u64,
    /// The same, among the sessions of its visit.
    pub(crate) number_in_visit: u64,
    pub(crate) earlier_trial_count: u64,
}

type InfoColumn = Column<SessionInfo>;
type SessionColumn = Column<SessionRow>;

#[rustfmt::skip]
pub(in crate::formats::export) static SESSION_ID: &[InfoColumn] = &[
    InfoColumn::text("session_id", "Session", |info| info.uid.as_str().into())
        .means("A random identifier, unique across computers."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static VISIT: &[InfoColumn] = &[
    InfoColumn::text("visit", "Visit", |info| info.visit.as_str().into()),
];

#[rustfmt::skip]
pub(in crate::formats::export) static PROTOCOL: &[InfoColumn] = &[
    InfoColumn::text("protocol", "Protocol", |info| info.protocol.as_str().into())
        .means("The protocol's name. protocol_sha256 in the sessions table tells versions apart."),
    InfoColumn::choice("standing", "Standing of the session", Inclusion::NAMES, |info| Some(info.inclusion.name()))
        .means("Pilot and excluded sessions are exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static VISIT_NUMBER: &[SessionColumn] = &[
    SessionColumn::count("visit_number", "Visit, numbered", |row| row.visit_number).of_kind(Kind::VisitNumber)
        .means("The visit's place in the study's order, or else in the order of the visits' first dates."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static NOTES: &[SessionColumn] = &[
    SessionColumn::text("session_notes", "Notes on the session", |row| row.notes.as_str().into())
        .means("The examiner's notes and reasons, and the session's audit trail, a line each. Exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static CONDITIONS: &[SessionColumn] = &[
    SessionColumn::choice("status", "How the session ended", Status::NAMES, |row| Some(row.scored.status.name()))
        .means("discontinued: by the protocol's rule. aborted: by the examiner. interrupted: the program or the power stopped, or the examiner stopped it to finish later. running: it has not ended. unknown: imported from the moves of an export without its other tables."),
    SessionColumn::text("started_at", "Start of the session", started_at).identifying()
        .means("ISO 8601, with the local offset from UTC. Empty for a session imported without a date."),
    SessionColumn::number("hours_since_previous", "Time since the previous session", |row| row.hours_since_previous).unit("hours")
        .means("From the start of this participant's previous session, exported or not, to the start of this one."),
    SessionColumn::flag("in_wide_table", "Used in the wide table", |row| Some(row.is_in_wide_table))
        .means("Where a visit was given more than once: the examiner's choice, or else the earliest complete session, or else the earliest. Pilot and excluded ones come last."),
    SessionColumn::count("resumptions", "Times resumed", |row| Some(row.scored.resumed_at.len() as u64))
        .means("How often the session was taken up again after an interruption."),
    SessionColumn::count("age_years", "Age at the session", |row| row.info.age_years().map(u64::from)).unit("years").identifying()
        .means("Whole years, from the birth date or from an age and the day on which it was stated."),
    SessionColumn::text("examiner", "Examiner", |row| row.info.administration.examiner.as_str().into()),
    SessionColumn::text("site", "Site", |row| row.info.administration.site.as_str().into()),
    SessionColumn::choice("hand_used", "Hand used", Hand::NAMES, |row| row.info.administration.hand.map(Hand::name)),
    SessionColumn::choice("input_method", "Way of input", InputMethod::NAMES, |row| row.scored.input_method.map(InputMethod::name))
        .means("The device of at least nine in ten attempts outside practice, or else mixed. wooden: a physical tower."),
    SessionColumn::flag("examiner_timed", "Timed by the examiner", |row| Some(row.scored.is_examiner_timed))
        .means("The examiner keyed in moves from a wooden tower, in some trials or all, so there are drop times only, and they are approximate."),
    SessionColumn::flag("imported", "Recorded elsewhere", |row| Some(row.info.import.is_some()))
        .means("Brought in from a file of moves. Its planned problems are those that the file had, or that the tables of its export listed."),
    SessionColumn::text("imported_session_id", "Session's name in its file", imported_session_id).identifying(),
    SessionColumn::count("marker_failures", "Failures of a marker device", |row| Some(row.scored.marker_failures.len() as u64))
        .means("How many marker outputs failed during the session. From then on, their markers are missing."),
    SessionColumn::text("language", "Language", |row| row.info.language.as_str().into()),
    SessionColumn::text("translation", "Source of the participant's words", |row| row.scored.translation.as_str().into())
        .means("original (English), model-translated, or site file and the start of that file's SHA-256."),
    SessionColumn::count("recordings_missed", "Recordings that could not be played", |row| Some(row.scored.recordings_missed.into())),
    SessionColumn::count("tremor_filter_ms", "Tremor filter", |row| row.scored.accommodations.tremor_ms.map(u64::from)).unit("ms")
        .means("A press that repeated the last within this time was ignored. Empty if the filter was off."),
    SessionColumn::choice("narrow_board", "Place of the narrow board", Side::NAMES, |row| row.scored.accommodations.narrow_board.map(Side::name))
        .means("Empty for a board of the full width."),
    SessionColumn::flag("large_text", "Large text", |row| Some(row.scored.accommodations.large_text)),
    SessionColumn::flag("high_contrast", "High contrast", |row| Some(row.scored.accommodations.high_contrast)),
    SessionColumn::flag("numbered_disks", "Numbered pieces", |row| Some(row.scored.accommodations.numbered_disks)),
    SessionColumn::flag("reduced_motion", "Reduced motion", |row| Some(row.scored.accommodations.reduced_motion)),
    SessionColumn::text("app_version", "Version of Hanoi Lab", |row| row.info.app_version.as_str().into()),
    SessionColumn::text("system", "Operating system and processor", |row| row.info.system.as_str().into())
        .means("For a session in a browser, those of the server."),
    SessionColumn::count("window_width_px", "Window width", |row| Some(row.scored.display?.width_px.into())).unit("px")
        .means("When the first trial began."),
    SessionColumn::count("window_height_px", "Window height", |row| Some(row.scored.display?.height_px.into())).unit("px")
        .means("When the first trial began."),
    SessionColumn::number("window_scale", "Display scale", |row| Some(row.scored.display?.scale.into())).unit("ratio")
        .means("Pixels per layout point; 1.5 is a display set to 150%."),
    SessionColumn::count("seed", "Random seed", seed).identifying()
        .means("Sets a random order, unless the protocol has a seed of its own."),
    SessionColumn::text("protocol_sha256", "Hash of the protocol", |row| row.info.protocol_sha256.as_str().into())
        .means("SHA-256 of the protocol's text, which the database keeps."),
    SessionColumn::count("look_version", "Version of the look", look_version)
        .means("How the board was drawn. 1 is the first release's look. Empty on a wooden tower, and for an imported session."),
    SessionColumn::count("teaching_version", "Version of the teaching", |row| Some(if row.scored.screens?.has_teaching { 2 } else { 1 }))
        .means("1: one screen of instructions, as in the first release. 2: a screen for each rule, a guided move and coached practice. Empty on a wooden tower, and for an imported session."),
    SessionColumn::flag("rule_reminder", "Reminder of the rules on the screen", |row| Some(row.scored.screens?.has_rule_reminder)),
    SessionColumn::count("times_taught", "Times that the rules were taught", |row| Some(row.scored.screens?.teaching_counts.lessons.into()))
        .means("The first time included. Above 1, the examiner showed them again, or an interruption cut them short."),
    SessionColumn::count("practice_demonstrations", "Demonstrations after failed practice", |row| Some(row.scored.screens?.teaching_counts.demonstrations.into())),
    SessionColumn::count("idle_prompts", "Prompts in practice", |row| Some(row.scored.screens?.teaching_counts.idle_prompts.into()))
        .means("How often the participant did nothing for 15 s in practice, and was shown how to move."),
    SessionColumn::choice("headline", "Which score is the headline", Headline::NAMES, |row| Some(row.scored.scores.headline.name()))
        .means("The column that headline_score repeats, as the protocol names it."),
    SessionColumn::count("passes_per_level", "Passes that a level needs", |row| row.scored.passes_per_level.map(u64::from)).unit("problems")
        .means("Empty unless the protocol sets it. One is the default."),
    SessionColumn::number("days_since_first", "Days since the first visit", |row| row.days_since_first).unit("days")
        .means("By local dates, from the participant's first included session, exported or not."),
    SessionColumn::choice("delivery", "How the test was delivered", Delivery::NAMES, |row| Some(known_delivery(row)?.delivery().name()))
        .means("window: on the examiner's computer. across_table: in a browser, with an examiner. home: in a browser, with none. mixed: it was begun in one way and finished in another."),
    SessionColumn::choice("device_kind", "Kind of device", DeviceKind::NAMES, |row| Some(known_delivery(row)?.device().name()))
        .means("window: the program's own. In a browser: phone, a touch screen under 600 CSS pixels on its short side; tablet, a larger one; computer, any other. The viewport is in the window columns."),
    SessionColumn::choice("browser", "Kind of browser", Browser::NAMES, |row| Some(row.scored.delivery.page_loads.last()?.browser.name()))
        .means("The engine of the last browser that had the session. Every browser on an iPad or iPhone is safari."),
    SessionColumn::millis("clock_resolution_ms", "Resolution of the browser's clock", |row| row.scored.delivery.clock_resolution())
        .means("The smallest step that its clock was seen to take. No time of the session is finer than this."),
    SessionColumn::count("page_loads", "Times that the page was loaded", |row| Some(on_page(row)?.page_loads.len() as u64))
        .means("Above 1, the page was reloaded or opened again, perhaps on another device."),
    SessionColumn::count("presses_refused", "Presses that the server refused", |row| Some(on_page(row)?.presses_refused.into()))
        .means("They had impossible times, or came from a device after another had taken the session over. They are in no score."),
    SessionColumn::text("consent_sha256", "Hash of the information agreed to", consent_sha256)
        .means("SHA-256 of the study's information text, as the participant agreed to it on the page."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static SITE: &[InfoColumn] = &[
    InfoColumn::text("site", "Site", |info| info.administration.site.as_str().into()),
];

/// Moves that were recorded elsewhere may not say how they were delivered.
fn known_delivery(row: &SessionRow) -> Option<&DeliveryRecord> {
    let record = &row.scored.delivery;
    (row.info.import.is_none() || record.used.is_some()).then_some(record)
}

fn on_page(row: &SessionRow) -> Option<&DeliveryRecord> {
    Some(&row.scored.delivery).filter(|record| !record.page_loads.is_empty())
}

fn consent_sha256(row: &SessionRow) -> Cow<'_, str> {
    let last_load = row.scored.delivery.page_loads.last();
    let hash = last_load.and_then(|load| load.consent_sha256.as_deref());
    hash.unwrap_or_default().into()
}

fn look_version(row: &SessionRow) -> Option<u64> {
    Some(match row.scored.screens?.look_version {
        LookVersion::First => 1,
        LookVersion::Second => 2,
    })
}

fn started_at(row: &SessionRow) -> Cow<'_, str> {
    let Some(time) = row.info.given_at() else {
        return "".into();
    };
    let writes_utc_as_z = false;
    time.to_rfc3339_opts(SecondsFormat::Millis, writes_utc_as_z)
        .into()
}

fn imported_session_id(row: &SessionRow) -> Cow<'_, str> {
    match &row.info.import {
        Some(import) => import.session_id.as_str().into(),
        None => "".into(),
    }
}

/// Nothing was drawn for a session that was recorded elsewhere.
fn seed(row: &SessionRow) -> Option<u64> {
    match row.info.import {
        Some(_) => None,
        None => Some(row.info.seed.into()),
    }
}
