//! Everyone who has a link for across the table, with how each is getting on.

use eframe::egui::{RichText, Ui};

use super::status::{self, TabletStatus};
use crate::actions::links::LinkId;
use crate::actions::pages::{Activity, FollowedLink};
use crate::window::kit::{Button, Card, Column, EmptyState, Notice, Table};

pub(super) enum ListAction {
    Open(LinkId),
    ClearFinished,
}

pub(super) fn show(
    ui: &mut Ui,
    links: &[FollowedLink],
    activity: Option<&Activity>,
) -> Option<ListAction> {
    Card::new().show(ui, |ui| {
        if links.is_empty() {
            EmptyState::new("Nobody is on a tablet")
                .advice(
                    "Set a session up under New session, and choose On a tablet. For a study's \
                     participants all at once, start listening and choose A class.",
                )
                .show(ui);
            return None;
        }
        // In a long list, their rows may be out of sight.
        let waiting = Vec::from_iter(links.iter().filter(|link| status::is_waiting(link)));
        if !waiting.is_empty() {
            let codes = Vec::from_iter(waiting.iter().map(|link| link.participant.code.as_str()));
            Notice::caution(format!("Waiting for you: {}", codes.join(", "))).show(ui);
        }
        let opened = show_table(ui, links, activity);
        if links.iter().any(status::is_finished) {
            let clear =
                Button::new("Clear the finished").tooltip("Their sessions stay under Sessions.");
            if clear.show(ui).clicked() {
                return Some(ListAction::ClearFinished);
            }
        }
        opened.map(ListAction::Open)
    })
}

fn show_table(ui: &mut Ui, links: &[FollowedLink], activity: Option<&Activity>) -> Option<LinkId> {
    let columns = [
        Column::text("Participant", 1.6),
        Column::text("Visit", 1.1),
        Column::text("Now", 2.6),
        Column::text("Device", 2.3),
        Column::number("Clock", 1.5),
        Column::number("Moves", 0.9),
        Column::number("Errors", 0.9).tooltip("Rules broken in this problem"),
    ];
    let table = Table::begin(ui, columns);
    let mut opened = None;
    for link in links {
        let status = match &link.session {
            Some(session) => TabletStatus::of(session, activity),
            None => TabletStatus::not_begun(),
        };
        let code = &link.participant.code;
        let cells = [
            RichText::new(code),
            RichText::new(&link.visit),
            RichText::new(status.problem),
            status.tone.text(status.connection),
            RichText::new(status.clock),
            RichText::new(status.moves),
            RichText::new(status.errors),
        ];
        if table.link(ui, &format!("Follow {code}"), cells).clicked() {
            opened = Some(link.id);
        }
    }
    opened
}
