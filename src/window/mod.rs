//! The window: the examiner's pages, the participant's screens, and what both share.

mod after_session;
mod app;
mod bidi;
mod board;
mod examiner;
mod graphics;
mod kit;
mod launch;
mod lesson_view;
mod native;
mod participant;
mod probe;
mod rescue;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub(crate) use crate::actions::appointment::{Appointment, Request};
#[cfg(feature = "bench")]
pub(crate) use examiner::list_sessions;
pub(crate) use launch::{announce_without_console, give_session, measure_window, open_examiner};
