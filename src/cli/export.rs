//! `hanoi export`.

use std::path::PathBuf;

use chrono::NaiveDate;
use clap::Args;

use super::{one_of, output};
use crate::error::Result;
use crate::formats::export::{Format, Selection, export};
use crate::research::study::parse_date;
use crate::store::Store;

#[derive(Args)]
pub(super) struct ExportArgs {
    /// The folder for the tables; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The kind of file
    #[arg(long, value_name = "F", default_value = "csv", value_parser = one_of(Format::NAMES, Format::ALL), ignore_case = true)]
    format: Format,
    /// Only this group; it may be given more than once
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
    /// Only this visit; it may be given more than once
    #[arg(long, value_name = "NAME")]
    visit: Vec<String>,
    /// Only sessions from this day on, such as 2026-03-27
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<NaiveDate>,
    /// Only sessions up to and including this day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    to: Option<NaiveDate>,
    /// Include sessions made by `hanoi simulate`
    #[arg(long)]
    include_simulated: bool,
    /// Include sessions marked pilot or excluded
    #[arg(long)]
    include_excluded: bool,
    /// Include the groups of a blinded study; the audit trail notes it
    #[arg(long)]
    include_groups: bool,
    /// Include birth dates
    #[arg(long)]
    include_birth_dates: bool,
    /// Include free-text notes and reasons
    #[arg(long)]
    include_notes: bool,
}

pub(super) fn run(store: &Store, study: Option<&str>, args: ExportArgs) -> Result<()> {
    let ExportArgs {
        out,
        format,
        group: groups,
        visit: visits,
        from,
        to,
        include_simulated,
        include_excluded,
        include_groups,
        include_birth_dates,
        include_notes,
    } = args;
    let study = study.map(String::from);
    let selection = Selection {
        study,
        groups,
        visits,
        from,
        to,
        include_simulated,
        include_excluded,
        include_groups,
        include_birth_dates,
        include_notes,
    };
    let summary =
        output::with_progress(|progress| export(store, &out, format, &selection, progress))?;
    output::message(format!("{summary}\nThe tables are in {}.", out.display()));
    let hints = [
        (
            summary.left_out.simulated > 0,
            "--include-simulated to export simulated sessions",
        ),
        (
            summary.left_out.pilot + summary.left_out.excluded > 0,
            "--include-excluded to export pilot and excluded sessions",
        ),
        (
            summary.has_withheld_groups,
            "--include-groups to export the groups",
        ),
    ];
    hints
        .into_iter()
        .filter(|&(applies, _)| applies)
        .for_each(|(_, hint)| output::message(format!("Add {hint} too.")));
    Ok(())
}
