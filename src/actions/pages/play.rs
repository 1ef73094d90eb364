//! Running commands through a session, and storing the events that they cause.

use hanoi_core::micros::Micros;
use hanoi_core::session::{Command, Delivery, Event, ExaminerAction, Phase, Session};

use super::ReplayedSession;
use crate::actions::{Database, sessions};
use crate::error::{DatabaseError, Result};

const NO_EXAMINER: &str = "No examiner was there, so the program chose this.";

/// The session runs ahead of the disk until `store` succeeds. After any failure it must be dropped.
pub(super) struct Play<'a> {
    replayed: &'a mut ReplayedSession,
    unstored: Vec<Event>,
}

impl<'a> Play<'a> {
    pub(super) fn new(replayed: &'a mut ReplayedSession) -> Self {
        Self {
            replayed,
            unstored: Vec::new(),
        }
    }

    pub(super) fn session(&self) -> &Session {
        &self.replayed.session
    }

    pub(super) fn event_count(&self) -> i64 {
        self.replayed.event_count + self.unstored.len() as i64
    }

    pub(super) fn command(&mut self, command: Command, at: Micros) -> Result<()> {
        self.record(self.session().handle(command, at))
    }

    pub(super) fn act(&mut self, action: ExaminerAction, text: &str, at: Micros) -> Result<()> {
        self.record(self.session().handle_examiner_action(action, text, at))
    }

    pub(super) fn record(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        for event in events {
            let applied = self.replayed.session.apply_event(&event);
            applied.map_err(|cause| DatabaseError::RejectedEvent { cause })?;
            self.unstored.push(event);
        }
        Ok(())
    }

    /// Does what the window does in its next frame: brings up the teaching that has fallen due.
    pub(super) fn bring_up_next_screen(&mut self, at: Micros) -> Result<()> {
        let is_between_screens = matches!(
            self.session().phase(),
            Phase::Instructions | Phase::BetweenTrials(_)
        );
        if !is_between_screens {
            return Ok(());
        }
        self.command(Command::Tick, at)?;
        let last_load = self.session().delivery.page_loads.last();
        if self.needs_examiner() && last_load.is_some_and(|load| load.delivery == Delivery::Home) {
            self.decide_about_practice(at)?;
        }
        Ok(())
    }

    pub(super) fn needs_examiner(&self) -> bool {
        self.session().awaits_practice_decision() && self.session().teaching().is_none()
    }

    /// Someone alone who does not pass the practice is taught once more, and then goes on.
    fn decide_about_practice(&mut self, at: Micros) -> Result<()> {
        let notes = &self.session().examiner_notes;
        let action = match notes
            .iter()
            .rfind(|note| note.action != ExaminerAction::Note)
        {
            Some(last) if last.action == ExaminerAction::TeachAgain => ExaminerAction::GoOn,
            _ => ExaminerAction::TeachAgain,
        };
        self.command(Command::Pause, at)?;
        self.act(action, NO_EXAMINER, at)?;
        self.command(Command::Resume, at)
    }

    /// Call it inside a transaction.
    pub(super) fn store(self, database: &Database) -> Result<()> {
        if !self.unstored.is_empty() {
            sessions::append_played(database, &self.replayed.info, &self.unstored)?;
            self.replayed.event_count += self.unstored.len() as i64;
        }
        Ok(())
    }
}
