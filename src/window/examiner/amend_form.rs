//! Marking a session, moving it, or choosing it for its visit. Each takes a reason.

use eframe::egui::Ui;

use crate::actions::amendment_form::{Filing, amend_as_seen, move_session};
use crate::actions::amendments::{Amended, Amendment};
use crate::actions::{Database, audit, studies};
use crate::error::{Error, Result};
use crate::formats::report::words;
use crate::research::study::{Inclusion, SessionInfo};
use crate::window::kit::{Button, Dialog, Field, caption, columns, muted, small};

#[derive(Clone, Copy, PartialEq)]
enum AmendmentKind {
    Mark(Inclusion),
    Move,
    Choose,
}

impl AmendmentKind {
    const ALL: [Self; 5] = [
        Self::Mark(Inclusion::Included),
        Self::Mark(Inclusion::Pilot),
        Self::Mark(Inclusion::Excluded),
        Self::Move,
        Self::Choose,
    ];

    fn label(self) -> &'static str {
        match self {
            Self::Mark(Inclusion::Included) => "Include it again",
            Self::Mark(Inclusion::Pilot) => "Mark it as a pilot: exports leave it out",
            Self::Mark(Inclusion::Excluded) => "Exclude it: exports leave it out",
            Self::Move => "Move it to another participant or visit",
            Self::Choose => "Make it the one that counts, if its visit was given more than once",
        }
    }

    fn is_offered_for(self, session: &SessionInfo) -> bool {
        match self {
            Self::Mark(inclusion) => inclusion != session.inclusion,
            Self::Move => true,
            Self::Choose => session.inclusion == Inclusion::Included && !session.is_chosen,
        }
    }
}

pub(super) enum AmendOutcome {
    /// Holds the session as it is now.
    Amended(Box<SessionInfo>),
    Cancelled,
}

pub(super) struct AmendForm {
    session: SessionInfo,
    kind: Option<AmendmentKind>,
    /// Where a move would take the session.
    destination: Filing,
    reason: String,
    study_names: Vec<String>,
    /// The session's entries in the audit trail.
    earlier_changes: Vec<String>,
    error: Option<Error>,
}

impl AmendForm {
    pub(super) fn new(database: &Database, session: &SessionInfo) -> Self {
        let mut form = Self {
            session: session.clone(),
            kind: None,
            destination: present_filing(session),
            reason: String::new(),
            study_names: Vec::new(),
            earlier_changes: Vec::new(),
            error: None,
        };
        form.error = form.load(database).err();
        form
    }

    fn load(&mut self, database: &Database) -> Result<()> {
        for study in studies::all(database)? {
            self.study_names.push(study.design.name);
        }
        for entry in audit::filings_of(database, &self.session)? {
            let text = words::audit_text(
                &entry.stamp.made_at,
                entry.stamp.who(),
                &entry.change,
                &entry.reason,
            );
            self.earlier_changes.push(text);
        }
        Ok(())
    }

    /// Returns `None` for as long as the form should stay open.
    pub(super) fn show(&mut self, ui: &Ui, database: &Database) -> Option<AmendOutcome> {
        let can_apply = self.kind.is_some() && !self.reason.trim().is_empty();
        let response = Dialog::new("Mark or move this session")
            .wide()
            .error(self.error.as_ref())
            .button((), Button::primary("Apply").enabled(can_apply))
            .show(ui, |ui| self.show_fields(ui));
        if response.pressed.is_some()
            && let Some(kind) = self.kind
        {
            match self.apply(database, kind) {
                Ok(amended) => return Some(AmendOutcome::Amended(Box::new(amended.session))),
                Err(error) => self.error = Some(error),
            }
        }
        response.cancelled.then_some(AmendOutcome::Cancelled)
    }

    fn show_fields(&mut self, ui: &mut Ui) {
        muted(
            ui,
            "Its moves are never touched. The change and its reason go into the audit trail.",
        );
        self.show_kinds(ui);
        if self.kind == Some(AmendmentKind::Move) {
            self.show_destination(ui);
        }
        Field::new("Reason")
            .placeholder("required")
            .text(ui, &mut self.reason);
        if !self.earlier_changes.is_empty() {
            caption(ui, "Earlier changes");
        }
        for change in &self.earlier_changes {
            small(ui, change);
        }
    }

    fn show_kinds(&mut self, ui: &mut Ui) {
        let mut options = Vec::new();
        for kind in AmendmentKind::ALL {
            if kind.is_offered_for(&self.session) {
                options.push((Some(kind), kind.label()));
            }
        }
        Field::new("What to do").radio(ui, &mut self.kind, options);
    }

    fn show_destination(&mut self, ui: &mut Ui) {
        let destination = &mut self.destination;
        columns(ui, 3, |columns| {
            let study = Field::new("Study").placeholder("none");
            study.name_choice(
                &mut columns[0],
                &mut destination.study_name,
                &self.study_names,
            );
            Field::new("Participant").text(&mut columns[1], &mut destination.code);
            Field::new("Visit").text(&mut columns[2], &mut destination.visit);
        });
    }

    fn apply(&self, database: &Database, kind: AmendmentKind) -> Result<Amended> {
        let amendment = match kind {
            AmendmentKind::Mark(inclusion) => Amendment::Mark(inclusion),
            AmendmentKind::Choose => Amendment::Choose,
            AmendmentKind::Move => {
                return move_session(database, &self.session, &self.destination, &self.reason);
            }
        };
        amend_as_seen(database, &self.session, &amendment, &self.reason)
    }
}

fn present_filing(session: &SessionInfo) -> Filing {
    let participant = &session.participant;
    let study_name = participant.study.as_ref().map(|study| study.name.clone());
    Filing {
        study_name: study_name.unwrap_or_default(),
        code: participant.code.clone(),
        visit: session.visit.clone(),
    }
}
