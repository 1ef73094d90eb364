//! The window: the examiner's pages, the participant's screens, and what both share.

mod after_session;
mod app;
mod bidi;
mod board;
mod display_fit;
mod examiner;
mod font_texture;
mod gate;
mod graph_view;
mod graphics;
mod kit;
mod launch;
mod lesson_view;
mod native;
mod partial_drawing;
mod participant;
mod probe;
mod rescue;
#[cfg(test)]
mod tests;
mod theme;
mod typing_order;
mod unlock_form;

pub(crate) use launch::{announce_without_console, give_session, measure_window, open_examiner};
