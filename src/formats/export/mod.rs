//! The data as tables for statistics packages, with every score derived afresh from the log.

mod column;
mod columns;
mod folder;
mod formats;
mod graph;
mod listings;
mod manifest;
mod methods;
mod names;
mod rows;
mod selection;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;

pub(crate) use column::About;
pub(crate) use columns::{SESSION_SCORES, TRIAL_SCORES};
pub(crate) use formats::Format;
pub(crate) use graph::{Colour, Drawing, Overlay, STATE_COLOUR, graph_writer, shaded_edges};
pub(crate) use listings::{
    AllocationAudit, write_audit_trail, write_recorded_scores, write_session_list,
};
pub(crate) use selection::Selection;

use crate::error::{Error, Result};
use crate::store::{Change, Store};
use folder::Folder;
use hanoi_core::progress::Progress;
use hanoi_core::text::{counted, quoted};
use rows::Export;
use tables::Layout;

/// Sessions, by why they are not in an export.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct LeftOut {
    pub(crate) simulated: u64,
    pub(crate) pilot: u64,
    pub(crate) excluded: u64,
    pub(crate) by_filters: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub(crate) participants: u64,
    pub(crate) sessions: u64,
    pub(crate) trials: u64,
    pub(crate) attempts: u64,
    pub(crate) left_out: LeftOut,
    /// Sessions that the wide table passes over for another of the same visit.
    pub(crate) repeated_visits: u64,
    pub(crate) groups_withheld: bool,
    /// A code such as `007`, in a format from which Excel makes 7.
    pub(crate) fragile_code: Option<String>,
    pub(crate) replaced_earlier: bool,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = [
            (self.simulated, "simulated session"),
            (self.pilot, "pilot session"),
            (self.excluded, "excluded session"),
            (self.by_filters, "filtered-out session"),
        ];
        let counts: Vec<String> = reasons
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, what)| counted(count, what))
            .collect();
        if counts.is_empty() {
            Ok(())
        } else {
            write!(f, " Left out {}.", counts.join(", "))
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sessions, participants) = (
            counted(self.sessions, "session"),
            counted(self.participants, "participant"),
        );
        let (trials, attempts) = (
            counted(self.trials, "trial"),
            counted(self.attempts, "attempt"),
        );
        write!(
            f,
            "Exported {sessions} of {participants}: {trials}, {attempts}.{}",
            self.left_out
        )?;
        let remarks = [
            (self.repeated_visits > 0).then(|| {
                format!(
                    "{} repeated a visit; the wide table uses the examiner's choice, or else the earliest complete session.",
                    counted(self.repeated_visits, "session")
                )
            }),
            self.groups_withheld.then(|| "The groups of a blinded study are left empty.".into()),
            self.fragile_code.as_ref().map(|code| {
                format!("Excel reads a code such as {} in a CSV file as a number; the workbook format keeps it.", quoted(code))
            }),
            self.replaced_earlier.then(|| "It replaced an earlier export.".into()),
        ];
        remarks
            .into_iter()
            .flatten()
            .try_for_each(|remark| write!(f, " {remark}"))
    }
}

/// Writes the tables, their manifest and a methods paragraph, holding one session's trials in memory at a time.
pub(crate) fn export(
    store: &Store,
    out: &Path,
    format: Format,
    selection: &Selection,
    progress: &Progress,
) -> Result<Summary> {
    let studies = selection.studies(store)?;
    selection.check(store, &studies)?;
    let folder = Folder::prepare(out)?;
    for study in studies
        .iter()
        .filter(|study| study.design.blinded && selection.include_groups)
    {
        store.audit(Change::new(format!(
            "Exported the groups of the blinded study {}",
            quoted(&study.design.name)
        )))?;
    }
    let unwritable = |cause| Error::file("write", out, &cause);
    let (summary, manifest, methods) = store.snapshot(|| {
        let layout = Layout::new(store, &studies, selection, format)?;
        let sink = format.sink(folder.staging(), &layout).map_err(unwritable)?;
        Export::new(store, selection, &studies, &layout, sink, out).run(progress)
    })?;
    folder
        .staging()
        .write(manifest::METHODS, methods.as_bytes())
        .map_err(unwritable)?;
    Ok(Summary {
        replaced_earlier: folder.publish(manifest)?,
        ..summary
    })
}
