//! Pegs and states as other laboratories write them: in digits, and with either disk first.

use hanoi_core::puzzle::{Peg, Problem, ProblemField, ProblemText, Rules, State};

use super::columns::{is_state_log, trial_cells};
use super::pebl_london::{self, HeightSurvey};
use crate::error::ImportError;
use crate::error::import::{CellFault, ImportNote};
use crate::formats::import::numbers::{parse_whole, without_zero_decimals};
use crate::formats::import::table::{Program, RepeatedCells, Row, Table, is_missing_mark};
use crate::formats::import::{DiskOrder, FirstPeg};

const STATE_ROLES: [&str; 4] = ["start", "goal", "state_before", "state_after"];
const PEG_ROLES: [&str; 2] = ["from", "to"];
const USUAL_PEG_COUNT: u8 = 3;

/// The default is our own: letters, with the smallest disk first.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation {
    /// None if the file has no digits.
    first_peg: Option<FirstPeg>,
    is_largest_first: bool,
    /// A start or a goal of one peg is a tower of the row's number of disks.
    are_pegs_towers: bool,
    /// Those that the states show, in a log of PEBL's Tower of London that does not give them.
    shown_capacities: Option<&'static str>,
}

/// What a file's pegs and states show about its notation.
pub(super) struct NotationSurvey {
    is_state_log: bool,
    has_disk_counts: bool,
    state_roles: Vec<&'static str>,
    trial_cells: RepeatedCells,
    has_zero: bool,
    /// Some state has fewer pegs than its row has disks.
    has_short_state: bool,
    is_every_state_one_peg: bool,
    /// As 3 is on a board of three pegs, which only counting from 1 gives.
    has_digit_of_peg_count: bool,
    heights: HeightSurvey,
    // Each question is placed at the first cell that raises it.
    first_peg_question: Option<ImportError>,
    disk_order_question: Option<ImportError>,
    capacities_question: Option<ImportError>,
}

impl NotationSurvey {
    pub(super) fn new(table: &Table<'_>) -> Self {
        Self {
            is_state_log: is_state_log(table),
            state_roles: STATE_ROLES
                .into_iter()
                .filter(|role| table.has(role))
                .collect(),
            trial_cells: trial_cells(table),
            has_disk_counts: table.has("disks"),
            has_zero: false,
            has_short_state: false,
            is_every_state_one_peg: true,
            has_digit_of_peg_count: false,
            first_peg_question: None,
            disk_order_question: None,
            capacities_question: None,
            heights: HeightSurvey::default(),
        }
    }

    pub(super) fn observe(&mut self, row: &Row<'_>) {
        if !self.trial_cells.are_in(row) {
            self.trial_cells.remember(row);
            for index in 0..self.state_roles.len() {
                self.observe_state(row, self.state_roles[index]);
            }
        }
        for role in PEG_ROLES {
            if let Some(digits) = peg_digits(row.text(role))
                && row.value(role).is_some()
            {
                self.observe_digits(row, role, &digits);
            }
        }
    }

    fn observe_state(&mut self, row: &Row<'_>, role: &str) {
        let text = row.text(role);
        if self.heights.observe(text) {
            if self.capacities_question.is_none() && row.value("capacities").is_none() {
                self.capacities_question = Some(row.error(role, CellFault::UnknownCapacities));
            }
            return;
        }
        let digits = peg_digits(text);
        let length = digits.as_ref().map_or(text.len(), Vec::len);
        let is_short = self.has_disk_counts && disk_count(row).is_some_and(|count| length < count);
        self.is_every_state_one_peg &= length == 1;
        self.has_short_state |= is_short && (digits.is_some() || is_peg_letters(text));
        // Letters beside `from` and `to` are our own notation, whose order is defined.
        let does_order_matter = match digits {
            Some(digits) => {
                self.observe_digits(row, role, &digits);
                !is_palindrome(&digits) || (is_short && digits.iter().any(|&digit| digit > 0))
            }
            None => {
                self.is_state_log
                    && is_peg_letters(text)
                    && !is_palindrome(text.to_uppercase().as_bytes())
            }
        };
        if does_order_matter && self.disk_order_question.is_none() {
            let text = text.into();
            self.disk_order_question = Some(row.error(role, CellFault::UnknownDiskOrder { text }));
        }
    }

    fn observe_digits(&mut self, row: &Row<'_>, role: &str, digits: &[u8]) {
        self.has_zero |= digits.contains(&0);
        self.has_digit_of_peg_count |= digits.contains(&peg_count(row));
        if self.first_peg_question.is_none() {
            self.first_peg_question = Some(row.error(role, CellFault::UnknownFirstPeg));
        }
    }

