//! `hanoi graph`.

use std::path::PathBuf;

use clap::Args;
use hanoi_core::graph::MAX_STATES;
use hanoi_core::progress::Progress;
use hanoi_core::scoring::ScoredTrial;

use super::problem_args::ProblemArgs;
use super::{GlobalArgs, output};
use crate::actions::export::{
    SecondPath, analyse_graph, save_graph, save_with_path_of, stored_trial,
};
use crate::actions::{Database, mathematics, sessions};
use crate::error::Result;
use crate::formats::export::GraphFormat;
use crate::research::study::SessionInfo;

#[derive(Args)]
#[command(mut_arg("disks", |disks| disks.required_unless_present_any(["start", "session", "sierpinski"])))]
pub(super) struct GraphArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Draw a participant's path, from the session with this session_id
    #[arg(
        long,
        value_name = "ID",
        requires = "trial",
        conflicts_with_all = ["disks", "start", "goal", "pegs", "routes", "costs", "rules", "capacities"]
    )]
    session: Option<String>,
    /// The trial of that session, from 1
    #[arg(long, value_name = "N", requires = "session")]
    trial: Option<u64>,
    /// Leave the longest solution unmarked, for a clearer picture
    #[arg(long, conflicts_with = "session")]
    no_longest: bool,
    /// The file to write; its extension picks svg, graphml, dot, wrl or gltf
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the M-polynomial, the Zagreb and Randić indices and the entropy
    #[arg(long)]
    indices: bool,
    /// Print each ideal state and its parking function; needs as many disks as pegs
    #[arg(long, conflicts_with_all = ["indices", "out", "session"])]
    ideal_states: bool,
    /// Print the indices of a generalised Sierpiński graph on this base: K4, C4, P4, or 1-2,2-3
    #[arg(
        long,
        value_name = "BASE",
        requires = "depth",
        conflicts_with_all = ["disks", "start", "session", "out", "ideal_states"]
    )]
    sierpinski: Option<String>,
    /// How deeply that graph is nested
    #[arg(long, value_name = "T", requires = "sierpinski", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
}

pub(super) fn execute(global: &GlobalArgs, args: GraphArgs) -> Result<()> {
    if let (Some(base), Some(depth)) = (&args.sierpinski, args.depth) {
        return print_facts(&mathematics::sierpinski_indices(base, depth)?);
    }
    if let Some(path) = &args.out {
        // An unknown extension is refused before the slow work.
        GraphFormat::of_path(path)?;
    }
    let chosen = chosen_trial(global, &args)?;
    let problem = match &chosen {
        Some(chosen) => chosen.trial.entry.problem.clone(),
        None => args.problem.into_problem()?,
    };
    if args.ideal_states {
        return output::result_lines(mathematics::ideal_states(&problem)?.iter());
    }
    if args.indices && args.out.is_none() {
        return print_facts(&mathematics::indices(&problem)?);
    }
    let analysis = analyse_graph(&problem, MAX_STATES, &Progress::default())?;
    if let Some(path) = &args.out {
        match &chosen {
            Some(chosen) => save_with_path_of(&chosen.database, &chosen.session, || {
                save_graph(&analysis, SecondPath::Participant(&chosen.trial), path)
            })?,
            None if args.no_longest => save_graph(&analysis, SecondPath::None, path)?,
            None => save_graph(&analysis, SecondPath::Longest, path)?,
        }
        output::message(format!("Wrote {}.", path.display()));
    }
    print_facts(&analysis.facts)?;
    if args.indices {
        print_facts(&mathematics::indices(&problem)?)?;
    }
    Ok(())
}

fn print_facts(facts: &[(&str, String)]) -> Result<()> {
    let facts = facts.iter();
    output::result_lines(facts.map(|(name, value)| format!("{}: {value}", name.to_lowercase())))
}

struct ChosenTrial {
    database: Database,
    session: SessionInfo,
    trial: ScoredTrial,
}

/// Opens the database only if a session is named, because a puzzle's graph needs none.
fn chosen_trial(global: &GlobalArgs, args: &GraphArgs) -> Result<Option<ChosenTrial>> {
    let (Some(session_uid), Some(number)) = (&args.session, args.trial) else {
        return Ok(None);
    };
    let database = global.open_existing_database()?;
    Ok(Some(ChosenTrial {
        session: sessions::by_uid(&database, session_uid)?,
        trial: stored_trial(&database, session_uid, number)?,
        database,
    }))
}
