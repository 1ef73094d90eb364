//! The window: the examiner's pages, the participant's screens, and what both share.

mod app;
mod appointment;
mod board;
mod examiner;
mod launch;
mod lesson_view;
mod participant;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub(crate) use appointment::Appointment;
pub(crate) use launch::{announce_without_console, give_session, open_examiner};
