//! A file of moves recorded elsewhere: one row per attempt.

use std::collections::HashMap;
use std::path::Path;

use super::numbers::{self, Evidence};
use super::source::Source;
use super::table::Row;
use crate::error::{Error, Result};
use crate::research::study::{LONGEST_LABEL_CHARS, composed};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Field, Outcome, Peg, Problem, ProblemText, Searches, Solvers};
use hanoi_core::scoring::{TrialScores, last_drop, score_attempts};
use hanoi_core::session::Attempt;
use hanoi_core::text::{closest, counted, quoted};

/// Rows that agree in these are one trial.
pub(crate) const KEY_COLUMNS: [&str; 4] = ["session_id", "participant", "visit", "trial"];
const REQUIRED: &[&str] = &["participant", "trial", "start", "goal", "from", "to"];
const OPTIONAL: &[&str] = &[
    "session_id",
    "visit",
    "pegs",
    "routes",
    "costs",
    "rules",
    "void",
    "pickup_ms",
    "drop_ms",
    "outcome",
];
pub(super) const LARGEST_FILE_MB: u64 = 300;
/// About 300 years, which microseconds still hold exactly.
const LATEST_MS: f64 = 9e12;
const MOST_FAULTS: usize = 100_000;
const MOST_ROW_WARNINGS: usize = 5000;

/// Together they keep the reading of any file within a gigabyte of memory.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) rows: usize,
    pub(super) trials: usize,
    pub(super) rows_per_trial: usize,
    /// Of the cells that are kept once for each trial.
    pub(super) trial_text_bytes: usize,
    pub(super) searched_states: usize,
    /// Only an import makes sessions.
    pub(super) sessions: usize,
}

pub(super) const LIMITS: Limits = Limits {
    rows: 2_000_000,
    trials: 200_000,
    rows_per_trial: 100_000,
    trial_text_bytes: 40_000_000,
    searched_states: 100_000_000,
    sessions: 50_000,
};

pub(crate) struct RecordedTrial {
    pub(crate) key: [String; 4],
    pub(super) problem: Problem,
    /// Once scored, without those that came after the goal.
    pub(super) attempts: Vec<Attempt>,
    /// Each attempt's line in the file.
    pub(super) lines: Vec<u64>,
    /// Its cell in each of the further columns that were asked for.
    pub(super) extras: Vec<String>,
    latest: Micros,
}

