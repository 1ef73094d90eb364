//! `hanoi graph`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use super::solve::ProblemArgs;
use crate::error::Result;
use crate::formats::export::{Drawing, Overlay, graph_writer};
use crate::store::Store;
use hanoi_core::graph::{Graph, MAX_STATES, View, report};
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::ScoredTrial;
use hanoi_core::text::{counted, quoted};

#[derive(Args)]
#[command(mut_arg("disks", |disks| disks.required_unless_present("session")))]
pub(super) struct GraphArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Draw a participant's path, from the session with this session_id
    #[arg(long, value_name = "ID", requires = "trial", conflicts_with_all = ["disks", "start", "goal", "pegs", "routes", "costs", "rules"])]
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
}

pub(super) fn run(args: GraphArgs, database: impl FnOnce() -> Result<PathBuf>) -> Result<()> {
    args.out.as_deref().map(graph_writer).transpose()?;
    let trial = args
        .session
        .zip(args.trial)
        .map(|(uid, number)| stored_trial(&database()?, &uid, number))
        .transpose()?;
    let problem = trial.as_ref().map_or_else(
        || args.problem.parse(),
        |trial| Ok(trial.entry.problem.clone()),
    )?;
    let graph = Graph::new(&problem, MAX_STATES)?;
    let longest = graph.longest();
    if let Some(path) = args.out {
        let second = trial.map_or_else(
            || Overlay::longest(&longest),
            |trial| Overlay::participant(&graph, &trial),
        );
        Drawing {
            graph: &graph,
            overlays: &[Overlay::shortest(&graph), second][..if args.no_longest { 1 } else { 2 }],
            view: View::clearest(problem.puzzle.pegs),
        }
        .save(&path)?;
        output::message(format!("Wrote {}.", path.display()));
    }
    let lines = report(&graph, &longest);
    output::results(|out| {
        lines
            .iter()
            .try_for_each(|(name, value)| writeln!(out, "{}: {value}", name.to_lowercase()))
    })
}

fn stored_trial(database: &Path, uid: &str, number: u64) -> Result<ScoredTrial> {
    let store = Store::open_existing(database)?;
    let missing = || {
        format!(
            "{}: there is no session {}. Copy its session_id from an export.",
            database.display(),
            quoted(uid)
        )
    };
    let trials = store
        .score(
            &store.session(uid)?.ok_or_else(missing)?,
            &mut SolverCache::default(),
        )?
        .trials;
    let refusal = format!(
        "That session has {}, and no trial {number}. Choose another --trial.",
        counted(trials.len(), "trial")
    );
    trials
        .into_iter()
        .find(|trial| trial.number == number)
        .ok_or(refusal.into())
}
