//! Works out a problem's state graph, and saves it as a file.

use std::io::{BufWriter, Write};
use std::path::Path;

use hanoi_core::graph::{Graph, MAX_STATES, View, report};
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::ScoredTrial;

use crate::actions::{Database, audit, report, sessions};
use crate::error::{ExportError, Result};
use crate::files;
use crate::formats::export::{Drawing, GraphFormat, Overlay};
use crate::research::study::SessionInfo;

/// A problem's graph, with its shortest and longest solutions.
pub(crate) struct GraphAnalysis {
    pub(crate) graph: Graph,
    pub(crate) shortest: Overlay,
    pub(crate) longest: Overlay,
    /// Each fact's name and value.
    pub(crate) facts: Vec<(&'static str, String)>,
}

pub(crate) fn analyse_graph(
    problem: &Problem,
    max_states: usize,
    progress: &Progress,
) -> Result<GraphAnalysis> {
    let graph = Graph::of(problem, max_states)?;
    let longest = graph.longest();
    // Both halves of the work can be slow, so look for a cancellation between them.
    progress.advance(0)?;
    Ok(GraphAnalysis {
        shortest: Overlay::shortest(&graph),
        longest: Overlay::longest(&longest),
        facts: report(&graph, &longest),
        graph,
    })
}

/// The graph of a trial's problem, with the shortest solution and the path that was taken.
pub(crate) struct TrialGraph {
    pub(crate) graph: Graph,
    pub(crate) shortest: Overlay,
    pub(crate) participant: Overlay,
}

pub(crate) fn trial_graph(trial: &ScoredTrial, max_states: usize) -> Result<TrialGraph> {
    let Ok(graph) = Graph::of(&trial.entry.problem, max_states) else {
        return Err(ExportError::TooManyStatesToDraw.into());
    };
    Ok(TrialGraph {
        shortest: Overlay::shortest(&graph),
        participant: Overlay::participant(&graph, trial),
        graph,
    })
}

/// One trial of a session, by its number from 1.
pub(crate) fn stored_trial(
    database: &Database,
    session_uid: &str,
    number: u64,
) -> Result<ScoredTrial> {
    let session = sessions::by_uid(database, session_uid)?;
    let trials = sessions::score(database, &session)?.trials;
    let trial_count = trials.len();
    match trials.into_iter().find(|trial| trial.number == number) {
        Some(trial) => Ok(trial),
        None => Err(ExportError::NoSuchTrial {
            number,
            trial_count,
        }
        .into()),
    }
}

/// What a saved graph marks besides the shortest solution.
pub(crate) enum SecondPath<'a> {
    None,
    Longest,
    Participant(&'a ScoredTrial),
}

/// Saves a graph as seen from its clearest side, in the format that the path's extension names.
pub(crate) fn save_graph(
    analysis: &GraphAnalysis,
    second_path: SecondPath<'_>,
    path: &Path,
) -> Result<()> {
    let graph = &analysis.graph;
    let mut overlays = vec![analysis.shortest.clone()];
    match second_path {
        SecondPath::None => {}
        SecondPath::Longest => overlays.push(analysis.longest.clone()),
        SecondPath::Participant(trial) => overlays.push(Overlay::participant(graph, trial)),
    }
    let drawing = Drawing {
        graph,
        overlays: &overlays,
        view: graph.clearest_view(),
    };
    save_drawing(&drawing, path)
}

/// Saves a graph as the window shows it. It takes the problem, so that the window keeps its graph
/// while another thread saves.
pub(crate) fn save_graph_as_seen(
    problem: &Problem,
    overlays: &[Overlay],
    view: View,
    path: &Path,
) -> Result<()> {
    let graph = &Graph::of(problem, MAX_STATES)?;
    save_drawing(
        &Drawing {
            graph,
            overlays,
            view,
        },
        path,
    )
}

/// Runs one of the two functions above, for a graph that shows the path of this session's trial.
pub(crate) fn save_with_path_of(
    database: &Database,
    session: &SessionInfo,
    save: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let change = report::taking_out(database, "Saved the graph of a trial of", session)?;
    audit::record_ahead(database, &change, save)
}

/// Replaces a file only if it is an earlier graph of ours, or empty.
pub(crate) fn save_drawing(drawing: &Drawing<'_>, path: &Path) -> Result<()> {
    let format = GraphFormat::of_path(path)?;
    files::write_signed(path, Drawing::FILE_KIND, |file| {
        let mut out = BufWriter::new(file);
        drawing.write(&mut out, format)?;
        out.flush()
    })
}