pub(crate) struct ScoredFile {
    /// In the order of their first rows.
    pub(crate) trials: Vec<(RecordedTrial, TrialScores)>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn score_file(path: &Path) -> Result<ScoredFile> {
    score_source(Source::read(path, LARGEST_FILE_MB)?, &[], LIMITS)
}

/// `extras` are further columns that hold one value for each trial.
pub(super) fn score_source(source: Source, extras: &[&str], limits: Limits) -> Result<ScoredFile> {
    let (origin, table) = (
        &source.origin.clone(),
        source.table(REQUIRED, &[OPTIONAL, extras].concat())?,
    );
    let extras = extras
        .iter()
        .filter_map(|names| names.split('|').next())
        .collect();
    let mut reader = Reader {
        separator: table.separator,
        extras,
        ..Reader::default()
    };
    let mut row_count = 0;
    table.try_for_each_row(|row| {
        ["pickup_ms", "drop_ms"]
            .iter()
            .for_each(|column| reader.decimals.note(row.value(column)));
        row_count += 1;
        row.check_limit(row_count, limits.rows, "rows")
    })?;
    let mut faults = Vec::new();
    table.try_for_each_row(|row| {
        if faults.len() < MOST_FAULTS {
            faults.extend(reader.add(row).err());
        }
        reader.check_limits(row, limits)
    })?;
    if !faults.is_empty() {
        return Err(Error::list(faults.into_iter()));
    }
    let Reader {
        trials,
        places,
        mut warnings,
        warning_count,
        ..
    } = reader;
    // Scoring needs their room.
    drop((places, table));
    drop(source);
    if warning_count > MOST_ROW_WARNINGS {
        warnings.push(format!(
            "{origin}: and {}.",
            counted(warning_count - MOST_ROW_WARNINGS, "more such warning")
        ));
    }
    if trials.is_empty() {
        warnings.push(format!(
            "{origin}: warning: there are no moves under the header."
        ));
    }
    Ok(ScoredFile {
        trials: score_all(origin, trials, limits, &mut warnings)?,
        warnings,
    })
}

/// Trials that share a search are scored together, so that none is made twice however the rows are ordered.
fn score_all(
    origin: &str,
    mut trials: Vec<RecordedTrial>,
    limits: Limits,
    warnings: &mut Vec<String>,
) -> Result<Vec<(RecordedTrial, TrialScores)>> {
    let (mut searches, mut order) = (Searches::at_most(limits.searched_states), Vec::new());
    for (place, trial) in trials.iter().enumerate() {
        order.push((
            searches
                .add(&trial.problem)
                .map_err(|why| start_fault(origin, trial, &why))?,
            place,
        ));
    }
    drop(searches);
    order.sort_unstable();
    let (mut solvers, mut scored) = (Solvers::default(), Vec::with_capacity(trials.len()));
    for (_, place) in order {
        let mut own_warnings = Vec::new();
        scored.push((
            place,
            score(origin, &mut trials[place], &mut solvers, &mut own_warnings)?,
            own_warnings,
        ));
    }
    scored.sort_unstable_by_key(|&(place, ..)| place);
    warnings.extend(
        scored
            .iter_mut()
            .flat_map(|(.., own_warnings)| own_warnings.drain(..)),
    );
    Ok(trials
        .into_iter()
        .zip(scored)
        .map(|(trial, (_, scores, _))| (trial, scores))
        .collect())
}

fn start_fault(origin: &str, trial: &RecordedTrial, why: &str) -> String {
    format!(
        "{origin}:{0}: line {0}, column start: {why}",
        trial.lines[0]
    )
}

fn score(
    origin: &str,
    trial: &mut RecordedTrial,
    solvers: &mut Solvers,
    warnings: &mut Vec<String>,
) -> Result<TrialScores> {
    let (first_line, [_, participant, _, number]) = (trial.lines[0], &trial.key);
    let solver = solvers
        .get(&trial.problem)
        .map_err(|why| start_fault(origin, trial, &why))?;
    let attempts = score_attempts(&trial.problem, &solver, &trial.attempts);
    let name = || format!("trial {} of {}", quoted(number), quoted(participant));
    if let Some(line) = trial.lines.get(attempts.len()) {
        let later = counted(trial.lines.len() - attempts.len(), "row");
        warnings.push(format!(
            "{origin}:{line}: warning: {} had already met its goal. Left out {later} from line {line} on.",
            name()
        ));
    }
    if solver.distance(trial.problem.start).is_none() {
        warnings.push(format!(
            "{origin}:{first_line}: warning: {} has no solution on its routes, so its optimum is empty.",
            name()
        ));
    }
    trial.attempts.truncate(attempts.len());
    Ok(TrialScores::new(
        &trial.problem,
        &solver,
        &attempts,
        last_drop(&attempts),
    ))
}

#[derive(Default)]
struct Reader<'a> {
    separator: u8,
    extras: Vec<&'a str>,
    decimals: Evidence,
    trials: Vec<RecordedTrial>,
    places: HashMap<[String; 4], usize>,
    /// These two are for the limits.
    trial_text_bytes: usize,
    longest_trial_rows: usize,
    warnings: Vec<String>,
    warning_count: usize,
}

