//! How a session is presented to one participant: its language, accommodations and recordings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::session_lookup::usual_accommodations;
use super::session_setup::SessionSetup;
use super::{Database, database, media};
use crate::error::{RecordError, Result, WebError};
use crate::formats::fonts;
use crate::formats::locale::{Language, Languages, Texts, english_name};
use crate::platform::is_wav;
use crate::research::study::{DEFAULT_LANGUAGE, Participant};
use hanoi_core::protocol::{Accommodations, EntryKind, LookVersion, Plan, Protocol};
use hanoi_core::text::quoted;

pub(super) struct Presentation {
    pub(super) language: String,
    pub(super) texts: Texts,
    pub(super) plan: Plan,
    /// What the examiner should know beforehand. None of it stops a session.
    pub(super) warnings: Vec<String>,
}

impl Presentation {
    pub(super) fn new(
        database: &Database,
        setup: &SessionSetup,
        protocol: &Protocol,
        known: Option<&Participant>,
        seed: u32,
    ) -> Result<Self> {
        let mut warnings = Vec::new();
        let languages = database::languages(database);
        let requested = setup.language.as_ref().or(protocol.language.as_ref());
        let language = match requested {
            Some(requested) => languages.named(requested)?,
            None => own_language(&languages, known, &mut warnings)?,
        };
        let texts = Texts::load(language)?;
        if language.is_model_translated() {
            let name = english_name(&language.code);
            warnings.push(format!(
                "The {name} screens are model-translated. Have a native speaker check them."
            ));
        }
        warnings.extend(texts.warnings.clone());

        let mut plan = Plan {
            has_wooden_tower: setup.is_wooden,
            accommodations: choose_accommodations(database, setup, known, &mut warnings)?,
            translation: texts.origin.clone(),
            ..protocol.plan(seed)
        };
        if setup
            .study
            .as_ref()
            .is_some_and(|study| study.design.keeps_first_release)
        {
            plan.has_teaching = false;
            plan.look_version = LookVersion::First;
            plan.pictures.clear();
        }
        warnings.extend(changed_screens_warning(database, setup, &plan)?);
        if plan.has_wooden_tower && has_baseline(&plan) {
            return Err(RecordError::BaselineOnWoodenTower.into());
        }
        resolve_pictures(database, &mut plan, protocol)?;
        warnings.extend(font_warning(&plan));
        warnings.extend(resolve_recordings(
            database,
            &mut plan,
            protocol,
            &language.code,
        ));
        Ok(Self {
            language: language.code.clone(),
            texts,
            plan,
            warnings,
        })
    }
}

/// The language in the participant's record, or else English.
pub(super) fn own_language<'a>(
    languages: &'a Languages,
    known: Option<&Participant>,
    warnings: &mut Vec<String>,
) -> Result<&'a Language> {
    let recorded = known.map_or("", |known| &known.details.language);
    if !recorded.is_empty() {
        if let Ok(language) = languages.named(recorded) {
            return Ok(language);
        }
        warnings.push(format!(
            "Their language is {}, which Hanoi Lab does not have, so the screens will be in English.",
            quoted(recorded)
        ));
    }
    languages.named(DEFAULT_LANGUAGE)
}

fn choose_accommodations(
    database: &Database,
    setup: &SessionSetup,
    known: Option<&Participant>,
    warnings: &mut Vec<String>,
) -> Result<Accommodations> {
    if setup.is_wooden {
        return Ok(Accommodations::default());
    }
    if let Some(chosen) = setup.accommodations {
        return Ok(chosen);
    }
    let usual = usual_accommodations(database, known)?;
    let in_use = usual.descriptions();
    if !in_use.is_empty() {
        warnings.push(format!("As in their last session: {}.", in_use.join(", ")));
    }
    Ok(usual)
}

/// Warns if the study's latest session had the first release's screens, and this one will not.
fn changed_screens_warning(
    database: &Database,
    setup: &SessionSetup,
    plan: &Plan,
) -> Result<Option<String>> {
    let has_first_screens =
        |plan: &Plan| plan.look_version == LookVersion::First && !plan.has_teaching;
    let Some(study) = &setup.study else {
        return Ok(None);
    };
    if has_first_screens(plan) || plan.has_wooden_tower {
        return Ok(None);
    }
    let store = database.store();
    let latest = store.sessions().latest_given_in(study.id)?;
    let latest = latest.and_then(|info| store.events().replay(&info).ok());
    let has_changed = latest.is_some_and(|session| has_first_screens(session.plan()));
    Ok(has_changed.then(|| {
        "This study's last session had the first release's look and instructions, and this one will \
         not. To keep them, tick that in the study's design."
            .into()
    }))
}

fn has_baseline(plan: &Plan) -> bool {
    plan.entries
        .iter()
        .any(|entry| entry.options.kind == EntryKind::Baseline)
}

/// Warns if the protocol's own texts have a letter that the bundled fonts lack.
fn font_warning(plan: &Plan) -> Option<String> {
    let introductions = plan.entries.iter().flat_map(|entry| &entry.introduction);
    let own_texts = plan
        .instructions
        .iter()
        .chain(&plan.closing)
        .chain(introductions);
    let letter = own_texts
        .flat_map(|text| fonts::missing_letters(text))
        .next()?;
    Some(format!(
        "The protocol has letters, such as {letter}, that need a font of this computer's. Try it first."
    ))
}

/// Gives each recording its whole path: beside the protocol's file, or else in the site's folder.
///
/// Returns a warning for each that will not play.
fn resolve_recordings(
    database: &Database,
    plan: &mut Plan,
    protocol: &Protocol,
    language: &str,
) -> BTreeSet<String> {
    let site_folder = database::site_folder(database, "recordings");
    let mut warnings = BTreeSet::new();
    for recording in plan.recordings_mut() {
        let name = recording.replace("{language}", language);
        let found = find_file(protocol, &site_folder, &name);
        if !found.as_deref().is_some_and(is_wav) {
            warnings.insert(format!(
                "The recording {} is missing, or is no WAV file, and will not play. Put it beside \
                 the protocol's file, or in {}.",
                quoted(&name),
                site_folder.display()
            ));
        }
        *recording = match found {
            Some(path) => path.to_string_lossy().into(),
            None => name,
        };
    }
    warnings
}

/// The same for the pictures. They are the test's material, so it cannot begin without them.
fn resolve_pictures(database: &Database, plan: &mut Plan, protocol: &Protocol) -> Result<()> {
    let folder = database::site_folder(database, "pictures");
    for picture in &mut plan.pictures {
        let Some(path) = find_file(protocol, &folder, picture) else {
            let name = picture.clone();
            return Err(WebError::PictureMissing { name, folder }.into());
        };
        media::check_picture(&path)?;
        *picture = path.to_string_lossy().into();
    }
    Ok(())
}

fn find_file(protocol: &Protocol, site_folder: &Path, name: &str) -> Option<PathBuf> {
    let folders = protocol.folder.iter().map(Path::new).chain([site_folder]);
    folders
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}
