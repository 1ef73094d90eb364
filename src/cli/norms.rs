//! `hanoi norms`.

use std::path::PathBuf;

use clap::Args;
use hanoi_core::scoring::InputMethod;

use super::choice::{one_of, score};
use super::{GlobalArgs, output};
use crate::actions::export::save_chart;
use crate::actions::norms::{self, NormGroup};
use crate::actions::protocols;
use crate::error::{NormError, Result};
use crate::formats::report::{FIGURE_WIDTH, norms_chart};
use crate::research::assessment::{Measure, NormOptions, Predictor};

const PLOT_SIZE: [f32; 2] = [FIGURE_WIDTH, 260.0];

#[derive(Args)]
pub(super) struct NormsArgs {
    /// The group of controls [default: everyone, or everyone in the study]
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// The file of reference values to write; `hanoi import references` loads it
    #[arg(long, value_name = "FILE.csv")]
    out: PathBuf,
    /// Who the people were, as every result will name them [default: the study and the group]
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    source: String,
    /// Do not allow for these
    #[arg(long, value_delimiter = ',', value_parser = one_of(Predictor::NAMES, Predictor::ALL), ignore_case = true)]
    without: Vec<Predictor>,
    /// Also plot the fit; unlike the file, the plot shows each person
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The score to plot [default: the headline]
    #[arg(long, value_name = "COLUMN", value_parser = score(), requires = "plot")]
    score: Option<&'static Measure>,
    /// For imported sessions: how the moves were made, if their file did not say
    #[arg(long, value_parser = one_of(InputMethod::NAMES, InputMethod::ALL), ignore_case = true)]
    input: Option<InputMethod>,
    /// For imported sessions: the protocol that gives the same test here
    #[arg(long, value_name = "NAME|FILE")]
    protocol: Option<PathBuf>,
}

pub(super) fn execute(global: &GlobalArgs, args: NormsArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let whom = NormGroup {
        study: global.study_name().map(String::from),
        group: args.group,
    };
    let mut predictors = Predictor::ALL.to_vec();
    predictors.retain(|predictor| !args.without.contains(predictor));
    let options = NormOptions {
        source: args.source,
        predictors,
        imported_input: args.input,
        imported_protocol: args.protocol.as_deref().map(protocols::load).transpose()?,
    };
    let built =
        output::with_progress(|progress| norms::build(&database, &whom, &options, progress))?;
    output::messages(&built.notes);
    output::message(norms::save(&database, &built, &args.out)?);
    if let Some(path) = &args.plot {
        let mut fits = built.fits.iter();
        let fit = fits.find(|fit| {
            args.score
                .is_none_or(|score| score == fit.reference.measure)
        });
        let fit = fit.ok_or(NormError::NoScores)?;
        let chart = norms_chart(fit, PLOT_SIZE).ok_or(NormError::NothingToPlot)?;
        output::message(save_chart(&database, &chart, path)?);
    }
    Ok(())
}
