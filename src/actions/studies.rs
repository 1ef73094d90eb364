//! Finding studies, setting one up, and changing its design.

use std::path::Path;

use super::Database;
use super::audit::{self, AuditKind, Change};
use crate::error::{RecordError, Result};
use crate::formats::toml_files::load_study;
use crate::research::study::{AllocationKind, Design, Study, StudyId};
use hanoi_core::text::{closest, quoted};

/// In order of name.
pub(crate) fn all(database: &Database) -> Result<Vec<Study>> {
    database.store().studies().all()
}

/// The name matches in any letter case.
pub(crate) fn find(database: &Database, name: &str) -> Result<Option<Study>> {
    database.store().studies().by_name(name)
}

/// A study that must be there.
pub(crate) fn by_name(database: &Database, name: &str) -> Result<Study> {
    if let Some(study) = find(database, name)? {
        return Ok(study);
    }
    let known: Vec<String> = all(database)?
        .into_iter()
        .map(|study| study.design.name)
        .collect();
    let closest = closest(name, known.iter().map(String::as_str)).map(String::from);
    let database = database.store().given_path().to_owned();
    Err(RecordError::UnknownStudy {
        database,
        name: name.into(),
        closest,
        known,
    }
    .into())
}

pub(crate) fn by_id(database: &Database, id: StudyId) -> Result<Study> {
    database.store().studies().by_id(id)
}

/// If a study is named, it must be there.
pub(crate) fn if_named(database: &Database, name: Option<&str>) -> Result<Option<Study>> {
    name.map(|name| by_name(database, name)).transpose()
}

pub(crate) fn named_or_only(database: &Database, name: Option<&str>) -> Result<Study> {
    if let Some(name) = name {
        return by_name(database, name);
    }
    match <[Study; 1]>::try_from(all(database)?) {
        Ok([only]) => Ok(only),
        Err(_) => Err(RecordError::StudyNotNamed.into()),
    }
}

/// A study file that has been read but not saved.
pub(crate) struct StudyFile {
    pub(crate) design: Design,
    /// The stored study that saving it would change.
    pub(crate) replaces: Option<Study>,
}

/// The file is for the study that is named, or else for the one of its own name.
pub(crate) fn read_file(database: &Database, path: &Path, name: Option<&str>) -> Result<StudyFile> {
    let design = load_study(path)?;
    let replaces = match name {
        Some(name) => Some(by_name(database, name)?),
        None => find(database, &design.name)?,
    };
    Ok(StudyFile { design, replaces })
}

pub(crate) fn check_file(path: &Path) -> Result<()> {
    load_study(path).map(drop)
}

/// Sets a study up from a file, or changes it. Returns a message for the user.
pub(crate) fn load_file(database: &Database, path: &Path, name: Option<&str>) -> Result<String> {
    let StudyFile { design, replaces } = read_file(database, path, name)?;
    let verb = match &replaces {
        None => "Set up",
        Some(before) if lifts_blind(&before.design, &design) => "Unblinded",
        Some(_) => "Changed",
    };
    save(database, replaces.map(|study| study.id), &design)?;
    Ok(format!("{verb} the study {}.", quoted(&design.name)))
}

/// Adds a study, or with `id` changes one. A change that would strand recorded data is refused.
pub(crate) fn save(database: &Database, id: Option<StudyId>, design: &Design) -> Result<Study> {
    let design = tidy_design(design)?;
    let store = database.store();
    store.atomically(|| {
        if let Some(other) = find(database, &design.name)?
            && Some(other.id) != id
        {
            return Err(RecordError::StudyNameTaken {
                name: other.design.name,
            }
            .into());
        }
        let before = id.map(|id| store.studies().by_id(id)).transpose()?;
        if let Some(before) = &before {
            check_allocation_still_holds(database, before, &design)?;
            check_data_still_fits(database, before, &design)?;
        }
        store.studies().save(id, &design)?;
        if let Some(description) = describe_change(before.as_ref(), &design) {
            let earlier_text = before.map(|study| study.design.to_text()).transpose()?;
            let change = Change::new(AuditKind::Record, description);
            audit::record(
                database,
                &change.replacing(earlier_text.unwrap_or_default()),
            )?;
        }
        by_name(database, &design.name)
    })
}

/// Changes the study that a form was opened on, unless someone else has changed it since.
pub(crate) fn save_changes(database: &Database, seen: &Study, design: &Design) -> Result<Study> {
    let store = database.store();
    store.atomically(|| {
        if store.studies().by_id(seen.id)?.design != seen.design {
            return Err(RecordError::DesignChangedMeanwhile.into());
        }
        save(database, Some(seen.id), design)
    })
}

/// Checks a design, and drops the protocols that it no longer uses.
fn tidy_design(design: &Design) -> Result<Design> {
    let mut design = Design {
        name: design.name.trim().into(),
        ..design.clone()
    };
    design.check()?;
    let used: Vec<String> = design.protocol_names().cloned().collect();
    design.protocols.retain(|name, _| used.contains(name));
    Ok(design)
}

fn lifts_blind(before: &Design, after: &Design) -> bool {
    before.is_blinded && !after.is_blinded
}

fn describe_change(before: Option<&Study>, after: &Design) -> Option<String> {
    let verb = match before {
        None => "Set up",
        Some(before) if lifts_blind(&before.design, after) => "Unblinded",
        Some(before) if before.design != *after => "Changed the design of",
        Some(_) => return None,
    };
    Some(format!("{verb} the study {}", quoted(&after.name)))
}

fn check_allocation_still_holds(database: &Database, before: &Study, after: &Design) -> Result<()> {
    let allocations = database.store().allocations();
    if !before.design.has_same_allocation(after)
        && allocations.any_drawn(before.id, AllocationKind::Group)?
    {
        return Err(RecordError::AllocationInUse.into());
    }
    if before.design.forms != after.forms
        && allocations.any_drawn(before.id, AllocationKind::Forms)?
    {
        return Err(RecordError::FormsInUse.into());
    }
    if before.design.is_allocation_closed() && !after.is_allocation_closed() {
        return Err(RecordError::AllocationReopened.into());
    }
    Ok(())
}

fn check_data_still_fits(database: &Database, before: &Study, after: &Design) -> Result<()> {
    let studies = database.store().studies();
    for group in studies.groups_in_use(before.id)? {
        // A design that lists no groups accepts any.
        if !after.groups.is_empty() && !after.groups.contains(&group) {
            if before.design.is_blinded {
                // With few participants, the group's name would say who is in it.
                return Err(RecordError::BlindedGroupInUse.into());
            }
            return Err(RecordError::GroupInUse { group }.into());
        }
    }
    for visit in studies.visits_in_use(before.id)? {
        if lists_visit(&before.design, &visit) && !lists_visit(after, &visit) {
            return Err(RecordError::VisitInUse { visit }.into());
        }
    }
    for answer in studies.answers_in_use(before.id)? {
        if !after.accepts_answer(&answer.visit, &answer.field, &answer.value) {
            return Err(RecordError::FieldInUse {
                field: answer.field,
                value: answer.value,
            }
            .into());
        }
    }
    Ok(())
}

fn lists_visit(design: &Design, name: &str) -> bool {
    design.visits.iter().any(|visit| visit.name == name)
}

pub(super) fn visit_names(design: &Design) -> Vec<String> {
    design
        .visits
        .iter()
        .map(|visit| visit.name.clone())
        .collect()
}
