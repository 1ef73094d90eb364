//! What should make a reader trust a session less.

use chrono::DateTime;

use super::Case;
use crate::formats::locale::MODEL_TRANSLATED;
use crate::research::study::Standing;
use hanoi_core::micros::Micros;
use hanoi_core::scoring::{InputMethod, ScoredTrial};
use hanoi_core::session::{Action, EndReason, Remark, Status};
use hanoi_core::text::counted;

/// A freeze that a participant would notice.
const FREEZE: Micros = Micros::from_ms(500);

pub(crate) fn limits_on_validity(case: &Case) -> Vec<String> {
    let scored = &case.scored;
    let trials = |what: &str, applies: &dyn Fn(&ScoredTrial) -> bool| {
        let numbers: Vec<String> = scored
            .trials
            .iter()
            .filter(|trial| applies(trial))
            .map(|trial| trial.number.to_string())
            .collect();
        (!numbers.is_empty()).then(|| {
            format!(
                "{what}: {} {}.",
                if numbers.len() == 1 {
                    "trial"
                } else {
                    "trials"
                },
                numbers.join(", ")
            )
        })
    };
    let ended = |what, reason| trials(what, &|trial| trial.end_reason == Some(reason));
    let ending = match scored.status {
        Status::Completed => None,
        Status::Discontinued => Some(
            "The discontinue rule ended the session. The problems not given count as failed; violations and planning time cover only those given.",
        ),
        Status::Aborted => Some("The examiner ended the session early."),
        Status::Interrupted => Some(
            "The program or the computer stopped during the session. Every move before that is here.",
        ),
        Status::Running => Some("The session is still being given."),
    };
    let limits = [
        case.info.participant.simulated.then(|| "SIMULATED DATA: no person took this test.".into()),
        (case.info.standing != Standing::Included).then(|| format!("This session is marked {}, and is left out of exports and comparisons.", case.info.standing.name())),
        case.info.import.as_ref().map(|_| "Recorded elsewhere, and imported from a file. Its planned problems are those that the file had.".into()),
ending.map(String::from),
        (!scored.scores.complete).then(|| "Not every problem was solved or failed at its first presentation, so the session is incomplete and has no efficiency score.".into()),
        scored.resumed_at.last().map(|when| {
            let when = DateTime::parse_from_rfc3339(when).map_or(when.clone(), |when| when.format("%-d %b %Y, %H:%M").to_string());
            format!("It was resumed {} after the program had stopped, last on {when}.", counted(scored.resumed_at.len(), "time"))
        }),
        (scored.skipped_unseen > 0).then(|| format!("Skipped without being shown: {}.", counted(scored.skipped_unseen, "problem"))),
        (scored.scores.rules_understood == Some(false)).then(|| "The check that the rules were understood was not passed, so the scores may not reflect planning.".into()),
        (scored.translation == MODEL_TRANSLATED).then(|| "The instructions were model-translated, and not checked by a native speaker.".into()),
        (scored.recordings_missed > 0).then(|| format!("{} could not be played.", counted(scored.recordings_missed, "recorded instruction"))),
        scored.scores.reactions.filter(|reactions| 2 * reactions.anticipations >= reactions.stimuli)
            .map(|_| "Half or more of the reaction block's presses came too soon, so its median says little.".into()),
        ended("Interrupted", EndReason::Interrupted),
        ended("Skipped", EndReason::Skipped),
        ended("Broken off by the examiner", EndReason::Aborted),
        trials("Paused", &|trial| trial.counts_in_score && trial.paused > Some(Micros::ZERO)),
        trials("The solution was shown first", &|trial| trial.counts_in_score && trial.entry.shown.solution),
        trials("The computer slept", &|trial| trial.counts_in_score && trial.slept > Some(Micros::ZERO)),
        trials("The screen froze", &|trial| trial.counts_in_score && trial.longest_frame > Some(FREEZE)),
        trials("The window lost the keyboard", &|trial| trial.counts_in_score && trial.focus_losses > Some(0)),
        scored.is_examiner_timed.then(|| "Given on a wooden tower and timed by the examiner's keys, so times are approximate.".into()),
        (scored.input_method == Some(InputMethod::Mixed)).then(|| "More than one way of input was used.".into()),
    ];
    limits
        .into_iter()
        .flatten()
        .chain(
            scored
                .marker_failures
                .iter()
                .map(|cause| format!("Markers stopped: {cause}.")),
        )
        .collect()
}

/// `2:05, trial 3, skipped: could not see the disks`.
pub(crate) fn remark_line(remark: &Remark) -> String {
    let seconds = remark.at.0 / 1_000_000;
    let when = match remark.trial {
        _ if remark.is_afterwards => "Afterwards".into(),
        Some(number) => format!("{}:{:02}, trial {number}", seconds / 60, seconds % 60),
        None => format!("{}:{:02}, between trials", seconds / 60, seconds % 60),
    };
    let action = match remark.action {
        Action::Note => "",
        Action::Pause => ", paused",
        Action::GaveUp => ", gave up",
        Action::Skip => ", skipped",
        Action::Repeat => ", repeated",
        Action::Abort => ", ended",
    };
    format!("{when}{action}: {}", remark.text)
}
