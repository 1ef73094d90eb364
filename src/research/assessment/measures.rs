//! The scores that a clinician reads, and which way is better for each.

use hanoi_core::micros::Micros;
use hanoi_core::scoring::SessionScores;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Better {
    Higher,
    Lower,
    /// A long look before the first move may be care, or difficulty.
    Neither,
}

#[derive(Debug)]
pub(crate) struct Measure {
    /// Its name and unit are the export's.
    pub(crate) column: &'static str,
    pub(crate) label: &'static str,
    pub(crate) better: Better,
    pub(crate) value: fn(&SessionScores) -> Option<f64>,
    /// The most that it can be. The least is always 0.
    pub(crate) most: fn(&SessionScores) -> Option<f64>,
    decimals: usize,
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        self.column == other.column
    }
}

fn ms(time: Micros) -> f64 {
    time.as_s() * 1000.0
}

#[rustfmt::skip]
pub(crate) static MEASURES: &[Measure] = &[
    Measure { column: "efficiency_score", label: "Efficiency score", better: Better::Higher, decimals: 1,
        value: |s| s.efficiency_score, most: |_| Some(100.0) },
    Measure { column: "problems_solved", label: "Problems solved", better: Better::Higher, decimals: 0,
        value: |s| Some(s.problems_solved as f64), most: |s| Some(s.problems_planned as f64) },
    Measure { column: "problems_solved_optimally", label: "Solved optimally", better: Better::Higher, decimals: 0,
        value: |s| Some(s.problems_solved_optimally as f64), most: |s| Some(s.problems_planned as f64) },
    Measure { column: "points", label: "Points", better: Better::Higher, decimals: 0,
        value: |s| Some(s.points? as f64), most: |s| Some(s.points_possible? as f64) },
    Measure { column: "violations_per_problem", label: "Rule violations per problem", better: Better::Lower, decimals: 2,
        value: |s| s.violations_per_problem, most: |_| None },
    Measure { column: "first_move_median_ms", label: "Planning time", better: Better::Neither, decimals: 1,
        value: |s| s.first_move_median.map(ms), most: |_| None },
];

impl Measure {
    /// How many of the export's units make one that is shown: times are read in seconds.
    pub(crate) fn per_shown_unit(&self) -> f64 {
        if self.column.ends_with("_ms") {
            1000.0
        } else {
            1.0
        }
    }

    /// Its label, with the unit in which it is shown.
    pub(crate) fn title(&self) -> String {
        format!(
            "{}{}",
            self.label,
            if self.per_shown_unit() > 1.0 {
                " in seconds"
            } else {
                ""
            }
        )
    }

    fn written(&self, value: f64, decimals: usize) -> String {
        let unit = if self.per_shown_unit() > 1.0 {
            " s"
        } else {
            ""
        };
        format!("{:.decimals$}{unit}", value / self.per_shown_unit()).replace('-', "−")
    }

    pub(crate) fn show(&self, value: f64) -> String {
        self.written(value, self.decimals)
    }

    /// A mean or a standard deviation, which has decimals even where the score has none.
    pub(super) fn show_statistic(&self, value: f64) -> String {
        self.written(value, self.decimals.max(1))
    }

    pub(super) fn show_change(&self, change: f64) -> String {
        match self.show(change.abs()) {
            size if size == self.show(0.0) => size,
            size => format!("{}{size}", if change > 0.0 { '+' } else { '−' }),
        }
    }

    /// The word for a score that is above, or else below, another.
    pub(super) fn direction(&self, is_above: bool) -> &'static str {
        match (self.better, is_above) {
            (Better::Higher, true) | (Better::Lower, false) => "better",
            (Better::Higher, false) | (Better::Lower, true) => "worse",
            (Better::Neither, true) => "longer",
            (Better::Neither, false) => "shorter",
        }
    }

    pub(crate) fn which_is_better(&self) -> &'static str {
        match self.better {
            Better::Higher => "higher is better",
            Better::Lower => "lower is better",
            Better::Neither => "neither is better",
        }
    }
}
