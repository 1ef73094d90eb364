//! `hanoi score`, `export` and `simulate`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::devices::{fresh_seed, wall_time};
use crate::error::{Error, Result};
use crate::export::{self, Selection};
use crate::files::load_protocol;
use crate::import::{ScoredFile, score_file};
use crate::named::counted;
use crate::protocol::DEFAULT_PROTOCOL;
use crate::simulate::{MAX_PARTICIPANTS, Simulation};
use crate::store::Store;
use crate::study::DEFAULT_VISIT;

pub(super) fn score(file: &Path) -> Result<()> {
    let ScoredFile { trials, warnings } = score_file(file)?;
    if !warnings.is_empty() {
        output::message(Error::list(warnings.into_iter()));
    }
    output::results(|out| export::write_recorded_scores(out, &trials))
}

#[derive(Args)]
pub(super) struct ExportArgs {
    /// The folder for the tables; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The kind of file
    #[arg(long, value_name = "F", default_value = "csv", value_parser = ["csv"])]
    format: String,
    /// Include sessions made by `hanoi simulate`
    #[arg(long)]
    include_simulated: bool,
}

pub(super) fn export(store: &Store, args: &ExportArgs) -> Result<()> {
    let selection = Selection { include_simulated: args.include_simulated };
    let summary = output::with_progress(|progress| export::export(store, &args.out, selection, progress))?;
    output::message(format!("{summary}\nThe tables are in {}.", args.out.display()));
    if summary.simulated_left_out > 0 {
        output::message("Add --include-simulated to export simulated sessions too.");
    }
    Ok(())
}

#[derive(Args)]
pub(super) struct SimulateArgs {
    /// How many participants to make up
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PARTICIPANTS)))]
    participants: u32,
    /// A built-in protocol, or a protocol file
    #[arg(long, value_name = "NAME|FILE", default_value = DEFAULT_PROTOCOL)]
    protocol: PathBuf,
    /// The visits of each participant, such as pre,post
    #[arg(long, value_delimiter = ',', default_value = DEFAULT_VISIT)]
    visits: Vec<String>,
    /// Groups to deal the participants into, such as a,b
    #[arg(long, value_delimiter = ',')]
    groups: Vec<String>,
    /// The same seed gives the same moves and times
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(super) fn simulate(database: &Path, args: SimulateArgs) -> Result<()> {
    let SimulateArgs { participants, protocol, visits, groups, seed } = args;
    let seed = seed.unwrap_or_else(|| fresh_seed().into());
    let simulation = Simulation {
        participants,
        protocol: load_protocol(&protocol)?,
        visits,
        groups,
        seed,
        last_visit_at: wall_time(),
    };
    let store = Store::open(database)?;
    let sessions = counted(output::with_progress(|progress| simulation.run(&store, progress))?, "simulated session");
    output::message(format!(
        "Stored {sessions} in {}, with seed {seed}. Export them with --include-simulated.",
        database.display()
    ));
    Ok(())
}
