//! The foot of the page: what is about to start, what speaks against it, and the button.

use eframe::egui::Ui;

use super::choices::Missing;
use crate::actions::Database;
use crate::actions::allocation::IfDoubtful;
use crate::actions::session_setup::{self, SessionSetup};
use crate::actions::session_start::SessionRequest;
use crate::error::{Error, RecordError, Result};
use crate::window::kit::{self, Button, ButtonRow, Field, Notice};

const WAY_BACK: &str = "To get the screen back: Ctrl+Shift+E, or hold the top left corner.";

pub(in crate::window::examiner) enum Start {
    Here(SessionRequest),
    OnTablet(Box<SessionSetup>),
}

enum Place {
    Here,
    Tablet,
}

#[derive(Default)]
pub(super) struct StartBar {
    /// A check reads the database, so it is repeated only when the setup changes.
    last_check: Option<Check>,
    failure: Option<Error>,
}

struct Check {
    setup: SessionSetup,
    /// The warnings, or why the session cannot start.
    outcome: Result<Vec<String>>,
    /// Why a draw that the session needs would be refused. The outcome is what would remain.
    doubtful_draw: Option<Error>,
    /// The examiner's override of that refusal. It holds for this setup only.
    allocates_here: bool,
}

impl Check {
    fn new(database: &Database, setup: SessionSetup) -> Self {
        let mut outcome = session_setup::check(database, &setup);
        let mut doubtful_draw = None;
        if let Err(Error::Record(RecordError::DoubtfulDraw { .. })) = outcome {
            doubtful_draw = outcome.err();
            outcome = session_setup::check(database, &allocating_here(&setup));
        }
        Self {
            setup,
            outcome,
            doubtful_draw,
            allocates_here: false,
        }
    }
}

fn allocating_here(setup: &SessionSetup) -> SessionSetup {
    SessionSetup {
        if_doubtful: IfDoubtful::AllocateHere,
        ..setup.clone()
    }
}

impl StartBar {
    pub(super) fn set_failure(&mut self, error: Error) {
        self.failure = Some(error);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        setup: Result<SessionSetup, Missing>,
    ) -> Option<Start> {
        let summary = match &setup {
            Ok(setup) => summarise(setup),
            Err(missing) => missing.advice().into(),
        };
        self.update_check(database, setup.ok());
        self.show_notices(ui);
        self.offer_override(ui);
        let startable = self.startable_check();
        let on_tablet = Button::new("On a tablet")
            .tooltip(
                "Shows a QR code, which opens the test in a tablet's browser. You follow it here.",
            )
            .enabled(startable.is_some_and(|check| !check.setup.is_wooden));
        let start = Button::primary("Start session").enabled(startable.is_some());
        let place = ButtonRow::new()
            .button(Place::Tablet, on_tablet)
            .button(Place::Here, start)
            .show_beside(ui, |ui| show_summary(ui, &summary))?;
        let check = self.startable_check()?;
        let setup = match check.doubtful_draw {
            Some(_) => allocating_here(&check.setup),
            None => check.setup.clone(),
        };
        Some(match place {
            Place::Here => Start::Here(SessionRequest::Start(Box::new(setup))),
            Place::Tablet => Start::OnTablet(Box::new(setup)),
        })
    }

    fn update_check(&mut self, database: &Database, setup: Option<SessionSetup>) {
        let checked_setup = self.last_check.as_ref().map(|check| &check.setup);
        if checked_setup == setup.as_ref() {
            return;
        }
        self.last_check = setup.map(|setup| Check::new(database, setup));
    }

    fn startable_check(&self) -> Option<&Check> {
        let check = self.last_check.as_ref()?;
        let may_draw = check.doubtful_draw.is_none() || check.allocates_here;
        (check.outcome.is_ok() && may_draw).then_some(check)
    }

    fn offer_override(&mut self, ui: &mut Ui) {
        if let Some(check) = &mut self.last_check
            && check.doubtful_draw.is_some()
        {
            if !check.allocates_here {
                kit::show_error(ui, check.doubtful_draw.as_ref());
            }
            Field::new("Allocate here anyway").checkbox(ui, &mut check.allocates_here);
        }
    }

    fn show_notices(&self, ui: &mut Ui) {
        match self.last_check.as_ref().map(|check| &check.outcome) {
            Some(Ok(warnings)) if !warnings.is_empty() && self.startable_check().is_some() => {
                Notice::caution(warnings.join("\n")).show(ui);
            }
            Some(Err(refusal)) => kit::show_error(ui, Some(refusal)),
            Some(Ok(_)) | None => {}
        }
        kit::show_error(ui, self.failure.as_ref());
    }
}

fn show_summary(ui: &mut Ui, summary: &str) {
    kit::compact(ui, |ui| {
        kit::one_line(ui, summary);
        kit::small(ui, WAY_BACK);
    });
}

/// Such as `P1 · visit2 · standard · 10 to 15 minutes`.
fn summarise(setup: &SessionSetup) -> String {
    let mut parts = vec![setup.code.as_str(), setup.visit.as_str()];
    if let Some(protocol) = &setup.protocol {
        parts.push(&protocol.name);
        parts.push(&protocol.length);
    }
    if let Some(visit) = setup.planned_visit()
        && visit.protocols_by_group.is_empty()
    {
        parts.push(&visit.protocol);
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}
