//! `hanoi report`.

use std::path::PathBuf;

use clap::Args;

use super::output;
use crate::error::Result;
use crate::formats::import::{MAX_REFERENCE_FILE_MB, read_references};
use crate::formats::report::{Paper, SessionReport};
use crate::formats::text::read_text;
use crate::research::study::Inclusion;
use crate::store::Store;
use hanoi_core::text::quoted;

#[derive(Args)]
pub(super) struct ReportArgs {
    /// The participant's code
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    participant: String,
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,
    /// Report on the latest session of this visit [default: the latest session of all]
    #[arg(long, value_name = "NAME")]
    visit: Option<String>,
    /// The paper size
    #[arg(long, default_value = Paper::A4.name(), value_parser = super::one_of(Paper::NAMES, Paper::ALL), ignore_case = true)]
    paper: Paper,
    /// A file of reference values, used besides those loaded under Settings
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
}

pub(super) fn run(store: &Store, study: Option<&str>, args: &ReportArgs) -> Result<()> {
    let (participant, code) = (
        super::participant(store, study, &args.participant)?,
        quoted(&args.participant),
    );
    let sessions = store.sessions_of(participant.id)?;
    let session = sessions
        .iter()
        .filter(|session| {
            args.visit
                .as_ref()
                .is_none_or(|visit| *visit == session.visit)
        })
        .max_by_key(|session| session.inclusion == Inclusion::Included)
        .ok_or_else(|| {
            match sessions
                .iter()
                .map(|session| quoted(&session.visit))
                .collect::<Vec<_>>()
                .join(", ")
            {
                visits if visits.is_empty() => {
                    format!("{code} has no session to report on. Give one first.")
                }
                visits => format!("{code} has no such visit. Choose from {visits}."),
            }
        })?;
    let read = |path: &PathBuf| {
        read_references(
            &path.to_string_lossy(),
            &read_text(path, MAX_REFERENCE_FILE_MB)?,
        )
    };
    let references = args
        .reference
        .iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?
        .concat();
    let dossier = output::with_progress(|progress| {
        SessionReport::load(store, session, references, progress)
    })?;
    dossier.save_pdf(&args.out, args.paper).map(output::message)
}