impl Reader<'_> {
    fn warn(&mut self, row: &Row<'_>, column: &str, why: &str) {
        self.warning_count += 1;
        if self.warning_count <= MOST_ROW_WARNINGS {
            self.warnings
                .push(row.fault(column, &format!("warning: {why}")));
        }
    }

    fn check_limits(&self, row: &Row<'_>, limits: Limits) -> Result<(), String> {
        if self.longest_trial_rows > limits.rows_per_trial {
            let most = limits.rows_per_trial;
            let why = format!(
                "the trial has more than the limit of {most} rows. Give each trial its own number."
            );
            return Err(row.fault("trial", &why));
        }
        row.check_limit(self.trials.len(), limits.trials, "trials")?;
        row.check_limit(
            self.trial_text_bytes,
            limits.trial_text_bytes,
            "bytes of its trials' names, routes and costs",
        )
    }

    fn add(&mut self, row: &Row<'_>) -> Result<(), String> {
        row.check_shape()?;
        if let Some(column) = ["participant", "trial"]
            .into_iter()
            .find(|column| row.text(column).is_empty())
        {
            return Err(row.fault(
                column,
                "it is empty. Fill it in on every row, or remove the row if it is not a move.",
            ));
        }
        let is_too_long = |text: &str| {
            text.len() > LONGEST_LABEL_CHARS && text.chars().count() > LONGEST_LABEL_CHARS
        };
        if let Some(column) = KEY_COLUMNS
            .iter()
            .chain(&self.extras)
            .find(|column| is_too_long(row.text(column)))
        {
            return Err(row.fault(
                column,
                &format!("it is longer than {LONGEST_LABEL_CHARS} characters. Shorten it."),
            ));
        }
        let problem = read_problem(row)?;
        let attempt = self.read_attempt(row, problem.puzzle.pegs)?;
        let [session, participant, visit, number] = KEY_COLUMNS.map(|column| row.text(column));
        // A trial's number, unlike a code, is the same however a spreadsheet shows it.
        let number = number
            .split_once(['.', ','])
            .filter(|_| numbers::whole(number).is_some())
            .map_or(number, |(whole, _)| whole);
        let key = [session, participant, visit, number].map(composed);
        let place = *self.places.entry(key).or_insert_with_key(|key| {
            let (attempts, lines, latest) = Default::default();
            let extras = self
                .extras
                .iter()
                .map(|column| row.text(column).into())
                .collect();
            let kept = KEY_COLUMNS
                .iter()
                .chain(&self.extras)
                .chain(&["routes", "costs"]);
            self.trial_text_bytes += kept.map(|column| row.text(column).len()).sum::<usize>();
            self.trials.push(RecordedTrial {
                key: key.clone(),
                problem: problem.clone(),
                attempts,
                lines,
                extras,
                latest,
            });
            self.trials.len() - 1
        });
        let trial = &mut self.trials[place];
        let differs = |(column, first): &(&&str, &String)| !["", first].contains(&row.text(column));
        let differing_extra = || {
            self.extras
                .iter()
                .zip(&trial.extras)
                .find(differs)
                .map(|(column, _)| *column)
        };
        if let Some(column) = differing_field(&trial.problem, &problem)
            .map(Field::name)
            .or_else(differing_extra)
        {
            let first = trial.lines.first().unwrap_or(&row.line);
            let why = format!(
                "it differs from line {first}, of the same trial. Make them agree, or give this row another trial, visit or session_id."
            );
            return Err(row.fault(column, &why));
        }
        trial.lines.push(row.line);
        trial.attempts.push(attempt);
        self.longest_trial_rows = self.longest_trial_rows.max(trial.lines.len());
        for (column, time) in [("pickup_ms", attempt.pickup), ("drop_ms", attempt.drop)] {
            let Some(time) = time.filter(|_| !attempt.void) else {
                continue;
            };
            let before = std::mem::replace(&mut trial.latest, time);
            if time < before {
                let why = format!(
                    "{time} is earlier than the time before it, {before}. Give milliseconds from the trial's onset, with the rows in order."
                );
                return Err(row.fault(column, &why));
            }
        }
        Ok(())
    }

    fn read_attempt(&mut self, row: &Row<'_>, pegs: u8) -> Result<Attempt, String> {
        let outcome =
            Outcome::from_name(&row.value("outcome").to_lowercase().replace([' ', '-'], "_"));
        let declared = outcome
            .filter(|outcome| matches!(outcome, Outcome::Unfinished | Outcome::OtherViolation));
        let peg = |column| {
            let letter = Some(row.value(column)).filter(|letter| !letter.is_empty());
            letter
                .map(|letter| Peg::parse(letter, pegs))
                .transpose()
                .map_err(|why| row.fault(column, &why))
        };
        let (from, to) = (peg("from")?, peg("to")?);
        if from.is_none() && declared.is_none() {
            return Err(row.fault(
                "from",
                "it is empty. Give the letter of the peg that the disk was taken from.",
            ));
        }
        let meant = closest(
            row.value("outcome"),
            [Outcome::Unfinished.name(), Outcome::OtherViolation.name()],
        );
        if let Some(meant) = meant.filter(|_| outcome.is_none()) {
            let given = quoted(row.value("outcome"));
            self.warn(
                row,
                "outcome",
                &format!("{given} is not known, and was ignored. Did you mean {meant}?"),
            );
        }
        if row.is_cut_short() {
            self.warn(
                row,
                "to",
                "the row has fewer cells than the header; the missing ones count as empty.",
            );
        }
        if to.is_none() && declared.is_none() && !outcome.is_some_and(Outcome::is_slip) {
            self.warn(
                row,
                "to",
                "it is empty, so the row counts as a slip: a disk let go away from every peg.",
            );
        }
        let void = numbers::flag(row.value("void"));
        let void = void.ok_or_else(|| {
            row.fault(
                "void",
                &format!(
                    "{} is neither yes nor no. Use 1 or 0.",
                    quoted(row.value("void"))
                ),
            )
        })?;
        Ok(Attempt {
            from,
            to,
            declared,
            void,
            pickup: self.read_time(row, "pickup_ms")?,
            drop: self.read_time(row, "drop_ms")?,
            input: None,
            drop_lag: None,
        })
    }

    fn read_time(&self, row: &Row<'_>, column: &str) -> Result<Option<Micros>, String> {
        let text = row.value(column);
        if text.is_empty() {
            return Ok(None);
        }
        match self.decimals.parse(text, self.separator).map_err(|why| row.fault(column, &why))? {
            ms @ 0.0..=LATEST_MS => Ok(Some(Micros((ms * 1000.0).round() as i64))),
            _ => Err(row.fault(
                column,
                &format!(
                    "{} is out of range. Give milliseconds from the trial's onset, or leave it empty.",
                    quoted(text)
                ),
            )),
        }
    }
}

