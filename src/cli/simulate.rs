//! `hanoi simulate`.

use std::path::PathBuf;

use clap::Args;

use super::{GlobalArgs, output};
use crate::actions::{protocols, simulate};
use crate::error::Result;
use crate::research::simulation::{MAX_PARTICIPANTS, SimulationRequest};

#[derive(Args)]
pub(super) struct SimulateArgs {
    /// How many participants to make up
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PARTICIPANTS))
    )]
    participants: u32,
    /// A built-in protocol, or a protocol file [default: the study's, or standard]
    #[arg(long, value_name = "NAME|FILE")]
    protocol: Option<PathBuf>,
    /// The visits of each participant, such as pre,post [default: the study's, or visit1]
    #[arg(long, value_delimiter = ',')]
    visits: Vec<String>,
    /// Groups to deal the participants into, such as a,b [default: the study's]
    #[arg(long, value_delimiter = ',')]
    groups: Vec<String>,
    /// The same seed gives the same moves and times
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(super) fn execute(global: &GlobalArgs, args: SimulateArgs) -> Result<()> {
    // The protocol is loaded first, so that a faulty one leaves no empty database behind.
    let protocol = args.protocol.as_deref().map(protocols::load).transpose()?;
    let request = SimulationRequest {
        participants: args.participants,
        study: global.study_name().map(String::from),
        protocol,
        visits: args.visits,
        groups: args.groups,
        seed: args.seed,
    };
    let database = global.open_or_create_database()?;
    let summary = output::with_progress(|progress| simulate::run(&database, &request, progress))?;
    output::message(format!(
        "{summary} They are in {}; export them with --include-simulated.",
        global.database_path()?.display()
    ));
    Ok(())
}
