//! The list of past sessions.

use eframe::egui::{Button, RichText, Ui};

use super::results::Results;
use crate::error::Result;
use crate::formats::report::words;
use crate::research::study::{Inclusion, SessionInfo};
use crate::store::Store;
use crate::window::theme;
use crate::window::widgets::{self, Heading, Table, Task};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::SessionScores;
use hanoi_core::session::Status;

const PAGE_LENGTH: u32 = 25;

pub(crate) struct Listed {
    pub(super) info: SessionInfo,
    /// A damaged log spoils only its own row.
    pub(super) outcome: Result<(Status, SessionScores)>,
}

/// One page of the list, and whether older sessions follow.
pub(crate) fn list(store: &Store, search: &str, page: u32) -> Result<(Vec<Listed>, bool)> {
    // A list can still be read where the database cannot be written.
    let _ = store.close_abandoned_sessions();
    let mut sessions = store.search_sessions(search, page * PAGE_LENGTH, PAGE_LENGTH + 1)?;
    let has_older = sessions.len() > PAGE_LENGTH as usize;
    sessions.truncate(PAGE_LENGTH as usize);
    let mut solvers = SolverCache::default();
    let listed = |info| Listed {
        outcome: store
            .score(&info, &mut solvers)
            .map(|scored| (scored.status, scored.scores)),
        info,
    };
    Ok((sessions.into_iter().map(listed).collect(), has_older))
}

#[derive(Default)]
pub(super) struct Sessions {
    search: String,
    page: u32,
    listing: Task<(Vec<Listed>, bool)>,
    opened: Option<Results>,
}

impl Sessions {
    pub(super) fn open(&mut self, info: SessionInfo) {
        self.opened = Some(Results::new(info));
    }

    pub(super) fn back_to_list(&mut self) {
        self.opened = None;
        self.listing.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store, now: Micros) {
        match &mut self.opened {
            Some(results) => {
                if results.show(ui, store, now) {
                    self.back_to_list();
                }
            }
            None => widgets::scrolling(ui, "sessions", |ui| self.show_list(ui, store)),
        }
    }

    fn show_list(&mut self, ui: &mut Ui, store: &Store) {
        widgets::page_title(
            ui,
            "Sessions",
            "The newest first. Choose one to see its results.",
        );
        let search = ui.allocate_ui([320.0, 60.0].into(), |ui| {
            widgets::field(
                ui,
                "Find a participant",
                &mut self.search,
                "any part of the code",
            )
        });
        if search.inner.changed() {
            self.page = 0;
            self.listing.clear();
        }
        let (search, page) = (self.search.clone(), self.page);
        self.listing
            .ensure(ui.ctx(), store, move |store, _| list(store, &search, page));
        ui.add_space(4.0);
        let Some((rows, has_older)) = self.listing.show(ui) else {
            return;
        };
        let has_older = *has_older;
        let empty = if self.search.trim().is_empty() {
            "No sessions yet. Give one from New session, and it will appear here."
        } else {
            "No session has such a participant code."
        };
        let chosen = widgets::card(ui, "", |ui| {
            if rows.is_empty() {
                Err(widgets::muted(ui, empty))
            } else {
                Ok(table(ui, rows))
            }
        });
        if let Ok(Some(info)) = chosen {
            self.open(info);
        }
        if has_older || self.page > 0 {
            ui.horizontal(|ui| {
                for (label, page) in [
                    ("Newer", self.page.checked_sub(1)),
                    ("Older", has_older.then_some(self.page + 1)),
                ] {
                    if let (true, Some(page)) = (
                        ui.add_enabled(page.is_some(), Button::new(label)).clicked(),
                        page,
                    ) {
                        self.page = page;
                        self.listing.clear();
                    }
                }
            });
        }
    }
}

/// The session that was clicked, if one was.
pub(super) fn table(ui: &mut Ui, rows: &[Listed]) -> Option<SessionInfo> {
    let table = Table::begin(
        ui,
        [
            Heading::text("Participant", 2.3),
            Heading::text("Visit", 1.2),
            Heading::text("Protocol", 1.4),
            Heading::text("Started", 2.2),
            Heading::text("Status", 1.5),
            Heading::number("Solved", 1.1, words::definition("problems_solved")),
            Heading::number("Efficiency", 1.2, words::definition("efficiency_score")),
        ],
    );
    let mut chosen = None;
    for Listed { info, outcome } in rows {
        let scores = outcome.as_ref().ok().map(|(_, scores)| scores);
        let status = match outcome {
            _ if info.inclusion == Inclusion::Pilot => RichText::new("Pilot").color(theme::CAUTION),
            _ if info.inclusion == Inclusion::Excluded => {
                RichText::new("Excluded").color(theme::CAUTION)
            }
            Ok((status @ (Status::Completed | Status::Discontinued), _)) => {
                RichText::new(words::status(*status))
            }
            Ok((status, _)) => RichText::new(words::status(*status)).color(theme::CAUTION),
            Err(_) => RichText::new("Damaged").color(theme::BAD),
        };
        let cells = [
            RichText::new(words::participant(&info.participant)).color(theme::ACCENT),
            RichText::new(&info.visit),
            RichText::new(&info.protocol),
            RichText::new(words::start_time(info)),
            status,
            RichText::new(words::or_dash(scores.map(|scores| {
                format!(
                    "{} of {}",
                    scores.problems_solved,
                    words::problems_asked(scores)
                )
            }))),
            RichText::new(words::or_dash(
                scores
                    .and_then(|scores| scores.efficiency_score)
                    .map(|score| format!("{score:.0}")),
            )),
        ];
        if table
            .link(
                ui,
                &format!("Open {}, {}", info.participant.code, info.visit),
                cells,
            )
            .clicked()
        {
            chosen = Some(info.clone());
        }
    }
    chosen
}