fn read_problem(row: &Row<'_>) -> Result<Problem, String> {
    let pegs = Some(row.value("pegs")).filter(|pegs| !pegs.is_empty());
    let not_whole = |pegs| {
        row.fault(
            "pegs",
            &format!(
                "{} is not a whole number. Give the number of pegs, such as 3.",
                quoted(pegs)
            ),
        )
    };
    let text = ProblemText {
        start: row.text("start").into(),
        goal: row.text("goal").into(),
        pegs: pegs
            .map(|pegs| numbers::whole(pegs).ok_or_else(|| not_whole(pegs)))
            .transpose()?,
        routes: row.value("routes").into(),
        costs: row.value("costs").into(),
        rules: row.value("rules").into(),
    };
    text.parse()
        .map_err(|(field, why)| row.fault(field.name(), &why))
}

fn differing_field(a: &Problem, b: &Problem) -> Option<Field> {
    let agreements = [
        (Field::Start, a.start == b.start),
        (Field::Goal, a.goal == b.goal),
        (Field::Pegs, a.puzzle.pegs == b.puzzle.pegs),
        (Field::Routes, a.puzzle.routes == b.puzzle.routes),
        (Field::Costs, a.puzzle.costs == b.puzzle.costs),
        (Field::Rules, a.puzzle.rules == b.puzzle.rules),
    ];
    agreements
        .into_iter()
        .find(|(_, agrees)| !agrees)
        .map(|(field, _)| field)
}
