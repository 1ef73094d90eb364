//! One session as a clinician reads it. The results page and the PDF both show this.

mod chart;
mod layout;
mod pdf;
mod plots;
mod trends;
pub(crate) mod words;

use std::io::Write;
use std::path::Path;

pub(crate) use chart::{Anchor, Chart, Mark};
pub(crate) use pdf::Paper;
pub(crate) use plots::{history_chart, history_warning, moves_chart, thinking_chart};
pub(crate) use trends::{change_chart, learning_chart, means_chart};

use crate::error::Result;
use crate::files;
use crate::research::assessment::{Assessment, Case, Reference};
use crate::research::study::{ParticipantId, SessionInfo};
use crate::store::Store;
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::Solvers;

#[derive(Clone)]
pub(crate) struct Dossier {
    /// The participant's sessions up to this one, earliest first.
    pub(crate) history: Vec<Case>,
    pub(crate) current: Case,
    pub(crate) assessment: Assessment,
}

/// A participant's sessions, earliest first.
pub(crate) fn cases(
    store: &Store,
    participant: ParticipantId,
    solvers: &mut Solvers,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for info in store.sessions_of(participant)? {
        match store.score(&info, solvers) {
            // Excluding a damaged session is the way to go on without it.
            Err(_) if info.standing != crate::research::study::Standing::Included => {}
            scored => cases.push(Case {
                scored: scored?,
                info,
            }),
        }
    }
    Ok(cases)
}

impl Dossier {
    /// `references` are used besides the site's own.
    pub(crate) fn load(
        store: &Store,
        session: &SessionInfo,
        mut references: Vec<Reference>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut solvers = Solvers::default();
        let mut history = cases(store, session.participant.id, &mut solvers)?;
        let place = history
            .iter()
            .position(|case| case.info.id == session.id)
            .ok_or_else(|| "That session is no longer in the database.".to_owned())?;
        history.truncate(place + 1);
        let (current, previous) = (
            history[place].clone(),
            Assessment::baseline(&history[..place], &history[place]),
        );
        references.extend(store.file_references()?);
        for group in store.control_groups()? {
            let members = store.members_of(&group.group)?;
            progress.set_total(members.len() as u64);
            let sessions_of = |id| {
                progress.advance(1)?;
                let mut cases = cases(store, id, &mut solvers)?;
                // Only their session scores are needed, and a group can be large.
                cases
                    .iter_mut()
                    .for_each(|case| case.scored.trials = Vec::new());
                Ok(cases)
            };
            let controls = members
                .into_iter()
                .map(|member| member.id)
                .map(sessions_of)
                .collect::<Result<Vec<_>>>()?;
            references.extend(group.references(&controls, previous, &current));
        }
        Ok(Self {
            assessment: Assessment::new(&history[..place], &current, &references),
            current,
            history,
        })
    }

    /// Gives a message for whoever asked.
    pub(crate) fn save_pdf(&self, path: &Path, paper: Paper) -> Result<String> {
        if !path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
        {
            return Err(format!(
                "{}: the report is a PDF. End the name with .pdf.",
                path.display()
            )
            .into());
        }
        let sheets = layout::lay_out(self, paper);
        let bytes = sheets.to_pdf(&format!("{} report", files::SIGNATURE))?;
        files::write_signed(path, "report", |file| file.write_all(&bytes))?;
        let lost = if sheets.lacked_glyphs() {
            " Some letters are in none of its fonts, and are shown as question marks."
        } else {
            ""
        };
        Ok(format!("Saved {}.{lost}", path.display()))
    }
}
