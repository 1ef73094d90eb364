//! Marking a session, moving it, or choosing it for its visit. Each takes a reason.

use eframe::egui::Ui;

use crate::error::{Error, Result};
use crate::formats::report::words;
use crate::research::study::{Inclusion, SessionInfo};
use crate::store::{Amendment, Store};
use crate::window::widgets;
use hanoi_core::text::quoted;

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Mark(Inclusion),
    Move,
    Choose,
}

pub(super) struct AmendForm {
    session: SessionInfo,
    wanted: Option<Wanted>,
    studies: Vec<String>,
    study: String,
    code: String,
    visit: String,
    reason: String,
    history: Vec<String>,
    failure: Option<Error>,
}

impl AmendForm {
    pub(super) fn new(store: &Store, session: &SessionInfo) -> Self {
        let (trail, studies) = (
            store.audit_of(session.id),
            store.studies().unwrap_or_default(),
        );
        Self {
            session: session.clone(),
            wanted: None,
            studies: studies.into_iter().map(|study| study.design.name).collect(),
            study: session
                .participant
                .study
                .as_ref()
                .map(|study| study.name.clone())
                .unwrap_or_default(),
            code: session.participant.code.clone(),
            visit: session.visit.clone(),
            reason: String::new(),
            history: trail.iter().flatten().map(words::audit_line).collect(),
            failure: trail.err(),
        }
    }

    /// Shows the form if there is one, and closes it when done. Gives the session once it has changed.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, store: &Store) -> Option<SessionInfo> {
        let form = open.as_mut()?;
        let (save, cancel) =
            widgets::dialog(ui, "Mark or move this session", 620.0, |ui| form.fields(ui));
        let saved = form.wanted.filter(|_| save).and_then(|wanted| {
            store
                .atomically(|| form.save(store, wanted))
                .map_err(|error| form.failure = Some(error))
                .ok()
        });
        if cancel || saved.is_some() {
            *open = None;
        }
        saved
    }

    fn fields(&mut self, ui: &mut Ui) -> (bool, bool) {
        widgets::muted(
            ui,
            "Its moves are never touched. The change and its reason go into the audit trail.",
        );
        let is_included = self.session.inclusion == Inclusion::Included;
        let choices = [
            (Wanted::Mark(Inclusion::Included), "Include it again"),
            (
                Wanted::Mark(Inclusion::Pilot),
                "Mark it as a pilot: exports leave it out",
            ),
            (
                Wanted::Mark(Inclusion::Excluded),
                "Exclude it: exports leave it out",
            ),
            (Wanted::Move, "Move it to another participant or visit"),
            (
                Wanted::Choose,
                "Make it the one that counts, if its visit was given more than once",
            ),
        ];
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            for (wanted, label) in choices {
                if wanted != Wanted::Mark(self.session.inclusion)
                    && (wanted != Wanted::Choose || is_included && !self.session.is_chosen)
                {
                    ui.radio_value(&mut self.wanted, Some(wanted), label);
                }
            }
        });
        if self.wanted == Some(Wanted::Move) {
            ui.columns(3, |columns| {
                widgets::listed_field(
                    &mut columns[0],
                    "Study",
                    &mut self.study,
                    "none",
                    &self.studies,
                );
                widgets::field(&mut columns[1], "Participant", &mut self.code, "");
                widgets::field(&mut columns[2], "Visit", &mut self.visit, "");
            });
        }
        widgets::field(ui, "Reason", &mut self.reason, "required");
        self.history
            .iter()
            .for_each(|line| drop(widgets::small(ui, line)));
        widgets::failure(ui, &self.failure);
        widgets::confirm_or_cancel(
            ui,
            "Apply",
            self.wanted.is_some() && !self.reason.trim().is_empty(),
        )
    }

    fn save(&self, store: &Store, wanted: Wanted) -> Result<SessionInfo> {
        let amendment = match wanted {
            Wanted::Mark(standing) => Amendment::Mark(standing),
            Wanted::Choose => Amendment::Choose,
            Wanted::Move => {
                let to = store.participant(
                    store.find_study(&self.study)?.map(|study| study.id),
                    &self.code,
                )?;
                let to = to.ok_or_else(|| {
                    format!(
                        "There is no participant {} there. Check the code, or add them first.",
                        quoted(&self.code)
                    )
                })?;
                Amendment::Move {
                    to: Box::new(to),
                    visit: self.visit.clone(),
                }
            }
        };
        store.amend(&self.session.uid, &amendment, &self.reason)
    }
}
