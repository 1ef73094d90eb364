use chrono::SecondsFormat;

use crate::formats::export::column::{Column, Kind};
use crate::research::study::{Hand, SessionInfo, Standing};
use hanoi_core::protocol::Side;
use hanoi_core::scoring::{InputMethod, ScoredSession, SessionScores};
use hanoi_core::session::Status;

/// A session, with what only its participant's other sessions can tell.
pub(in crate::formats::export) struct SessionRow {
    pub(in crate::formats::export) info: SessionInfo,
    /// Without its trials, which have been written.
    pub(in crate::formats::export) scored: ScoredSession,
    pub(in crate::formats::export) hours_since_previous: Option<f64>,
    pub(in crate::formats::export) in_wide_table: bool,
    pub(in crate::formats::export) visit_number: Option<u64>,
    pub(in crate::formats::export) remarks: String,
}

type Info = Column<SessionInfo>;
type Session = Column<SessionRow>;
type Score = Column<SessionScores>;

#[rustfmt::skip]
pub(in crate::formats::export) static SESSION_KEY: &[Info] = &[
    Info::text("session_id", "Session", |s| s.uid.as_str().into())
        .means("A random identifier, unique across computers."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static VISIT_NUMBER: &[Session] = &[
    Session::count("visit_number", "Visit, numbered", |s| s.visit_number).of_kind(Kind::VisitNumber)
        .means("The visit's place in the study's order, or else in the order of first use."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static REMARKS: &[Session] = &[
    Session::text("session_notes", "Notes on the session", |s| s.remarks.as_str().into())
        .means("The examiner's notes and reasons, and the session's audit trail, a line each. Exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static VISIT: &[Info] = &[
    Info::text("visit", "Visit", |s| s.visit.as_str().into()),
];

#[rustfmt::skip]
pub(in crate::formats::export) static PROTOCOL: &[Info] = &[
    Info::text("protocol", "Protocol", |s| s.protocol.as_str().into())
        .means("The protocol's name. protocol_sha256 in the sessions table tells versions apart."),
    Info::choice("standing", "Standing of the session", Standing::NAMES, |s| Some(s.standing.name()))
        .means("Pilot and excluded sessions are exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static CONDITIONS: &[Session] = &[
    Session::choice("status", "How the session ended", Status::NAMES, |s| Some(s.scored.status.name()))
        .means("discontinued: by the protocol's rule. aborted: by the examiner. interrupted: the program or the power stopped. running: it has not ended."),
    Session::text("started_at", "Start of the session", |s| s.info.given_at().map(|at| at.to_rfc3339_opts(SecondsFormat::Millis, false)).unwrap_or_default().into())
        .means("ISO 8601, with the local offset from UTC. Empty for a session imported without a date."),
    Session::number("hours_since_previous", "Time since the previous session", |s| s.hours_since_previous).unit("hours")
        .means("From the start of this participant's previous session, exported or not, to the start of this one."),
    Session::flag("in_wide_table", "Used in the wide table", |s| Some(s.in_wide_table))
        .means("Where a visit was given more than once: the examiner's choice, or else the earliest complete session, or else the earliest. Pilot and excluded ones come last."),
    Session::count("resumptions", "Times resumed", |s| Some(s.scored.resumed_at.len() as u64))
        .means("How often the session was taken up again after the program had stopped."),
    Session::count("age_years", "Age at the session", |s| s.info.age_years().map(u64::from)).unit("years")
        .means("Whole years, from the birth date or from an age and the day on which it was stated."),
    Session::text("examiner", "Examiner", |s| s.info.setting.examiner.as_str().into()),
    Session::text("site", "Site", |s| s.info.setting.site.as_str().into()),
    Session::choice("hand_used", "Hand used", Hand::NAMES, |s| s.info.setting.hand.map(Hand::name)),
    Session::choice("input_method", "Way of input", InputMethod::NAMES, |s| s.scored.input_method.map(InputMethod::name))
        .means("The device of at least nine in ten attempts outside practice, or else mixed. wooden: a physical tower."),
    Session::flag("examiner_timed", "Timed by the examiner", |s| Some(s.scored.is_examiner_timed))
        .means("The examiner keyed in moves from a wooden tower, in some trials or all, so there are drop times only, and they are approximate."),
    Session::flag("imported", "Recorded elsewhere", |s| Some(s.info.import.is_some()))
        .means("Brought in from a file of moves. Its planned problems are those that the file had."),
    Session::text("imported_session_id", "Session's name in its file", |s| s.info.import.as_ref().map_or("", |import| &import.session_id).into()),
    Session::count("marker_failures", "Failures of a marker device", |s| Some(s.scored.marker_failures.len() as u64))
        .means("How many marker outputs failed during the session. From then on, their markers are missing."),
    Session::text("language", "Language", |s| s.info.language.as_str().into()),
    Session::text("translation", "Source of the participant's words", |s| s.scored.translation.as_str().into())
        .means("original (English), model-translated, or site file and the start of that file's SHA-256."),
    Session::count("recordings_missed", "Recordings that could not be played", |s| Some(s.scored.recordings_missed.into())),
    Session::count("tremor_filter_ms", "Tremor filter", |s| s.scored.accommodations.tremor_ms.map(u64::from)).unit("ms")
        .means("A press that repeated the last within this time was ignored. Empty if the filter was off."),
    Session::choice("narrow_board", "Place of the narrow board", Side::NAMES, |s| s.scored.accommodations.narrow_board.map(Side::name))
        .means("Empty for a board of the full width."),
    Session::flag("large_text", "Large text", |s| Some(s.scored.accommodations.large_text)),
    Session::flag("high_contrast", "High contrast", |s| Some(s.scored.accommodations.high_contrast)),
    Session::flag("numbered_disks", "Numbered disks", |s| Some(s.scored.accommodations.numbered_disks)),
    Session::flag("reduced_motion", "Reduced motion", |s| Some(s.scored.accommodations.reduced_motion)),
    Session::text("app_version", "Version of Hanoi Lab", |s| s.info.app_version.as_str().into()),
    Session::text("system", "Operating system and processor", |s| s.info.system.as_str().into()),
    Session::count("window_width_px", "Window width", |s| s.scored.display.map(|d| d.width_px.into())).unit("px")
        .means("When the first trial began."),
    Session::count("window_height_px", "Window height", |s| s.scored.display.map(|d| d.height_px.into())).unit("px")
        .means("When the first trial began."),
    Session::number("window_scale", "Display scale", |s| s.scored.display.map(|d| d.scale.into())).unit("ratio")
        .means("Pixels per layout point; 1.5 is a display set to 150%."),
    Session::count("seed", "Random seed", |s| s.info.import.is_none().then_some(s.info.seed.into()))
        .means("Sets a random order, unless the protocol has a seed of its own."),
    Session::text("protocol_sha256", "Hash of the protocol", |s| s.info.protocol_sha256.as_str().into())
        .means("SHA-256 of the protocol's text, which the database keeps."),
];

#[rustfmt::skip]
pub(crate) static SESSION_SCORES: &[Score] = &[
    Score::count("problems_planned", "Problems planned", |s| Some(s.problems_planned)).unit("problems")
        .means("The protocol's problems, without practice."),
    Score::count("problems_given", "Problems given", |s| Some(s.problems_given)).unit("problems")
        .means("The planned problems that were presented."),
    Score::flag("complete", "Complete", |s| Some(s.complete))
        .means("Every planned problem was solved, failed or discontinued."),
    Score::count("problems_solved", "Problems solved", |s| Some(s.problems_solved)).unit("problems")
        .means("Solved at their first presentation. Practice does not count."),
    Score::count("problems_solved_optimally", "Solved optimally", |s| Some(s.problems_solved_optimally)).unit("problems")
        .means("Solved at their first presentation in the fewest moves, or at the least cost."),
    Score::number("efficiency_score", "Efficiency score", |s| s.efficiency_score).unit("0 to 100")
        .means("100 times the mean, over all planned problems, of the fewest possible moves divided by the moves made (or the same in cost). A failed or discontinued problem counts 0. Empty unless the session is complete."),
    Score::count("points", "Points", |s| s.points).unit("points")
        .means("Where the protocol awards points. Empty unless the session is complete."),
    Score::count("points_possible", "Points possible", |s| s.points_possible).unit("points")
        .means("Over all planned problems. Empty unless the session is complete."),
    Score::count("total_moves", "Total moves", |s| Some(s.total_moves)).unit("moves")
        .means("Summed over the counted trials, so it depends on how far the participant got."),
    Score::count("total_rule_violations", "Rule violations", |s| Some(s.total_rule_violations)).unit("attempts")
        .means("Attempts that broke a rule, summed over the counted trials, so it depends on how far the participant got."),
    Score::count("total_slips", "Slips", |s| Some(s.total_slips)).unit("attempts")
        .means("Summed over the counted trials, so it depends on how far the participant got."),
    Score::millis("total_time_ms", "Total time", |s| s.total_time)
        .means("Summed over the counted trials, so it depends on how far the participant got."),
    Score::number("violations_per_problem", "Rule violations per problem", |s| s.violations_per_problem).unit("attempts")
        .means("Over the problems given, so it depends on how far the participant got."),
    Score::number("excess_moves_solved_mean", "Mean excess moves when solved", |s| s.excess_moves_solved_mean).unit("moves")
        .means("Over solved problems only, so it depends on how far the participant got. Problems with costs are left out."),
    Score::millis("first_move_median_ms", "Median planning time", |s| s.first_move_median)
        .means("The median time to the end of the first move, over the counted trials that have one, so it depends on how far the participant got."),
    Score::flag("rules_understood", "Passed the check of the rules", |s| s.rules_understood)
        .means("Every check was solved, in one of its tries, without breaking a rule. Empty if there was none."),
    Score::millis("thinking_median_ms", "Median thinking time", |s| s.thinking_median)
        .means("The median of thinking_ms over the counted trials that have a motor baseline, so it depends on how far the participant got."),
    Score::count("reaction_signals", "Reaction signals", |s| Some(s.reactions?.stimuli))
        .means("Without practice. Empty if there was no reaction block."),
    Score::millis("reaction_median_ms", "Median reaction time", |s| s.reactions?.median)
        .means("Over every response but anticipations; slow ones count."),
    Score::count("reaction_anticipations", "Anticipations", |s| Some(s.reactions?.anticipations))
        .means("Presses before the signal, or within 100 ms of it."),
    Score::count("reaction_lapses", "Lapses", |s| Some(s.reactions?.lapses))
        .means("Responses slower than the protocol's lapse_s, and signals that got none."),
];
