//! What a session will be like for one participant: its language, its accommodations and its recordings.

use std::collections::BTreeSet;

use super::appointment::Appointment;
use crate::error::Result;
use crate::formats::fonts;
use crate::formats::locale::{Texts, english_name};
use crate::platform::is_wav;
use crate::research::study::{DEFAULT_LANGUAGE, Participant};
use crate::store::Store;
use hanoi_core::protocol::{Accommodations, EntryKind, Plan, Protocol};
use hanoi_core::text::quoted;

pub(crate) struct Staging {
    pub(crate) language: String,
    pub(crate) texts: Texts,
    pub(crate) plan: Plan,
    /// What the examiner should know beforehand. None of it stops a session.
    pub(crate) warnings: Vec<String>,
}

/// Those of someone's last session on this kind of screen, so that their sessions stay comparable.
pub(crate) fn usual_accommodations(
    store: &Store,
    known: Option<&Participant>,
) -> Result<Accommodations> {
    let sessions = known
        .map(|known| store.sessions_of(known.id))
        .transpose()?
        .unwrap_or_default();
    let mut plans = sessions
        .iter()
        .rev()
        .filter(|info| info.import.is_none())
        .filter_map(|info| store.replay(info).ok());
    Ok(plans
        .find(|session| !session.plan().wooden)
        .map(|session| session.plan().accommodations)
        .unwrap_or_default())
}

impl Staging {
    pub(crate) fn new(
        appointment: &Appointment,
        protocol: &Protocol,
        known: Option<&Participant>,
        store: &Store,
        seed: u32,
    ) -> Result<Self> {
        let (languages, mut warnings) = (store.languages(), Vec::new());
        let recorded = known
            .map(|known| &known.details.language)
            .filter(|language| !language.is_empty());
        let language = match (
            appointment.language.as_ref().or(protocol.language.as_ref()),
            recorded,
        ) {
            (Some(picked), _) => languages.named(picked)?,
            (None, Some(recorded)) if let Ok(language) = languages.named(recorded) => language,
            (None, recorded) => {
                warnings.extend(recorded.map(|recorded| {
                    format!(
                        "Their language is {}, which Hanoi Lab does not have, so the screens will be in English.",
                        quoted(recorded)
                    )
                }));
                languages.named(DEFAULT_LANGUAGE)?
            }
        };
        let texts = Texts::load(language)?;
        warnings.extend(language.is_model_translated().then(|| {
            format!(
                "The {} screens are model-translated. Have a native speaker check them.",
                english_name(&language.code)
            )
        }));
        warnings.extend(texts.warnings.clone());

        let accommodations = match appointment.accommodations {
            _ if appointment.wooden => Accommodations::default(),
            Some(chosen) => chosen,
            None => usual_accommodations(store, known)?,
        };
        let carried = accommodations.in_use();
        warnings.extend(
            (appointment.accommodations.is_none() && !carried.is_empty())
                .then(|| format!("As in their last session: {}.", carried.join(", "))),
        );
        let mut plan = Plan {
            wooden: appointment.wooden,
            accommodations,
            translation: texts.origin.clone(),
            ..protocol.plan(seed)
        };
        if plan.wooden
            && plan
                .entries
                .iter()
                .any(|entry| entry.manner.kind == EntryKind::Baseline)
        {
            return Err(
                "This protocol has a motor baseline, which needs the screen. Choose another for a wooden tower."
                    .to_owned()
                    .into(),
            );
        }
        let own_words = plan
            .instructions
            .iter()
            .chain(&plan.closing)
            .chain(plan.entries.iter().flat_map(|entry| &entry.introduction));
        let unbundled = own_words
            .flat_map(|text| fonts::missing_letters(text))
            .next();
        warnings.extend(unbundled.map(|letter| {
            format!("The protocol has letters, such as {letter}, that need a font of this computer's. Try it first.")
        }));
        warnings.extend(find_recordings(&mut plan, protocol, &language.code, store));
        Ok(Self {
            language: language.code.clone(),
            texts,
            plan,
            warnings,
        })
    }
}

/// Gives each its whole path: beside the protocol's file, or else in the site's folder. Warns of any that will not play.
fn find_recordings(
    plan: &mut Plan,
    protocol: &Protocol,
    language: &str,
    store: &Store,
) -> BTreeSet<String> {
    let (site, mut warnings) = (store.site_folder("recordings"), BTreeSet::new());
    for recording in plan.recordings_mut() {
        let name = recording.replace("{language}", language);
        let found = protocol
            .folder
            .iter()
            .map(std::path::Path::new)
            .chain([site.as_path()])
            .map(|folder| folder.join(&name))
            .find(|path| path.is_file());
        if !found.as_deref().is_some_and(is_wav) {
            warnings.insert(format!("The recording {} is missing, or is no WAV file, and will not play. Put it beside the protocol's file, or in {}.", quoted(&name), site.display()));
        }
        *recording = found.map_or(name, |path| path.to_string_lossy().into());
    }
    warnings
}