    fn are_pegs_towers(&self) -> bool {
        self.has_short_state && self.is_every_state_one_peg && !self.is_state_log
    }

    /// Says what was made of short states. If they cannot be completed, their rows are refused.
    pub(super) fn note(&self, table: &Table<'_>) -> Option<ImportNote> {
        let file = table.file.name().into();
        if self.capacities_question.is_some() {
            let capacities = self.heights.capacities()?;
            Some(ImportNote::CapacitiesFromStates { file, capacities })
        } else if self.are_pegs_towers() {
            Some(ImportNote::PegsAreTowers { file })
        } else {
            self.has_short_state
                .then_some(ImportNote::ZerosRestored { file })
        }
    }

    /// The notation, or the questions that the user must answer.
    pub(super) fn settle(self, table: &Table<'_>) -> Result<Notation, ImportError> {
        let is_pebl = table.program() == Some(Program::Pebl);
        let are_pegs_towers = self.are_pegs_towers();
        let has_lost_zeros =
            self.has_short_state && !are_pegs_towers && !self.has_digit_of_peg_count;
        let shown_first_peg = match (self.has_zero || has_lost_zeros, self.has_digit_of_peg_count) {
            _ if is_pebl => Some(FirstPeg::One),
            (true, false) => Some(FirstPeg::Zero),
            (false, true) => Some(FirstPeg::One),
            _ => None,
        };
        let first_peg = table.mapping.first_peg.or(shown_first_peg);
        let disk_order = table
            .mapping
            .disk_order
            .or(is_pebl.then_some(DiskOrder::LargestFirst));

        let mut questions = Vec::new();
        if first_peg.is_none() {
            questions.extend(self.first_peg_question);
        }
        if disk_order.is_none() && !are_pegs_towers {
            questions.extend(self.disk_order_question);
        }
        let shown_capacities = self.heights.capacities();
        if shown_capacities.is_none() {
            questions.extend(self.capacities_question);
        }
        if !questions.is_empty() {
            return Err(ImportError::Several(questions));
        }
        Ok(Notation {
            first_peg,
            are_pegs_towers,
            shown_capacities,
            is_largest_first: disk_order == Some(DiskOrder::LargestFirst),
        })
    }
}

impl Notation {
    /// The start is the state in the column of `start_role`, unless `known_start` is given.
    pub(super) fn problem(
        self,
        row: &Row<'_>,
        start_role: &str,
        known_start: Option<State>,
    ) -> Result<Problem, ImportError> {
        let mut text = ProblemText {
            start: match known_start {
                Some(start) => start.to_string(),
                None => self.state_text(row, start_role)?,
            },
            goal: self.state_text(row, "goal")?,
            pegs: read_peg_count(row)?,
            routes: row.value("routes").unwrap_or_default().into(),
            costs: row.value("costs").unwrap_or_default().into(),
            rules: row.value("rules").unwrap_or_default().into(),
            capacities: row.value("capacities").unwrap_or_default().into(),
        };
        if pebl_london::state_text(row.text("goal")).is_some() {
            text.rules = Rules::London.name().into();
            if text.capacities.is_empty() {
                text.capacities = self.shown_capacities.unwrap_or_default().into();
            }
        }
        self.check_no_zero_is_lost(row, "goal", &text.goal, text.start.len())?;
        text.to_problem().map_err(|error| {
            let role = if error.field == ProblemField::Start {
                start_role
            } else {
                error.field.name()
            };
            row.error(role, CellFault::Notation(error.cause.into()))
        })
    }

    pub(super) fn state(
        self,
        row: &Row<'_>,
        role: &str,
        problem: &Problem,
    ) -> Result<State, ImportError> {
        let text = self.state_text(row, role)?;
        self.check_no_zero_is_lost(row, role, &text, problem.piece_count().into())?;
        let state = problem.puzzle.parse_state(&text);
        state.map_err(|cause| row.error(role, CellFault::Notation(cause.into())))
    }

    pub(super) fn peg(
        self,
        row: &Row<'_>,
        role: &str,
        peg_count: u8,
    ) -> Result<Option<Peg>, ImportError> {
        // A peg that is `unknown` is refused, because no peg at all would mean no move.
        let Some(text) = row
            .free_text(role)
            .filter(|text| !is_missing_mark(text) && !text.eq_ignore_ascii_case("none"))
        else {
            return Ok(None);
        };
        if let Some(&[digit]) = peg_digits(text).as_deref() {
            return self.peg_of_digit(row, role, digit).map(Some);
        }
        match Peg::from_name(text, peg_count) {
            Ok(peg) => Ok(Some(peg)),
            Err(cause) => Err(row.error(role, CellFault::Notation(cause.into()))),
        }
    }

