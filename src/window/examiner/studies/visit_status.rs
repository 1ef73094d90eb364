//! How the state of a visit is worded and coloured.

use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta};

use crate::formats::report::words;
use crate::research::study::VisitState;
use crate::window::kit::Tone;

pub(super) const LEGEND: &str =
    "✓ done   … begun   → due   » overdue   ! broken off   × missed   – not theirs, or withdrawn.";

/// How long after its time a visit that is due after a wait becomes overdue.
const GRACE: TimeDelta = TimeDelta::minutes(15);

pub(super) struct VisitStatus {
    /// It tells the states apart without colour. A visit that comes later needs none.
    sign: Option<&'static str>,
    name: &'static str,
    /// The date or the reason, with what joins it to the name.
    detail: String,
    pub(super) tone: Tone,
}

impl VisitStatus {
    pub(super) fn new(state: &VisitState, now: DateTime<FixedOffset>) -> Self {
        let today = now.date_naive();
        match state {
            VisitState::Done(day) => Self::signed("✓", "Done", Tone::Good).on(*day),
            VisitState::Begun(day) => Self::signed("…", "Begun", Tone::Info).on(*day),
            VisitState::Incomplete(reason) => {
                Self::signed("!", "Broken off", Tone::Bad).because(reason)
            }
            VisitState::Missed(reason) => {
                Self::signed("×", "Missed", Tone::Caution).because(reason)
            }
            VisitState::Due(Some(day)) if *day < today => {
                Self::signed("»", "Overdue", Tone::Caution).since(*day)
            }
            VisitState::Due(day) => Self::signed("→", "Due", Tone::Info).on(*day),
            VisitState::DueAt(time) if *time + GRACE < now => {
                Self::signed("»", "Overdue", Tone::Caution).at(" since", *time, now)
            }
            VisitState::DueAt(time) => Self::signed("→", "Due", Tone::Info).at("", *time, now),
            VisitState::NotForTheirGroup => Self::signed("–", "Not theirs", Tone::Neutral),
            VisitState::Withdrawn(day) => {
                Self::signed("–", "Withdrew", Tone::Neutral).on(Some(*day))
            }
            VisitState::Later => Self {
                sign: None,
                name: "Later",
                detail: String::new(),
                tone: Tone::Neutral,
            },
        }
    }

    /// The whole state in words, such as `Overdue since 3 Mar 2026`.
    pub(super) fn description(&self) -> String {
        format!("{}{}", self.name, self.detail)
    }

    /// The sign, the name and the detail. A date leaves the current year out.
    pub(super) fn long_label(&self, today: NaiveDate) -> String {
        let current_year = today.format(" %Y").to_string();
        let detail = self.detail.strip_suffix(&current_year);
        format!("{}{}", self.short_label(), detail.unwrap_or(&self.detail))
    }

    pub(super) fn short_label(&self) -> String {
        match self.sign {
            Some(sign) => format!("{sign} {}", self.name),
            None => self.name.into(),
        }
    }

    pub(super) fn sign_label(&self) -> String {
        self.sign.unwrap_or("·").into()
    }

    fn signed(sign: &'static str, name: &'static str, tone: Tone) -> Self {
        Self {
            sign: Some(sign),
            name,
            detail: String::new(),
            tone,
        }
    }

    fn on(mut self, day: Option<NaiveDate>) -> Self {
        if let Some(day) = day {
            self.detail = format!(" {}", words::day(day));
        }
        self
    }

    fn since(mut self, day: NaiveDate) -> Self {
        self.detail = format!(" since {}", words::day(day));
        self
    }

    /// A time of today needs no date.
    fn at(
        mut self,
        joining_word: &str,
        time: DateTime<FixedOffset>,
        now: DateTime<FixedOffset>,
    ) -> Self {
        let time = time.with_timezone(&now.timezone());
        let format = if time.date_naive() == now.date_naive() {
            "%H:%M"
        } else {
            "%-d %b, %H:%M"
        };
        self.detail = format!("{joining_word} {}", time.format(format));
        self
    }

    fn because(mut self, reason: &str) -> Self {
        self.detail = format!(". {reason}");
        self
    }
}
