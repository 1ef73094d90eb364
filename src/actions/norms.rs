//! Building local norms from a group, and saving them or putting them to use.

use std::path::Path;

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::text::counted;

use super::audit::{self, AuditKind, Change};
use super::{Database, references, report, studies};
use crate::error::{Error, NormError, Result};
use crate::files;
use crate::formats::import::read_stored_references;
use crate::formats::reference_columns::{NORMS_KIND, write_references};
use crate::research::assessment::{LocalNorms, NormOptions};
use crate::research::study::{checked_name, comparison_key};

/// Whom to build norms from. What is `None` sets no limit.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct NormGroup {
    pub(crate) study: Option<String>,
    pub(crate) group: Option<String>,
}

impl NormGroup {
    /// The norms' source, if the user gives none.
    fn description(&self) -> String {
        let names = self.study.iter().chain(&self.group).map(String::as_str);
        match names.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => "everyone tested".into(),
            names => names,
        }
    }

    pub(crate) fn file_name(&self) -> String {
        format!("norms {}.csv", files::safe_file_stem(&self.description()))
    }
}

pub(crate) fn build(
    database: &Database,
    whom: &NormGroup,
    options: &NormOptions,
    progress: &Progress,
) -> Result<LocalNorms> {
    let mut options = options.clone();
    options.source = match options.source.trim() {
        "" => whom.description(),
        typed => checked_name("source", typed)?,
    };
    let store = database.store();
    let study = studies::if_named(database, whom.study.as_deref())?;
    let group_key = whom.group.as_deref().map(comparison_key);
    let histories = store.snapshot(|| {
        let mut members = Vec::new();
        let study = study.map(|study| study.id);
        store.participants().for_each(study, |participant| {
            // A blinded study's groups are never loaded, so they match nothing.
            if group_key.is_none() || participant.group.as_deref().map(comparison_key) == group_key
            {
                members.push(participant);
            }
            Ok(())
        })?;
        report::score_members(store, &members, &mut SolverCache::default(), progress)
    })?;
    Ok(LocalNorms::build(&histories, &options)?)
}

/// Returns a message for the user.
pub(crate) fn save(database: &Database, norms: &LocalNorms, path: &Path) -> Result<String> {
    if !files::has_extension(path, "csv") {
        return Err(NormError::NotCsvName { path: path.into() }.into());
    }
    let change = Change::new(AuditKind::DataOut, "Saved local norms");
    audit::record_ahead(database, &change, || {
        files::write_signed(path, NORMS_KIND, |file| {
            write_references(file, norms.references())
        })
    })?;
    Ok(format!(
        "Saved {} of summary figures in {}. Any site can load it as reference values.",
        counted(norms.references().count(), "row"),
        path.display()
    ))
}

/// Keeps them as if a file of this name had been loaded. Returns a message for the user.
pub(crate) fn put_to_use(database: &Database, norms: &LocalNorms, name: &str) -> Result<String> {
    let mut text = Vec::new();
    write_references(&mut text, norms.references())
        .map_err(|cause| Error::file("write", Path::new(name), &cause))?;
    let text = String::from_utf8_lossy(&text);
    // What cannot be read back would stop every report.
    read_stored_references(name, &text)?;
    references::save_file(database, name, &text)?;
    Ok(format!("They are in use, as {name}."))
}
