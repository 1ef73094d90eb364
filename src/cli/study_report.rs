//! `hanoi study report` and `hanoi study size`.

use std::path::PathBuf;

use clap::Args;

use super::choice::{PaperArg, score};
use super::{GlobalArgs, output};
use crate::actions::export::save_study_report;
use crate::actions::{outcomes, studies};
use crate::error::Result;
use crate::formats::export::write_table;
use crate::formats::report::{PlanningFigures, ReportOptions, StudyReport, sample_size_table};
use crate::research::assessment::Measure;
use crate::research::outcomes::{Population, Split};

#[derive(Args)]
pub(super) struct ReportArgs {
    /// The folder for the report; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Include participants made by `hanoi simulate`
    #[arg(long)]
    include_simulated: bool,
    /// The score that leads the PDF [default: each protocol's headline]
    #[arg(long, value_name = "COLUMN", value_parser = score())]
    score: Option<&'static Measure>,
    /// Split the learning curves by a detail, such as sex or age, or by one of the study's fields
    #[arg(long, value_name = "NAME", default_value = "group")]
    split_by: String,
    #[command(flatten)]
    planning: PlanningArgs,
    #[command(flatten)]
    paper: PaperArg,
}

#[derive(Args)]
pub(super) struct PlanningArgs {
    /// The difference between arms that the next study must find [default: 0.2, 0.5 and 0.8 SD]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    difference: Option<String>,
    /// The score's SD; a report otherwise takes its sample's
    #[arg(long, value_name = "SD", allow_negative_numbers = true)]
    sd: Option<String>,
    /// The score's retest correlation; a report otherwise takes its sample's
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    retest_r: Option<String>,
}

impl PlanningArgs {
    fn figures(&self) -> Result<PlanningFigures> {
        let [difference, sd, retest_r] = [&self.difference, &self.sd, &self.retest_r]
            .map(|typed| typed.as_deref().unwrap_or_default());
        PlanningFigures::parse(difference, sd, retest_r)
    }
}

pub(super) fn write(global: &GlobalArgs, args: &ReportArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let study = studies::named_or_only(&database, global.study_name())?;
    let options = ReportOptions {
        population: if args.include_simulated {
            Population::Both
        } else {
            Population::Real
        },
        score: args.score,
        split: Split::named(&study.design, &args.split_by)?,
        planning: args.planning.figures()?,
    };
    let cohort = output::with_progress(|progress| outcomes::cohort(&database, study.id, progress))?;
    let report = StudyReport::new(&cohort, &options);
    output::messages(&report.cautions);
    output::message(save_study_report(
        &database,
        &report,
        &args.out,
        args.paper.paper,
    )?);
    if cohort.has_simulated_members() && !args.include_simulated {
        output::message("Add --include-simulated to report on the simulated participants too.");
    }
    Ok(())
}

pub(super) fn print_sample_size(args: &PlanningArgs) -> Result<()> {
    let table = sample_size_table(args.figures()?);
    output::results(|out| write_table(out, &table.header, &table.rows))
}
