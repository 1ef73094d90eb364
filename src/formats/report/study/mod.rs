//! A study's report. It is built once as words, tables and figures, which the window and the PDF
//! both show, together with the unrounded tables that are saved as CSV.

mod baseline;
mod flow;
mod flow_chart;
mod forms;
mod layout;
mod learning;
mod outcomes;
mod parts;
mod reliability;
mod retest;
mod sample_size;

pub(crate) use parts::{DataTable, Figure, Part, Section, SectionKind, ShownTable};
pub(crate) use sample_size::{PlanningFigures, sample_size_table};

use hanoi_core::text::counted;

use super::{Paper, Pdf, pdf, words};
use crate::error::Result;
use crate::files;
use crate::formats::export::Cell;
use crate::research::assessment::Measure;
use crate::research::outcomes::{AnalysisSample, Cohort, Population, Split};

/// In typographic points. It fits between the margins of either paper.
pub(crate) const FIGURE_WIDTH: f32 = 512.0;
const FIGURE_SIZE: [f32; 2] = [FIGURE_WIDTH, 170.0];
/// Our own minimum. The mean of fewer people says little, and nearly gives their scores away.
const MIN_FOR_MEAN: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct ReportOptions {
    pub(crate) population: Population,
    /// `None` leads with each protocol's headline.
    pub(crate) score: Option<&'static Measure>,
    pub(crate) split: Split,
    pub(crate) planning: PlanningFigures,
}

pub(crate) struct StudyReport {
    pub(crate) title: String,
    facts: String,
    /// About simulated data, damage and blinding. They come before everything else.
    pub(crate) cautions: Vec<String>,
    pub(crate) sections: Vec<Section>,
    pub(crate) data_tables: Vec<DataTable>,
    is_simulated: bool,
}

/// What the sections are made from.
struct Source<'a> {
    cohort: &'a Cohort,
    sample: AnalysisSample<'a>,
    options: &'a ReportOptions,
}

impl Source<'_> {
    /// The chosen score, or else each headline.
    fn leading_scores(&self) -> Vec<&'static Measure> {
        match self.options.score {
            Some(chosen) => vec![chosen],
            None => self.sample.headlines(),
        }
    }
}

impl StudyReport {
    pub(crate) fn new(cohort: &Cohort, options: &ReportOptions) -> Self {
        let source = Source {
            cohort,
            sample: AnalysisSample {
                min_for_mean: MIN_FOR_MEAN,
                ..cohort.sample(options.population)
            },
            options,
        };
        let mut sections = vec![
            flow::section(&source),
            baseline::section(&source),
            outcomes::section(&source),
            learning::section(&source),
            reliability::section(&source),
            forms::section(&source),
            sample_size::section(&source),
        ];
        let members = cohort.members_of(options.population);
        let simulated_count = members
            .filter(|member| member.participant.is_simulated)
            .count();
        let is_simulated = simulated_count > 0;
        let mut data_tables = Vec::new();
        for section in &mut sections {
            data_tables.append(&mut section.data_tables);
            for part in &mut section.parts {
                if let Part::Figure(figure) = part {
                    figure.chart.is_simulated = is_simulated;
                }
            }
        }
        for table in &mut data_tables {
            table.header.push("simulated");
            for row in &mut table.rows {
                row.push(Cell::flag(is_simulated));
            }
        }
        Self {
            title: cohort.study.design.name.clone(),
            facts: format!(
                "Study report · {} · Hanoi Lab {}",
                words::day(cohort.day),
                env!("CARGO_PKG_VERSION")
            ),
            cautions: cautions(&source, simulated_count),
            sections,
            data_tables,
            is_simulated,
        }
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        let parts = self.sections.iter().flat_map(|section| &section.parts);
        parts.filter_map(|part| match part {
            Part::Figure(figure) => Some(figure),
            _ => None,
        })
    }

    pub(crate) fn to_pdf(&self, paper: Paper) -> Result<Pdf> {
        let pages = layout::lay_out(self, paper);
        let title = format!("{} study report", files::SIGNATURE);
        Ok(Pdf {
            bytes: pdf::write(&pages, &title)?,
            has_missing_letters: pages.has_missing_letters(),
        })
    }
}

fn cautions(source: &Source<'_>, simulated_count: usize) -> Vec<String> {
    let mut cautions = Vec::new();
    let count = source.cohort.members_of(source.options.population).count();
    if simulated_count == count && count > 0 {
        cautions.push("SIMULATED DATA: no person took these tests.".into());
    } else if simulated_count > 0 {
        cautions.push(format!(
            "SIMULATED DATA: {simulated_count} of these {count} participants are simulated, and \
             are pooled with the real ones."
        ));
    }
    let members = source.cohort.members_of(source.options.population);
    let damaged_count: usize = members.map(|member| member.damaged_count).sum();
    if damaged_count > 0 {
        cautions.push(format!(
            "DAMAGED DATA: {} cannot be read, and so none of these figures includes them. Check \
             the database, and restore a backup or mark them excluded.",
            counted(damaged_count, "session")
        ));
    }
    if source.cohort.study.design.is_blinded {
        cautions.push(
            "The study is blinded, so all groups are pooled, and reasons for withdrawing are hidden. \
             To see them, unblind it in its design."
                .into(),
        );
    }
    cautions
}
