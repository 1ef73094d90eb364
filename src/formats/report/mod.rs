//! One session as a clinician reads it, and a study as a reviewer does. The window and the PDF show the
//! same words and charts.
//!
//! A PDF is made in three steps. `layout` says what goes where, `pages` flows it down the pages as
//! plain `marks`, and `pdf` draws those.

mod chart;
mod definitions;
mod document;
mod goal_cards;
mod layout;
mod link_sheet;
mod marks;
mod norms_chart;
mod pages;
mod pdf;
mod planning_chart;
mod series;
mod session_charts;
mod shaping;
mod study;
mod study_charts;
mod svg;
mod table;
mod tower_picture;
pub(crate) mod words;

pub(crate) use chart::Chart;
pub(crate) use goal_cards::{GOAL_CARDS_KIND, goal_cards};
pub(crate) use link_sheet::link_sheet;
pub(crate) use marks::{Anchor, Mark};
pub(crate) use norms_chart::norms_chart;
pub(crate) use pages::Paper;
pub(super) use pdf::can_embed;
pub(crate) use planning_chart::planning_chart;
pub(crate) use session_charts::{history_chart, history_warning, moves_chart, thinking_chart};
pub(crate) use study::{
    FIGURE_WIDTH, Part, PlanningFigures, ReportOptions, Section, SectionKind, ShownTable,
    StudyReport, sample_size_table,
};
pub(crate) use study_charts::{change_chart, learning_chart, means_chart};
pub(crate) use svg::CHART_KIND;

use crate::error::Result;
use crate::files;
use crate::research::assessment::{Assessment, PlanningProfile, SessionWithScores};

pub(crate) const MISSING_LETTERS: &str =
    "Some letters are in none of this computer's fonts, and are shown as question marks.";

/// Everything that the results page and the PDF say about one session.
#[derive(Clone)]
pub(crate) struct SessionReport {
    /// The participant's sessions up to and including this one, earliest first.
    pub(crate) history: Vec<SessionWithScores>,
    pub(crate) current: SessionWithScores,
    pub(crate) assessment: Assessment,
    pub(crate) planning: Option<PlanningProfile>,
    /// Its rules, source and evidence, if the protocol names a source.
    pub(crate) about_protocol: Option<String>,
}

pub(crate) struct Pdf {
    pub(crate) bytes: Vec<u8>,
    /// Whether some letters are in none of the fonts, and were replaced by question marks.
    pub(crate) has_missing_letters: bool,
}

impl SessionReport {
    pub(crate) fn to_pdf(&self, paper: Paper) -> Result<Pdf> {
        let pages = layout::lay_out(self, paper);
        // The signature in the title is how a later save knows that it may replace this file.
        let title = format!("{} report", files::SIGNATURE);
        Ok(Pdf {
            bytes: pdf::write(&pages, &title)?,
            has_missing_letters: pages.has_missing_letters(),
        })
    }
}
