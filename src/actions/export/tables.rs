//! Exports the data as tables for statistics packages, with every score derived afresh from the log.

use std::path::{Path, PathBuf};

use hanoi_core::progress::Progress;
use hanoi_core::text::quoted;

use super::folder::ExportFolder;
use super::manifest::Manifest;
use super::selection::Selection;
use super::sharing::{SHARING_FILE, Sharing, check_key_file};
use super::summary::ExportSummary;
use super::walk::{Exported, Walk};
use crate::actions::Database;
use crate::actions::audit::{self, AuditKind, Change};
use crate::error::Result;
use crate::formats::export::{Format, Layout, MANIFEST_FILE, METHODS_FILE, Methods, UsedDesign};
use crate::platform::{documents_folder, wall_time};
use crate::research::study::Study;
use crate::store::Store;

/// A folder among the user's documents, named after today.
pub(crate) fn default_export_folder() -> PathBuf {
    let today = wall_time().format("%Y-%m-%d");
    documents_folder().join(format!("Hanoi Lab export {today}"))
}

/// Writes the tables, a methods paragraph and a manifest into a folder. An earlier export there is
/// replaced only once the new one is whole.
pub(crate) fn export_tables(
    database: &Database,
    path: &Path,
    format: Format,
    selection: &Selection,
    progress: &Progress,
) -> Result<ExportSummary> {
    let store = database.store();
    let studies = selection.studies(database)?;
    selection.check(store, &studies)?;
    let folder = ExportFolder::open(path, MANIFEST_FILE)?;
    if let Some(key_file) = &selection.key_file {
        check_key_file(key_file, path)?;
    }
    if selection.include_groups {
        audit_unblinding(database, &studies)?;
    }
    let change = Change::new(AuditKind::DataOut, describe(format, selection));
    audit::record_ahead(database, &change, || {
        write_and_publish(store, studies, format, selection, folder, progress)
    })
}

/// A folder's name is the user's own and could name a participant, so it stays out of the trail.
fn describe(format: Format, selection: &Selection) -> String {
    let mut parts = vec![match &selection.study {
        Some(study) => format!("Exported the study {} as {}", quoted(study), format.name()),
        None => format!("Exported the database as {}", format.name()),
    }];
    let is_filtered = !selection.groups.is_empty()
        || !selection.visits.is_empty()
        || selection.from.or(selection.to).is_some();
    for (applies, words) in [
        (is_filtered, "in part"),
        (selection.include_birth_dates, "with birth dates"),
        (selection.include_notes, "with notes"),
        (selection.is_for_sharing, "de-identified"),
        (selection.key_file.is_some(), "with a key to the codes"),
    ] {
        if applies {
            parts.push(words.into());
        }
    }
    parts.join(", ")
}

fn write_and_publish(
    store: &Store,
    studies: Vec<Study>,
    format: Format,
    selection: &Selection,
    folder: ExportFolder,
    progress: &Progress,
) -> Result<ExportSummary> {
    let key_file = selection.key_file.as_deref();
    // One snapshot makes the tables agree with one another, even while a session is being given.
    let exported =
        store.snapshot(|| write_files(store, studies, format, selection, &folder, progress))?;
    // The key comes first, since a copy that has lost its key cannot be given one later.
    if let Some((sharing, key_file)) = exported.sharing.as_ref().zip(key_file) {
        sharing.write_key(key_file)?;
    }
    let manifest = Manifest::new(format, selection, &exported, wall_time());
    let published = folder.publish(manifest, exported.tables.data_sha256)?;
    let mut summary = exported.summary;
    summary.has_replaced_earlier = published.has_replaced_other_data;
    if let Some(sharing) = exported.sharing {
        summary.sharing_notes = sharing.notes(key_file, published.other_file_count);
    }
    Ok(summary)
}

fn write_files(
    store: &Store,
    mut studies: Vec<Study>,
    format: Format,
    selection: &Selection,
    folder: &ExportFolder,
    progress: &Progress,
) -> Result<Exported> {
    let single_study = selection.single_study(&studies);
    let contents = selection.contents(store, &studies)?;
    let mut shown_contents = contents.clone();
    let mut sharing = None;
    if selection.is_for_sharing {
        let sharing = sharing.insert(Sharing::new(
            store,
            &studies,
            single_study,
            &contents.visits,
        )?);
        sharing.disguise_contents(&mut shown_contents);
        for study in &mut studies {
            sharing.disguise_design(&mut study.design);
        }
    }
    let layout = Layout::new(format, &studies, shown_contents)?;
    let walk = Walk::new(store, selection, &contents, &layout, progress, sharing);
    let exported = walk.run(single_study, folder)?;
    let methods = draft_methods(store, &studies, selection, &exported)?;
    folder.explain(folder.staging().write_file(METHODS_FILE, &methods))?;
    if let Some(sharing) = &exported.sharing {
        let changes = sharing.list_changes(&layout.contents, &exported.protocols);
        folder.explain(folder.staging().write_file(SHARING_FILE, &changes))?;
    }
    Ok(exported)
}

/// The entry comes before any group is read, so that even an export that fails leaves one.
fn audit_unblinding(database: &Database, studies: &[Study]) -> Result<()> {
    for study in studies {
        if study.design.is_blinded {
            let name = quoted(&study.design.name);
            let words = format!("Exported the groups of the blinded study {name}");
            audit::record(database, &Change::new(AuditKind::DataOut, words))?;
        }
    }
    Ok(())
}

fn draft_methods(
    store: &Store,
    studies: &[Study],
    selection: &Selection,
    exported: &Exported,
) -> Result<String> {
    let mut designs = Vec::new();
    for study in studies {
        let assignments = store.allocations().of_study(study.id)?.into_iter();
        designs.push(UsedDesign {
            design: &study.design,
            drawn: assignments
                .map(|assignment| assignment.sequence.kind)
                .collect(),
        });
    }
    let methods = Methods {
        designs: &designs,
        protocols: &exported.protocols,
        session_count: exported.summary.sessions,
        participant_count: exported.summary.participants,
        left_out_sentence: exported.summary.left_out.sentence(),
        can_have_simulated: selection.include_simulated,
    };
    Ok(methods.draft())
}