    /// The state in our own notation. Text that is no state is left for the puzzle to refuse.
    fn state_text(self, row: &Row<'_>, role: &str) -> Result<String, ImportError> {
        let written = row.text(role);
        if let Some(state) = pebl_london::state_text(written) {
            return Ok(state);
        }
        let mut letters = String::new();
        match peg_digits(written) {
            Some(digits) => {
                if self.first_peg == Some(FirstPeg::Zero) && !self.are_pegs_towers {
                    let lost_zero_count = disk_count(row).unwrap_or(0).saturating_sub(digits.len());
                    letters = Peg::A.name().repeat(lost_zero_count);
                }
                for digit in digits {
                    letters += self.peg_of_digit(row, role, digit)?.name();
                }
            }
            None => letters += written,
        }
        if !is_peg_letters(&letters) {
            return Ok(letters);
        }
        match disk_count(row) {
            Some(disk_count) if self.are_pegs_towers => return Ok(letters.repeat(disk_count)),
            Some(disk_count) if disk_count != letters.len() => {
                let text = written.into();
                return Err(row.error(role, CellFault::WrongDiskCount { text, disk_count }));
            }
            _ => {}
        }
        if self.is_largest_first {
            return Ok(letters.chars().rev().collect());
        }
        Ok(letters)
    }

    fn peg_of_digit(self, row: &Row<'_>, role: &str, digit: u8) -> Result<Peg, ImportError> {
        let first = u8::from(self.first_peg != Some(FirstPeg::Zero));
        let peg_count = peg_count(row);
        let peg = digit
            .checked_sub(first)
            .and_then(|index| Peg::at(index.into(), peg_count));
        peg.ok_or_else(|| {
            row.error(
                role,
                CellFault::NotAPegDigit {
                    digit,
                    first,
                    peg_count,
                },
            )
        })
    }

    /// A spreadsheet makes `22` of the state `0022`.
    fn check_no_zero_is_lost(
        self,
        row: &Row<'_>,
        role: &str,
        letters: &str,
        disk_count: usize,
    ) -> Result<(), ImportError> {
        if self.first_peg == Some(FirstPeg::Zero)
            && is_peg_letters(letters)
            && letters.len() != disk_count
        {
            let text = row.text(role).into();
            return Err(row.error(role, CellFault::LostZeros { text }));
        }
        Ok(())
    }
}

/// The digits of `213`, `2 1 3` or `[2, 1, 3]`. It is None for any other text.
fn peg_digits(text: &str) -> Option<Vec<u8>> {
    if !text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '[' | '(')) {
        return None;
    }
    let list = text
        .strip_prefix(['[', '('])
        .and_then(|rest| rest.strip_suffix([']', ')']));
    // pandas writes `2.0` in a column that has a missing value.
    let plain = if text.contains('.') {
        without_zero_decimals(text)
    } else {
        text
    };
    let items: Vec<&str> = list
        .unwrap_or(plain)
        .split([',', ';', '-', ' '])
        .filter(|item| !item.is_empty())
        .collect();
    let digits = items.concat();
    let is_one_digit_each = items.len() == 1 || items.len() == digits.len();
    let is_state =
        is_one_digit_each && !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_state.then(|| digits.bytes().map(|digit| digit - b'0').collect())
}

/// A goal such as `colours-apart` is not.
fn is_peg_letters(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|letter| matches!(letter, b'A'..=b'H' | b'a'..=b'h'))
}

fn is_palindrome(pegs: &[u8]) -> bool {
    pegs.iter().eq(pegs.iter().rev())
}

fn disk_count(row: &Row<'_>) -> Option<usize> {
    let count = u8::try_from(parse_whole(row.plain_value("disks")?)?).ok()?;
    Some(count.into())
}

/// A count that is not valid is refused with the row's problem.
fn peg_count(row: &Row<'_>) -> u8 {
    let listed = row
        .value("capacities")
        .map(|list| list.split(',').count() as i64);
    let count = read_peg_count(row).ok().flatten().or(listed);
    count
        .and_then(|count| count.try_into().ok())
        .unwrap_or(USUAL_PEG_COUNT)
}

fn read_peg_count(row: &Row<'_>) -> Result<Option<i64>, ImportError> {
    let Some(text) = row.plain_value("pegs") else {
        return Ok(None);
    };
    match parse_whole(text) {
        Some(count) => Ok(Some(count)),
        None => Err(row.error("pegs", CellFault::NotAPegCount { text: text.into() })),
    }
}
