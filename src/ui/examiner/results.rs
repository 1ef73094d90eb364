//! One session's results: the headlines, then each trial.

use eframe::egui::{RichText, Ui};

use super::trial_page::TrialPage;
use super::words::{self, definition, or_dash, seconds};
use crate::puzzle::Solvers;
use crate::scoring::{ScoredSession, ScoredTrial};
use crate::session::Status;
use crate::store::Store;
use crate::study::SessionInfo;
use crate::ui::theme;
use crate::ui::widgets::{self, Heading, Table, Task, Tone};

pub(super) struct Results {
    info: SessionInfo,
    scored: Option<Task<ScoredSession>>,
    opened: Option<TrialPage>,
}

impl Results {
    pub(super) fn new(info: SessionInfo) -> Self {
        Self { info, scored: None, opened: None }
    }

    /// True when the examiner wants the list again.
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let Some(page) = &mut self.opened else {
            return widgets::scrolling(ui, "results", |ui| self.show_session(ui, store));
        };
        let (who, height) = (words::participant(&self.info.participant), ui.available_height());
        if widgets::scrolling(ui, "trial", |ui| page.show(ui, &who, height)) {
            self.opened = None;
        }
        false
    }

    fn show_session(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let info = &self.info;
        let scoring = self.scored.get_or_insert_with(|| {
            let (mut task, path, info) = (Task::default(), store.path().to_owned(), info.clone());
            task.start(ui.ctx(), move |_| Store::open_existing(&path)?.score(&info, &mut Solvers::default()));
            task
        });
        let occasion = format!("{} · {} · {}", info.visit, info.protocol, words::moment(info.started_at));
        let back =
            widgets::page_title_with_back(ui, &words::participant(&info.participant), &occasion, "← All sessions");
        if let Some(scored) = scoring.show(ui) {
            if let Some(caveat) = caveat(scored) {
                widgets::notice(ui, Tone::Caution, &caveat);
            }
            headlines(ui, scored);
            ui.add_space(2.0);
            let chosen = widgets::card(ui, "", |ui| trials(ui, &scored.trials));
            self.opened = chosen.map(|trial| TrialPage::new(ui.ctx(), trial.clone()));
            widgets::small(
                ui,
                "Choose a trial to see the path that was taken. Those in italics are practice or repeats, and are not in the scores above. The scores have no norms.",
            );
        }
        back
    }
}

fn caveat(scored: &ScoredSession) -> Option<String> {
    let cause = match scored.status {
        Status::Completed => return None,
        Status::Discontinued => {
            return Some(
                "The discontinue rule ended this session. The problems that were not given count as failed.".into(),
            );
        }
        Status::Aborted => "The examiner ended this session early.",
        Status::Interrupted => {
            "The program or the computer stopped during this session. Every move before that is here."
        }
        Status::Running => "This session is still being given.",
    };
    Some(format!(
        "{cause}{}",
        if scored.scores.complete { "" } else { " It is incomplete, so it has no efficiency score." }
    ))
}

fn headlines(ui: &mut Ui, scored: &ScoredSession) {
    let scores = &scored.scores;
    let of_planned = format!("of {}{}", words::problems_asked(scores), if scores.complete { "" } else { " given" });
    let mut tiles = vec![
        (
            "Efficiency",
            "efficiency_score",
            or_dash(scores.efficiency_score.map(|score| format!("{score:.0}"))),
            "of 100".into(),
        ),
        ("Solved", "problems_solved", scores.problems_solved.to_string(), of_planned.clone()),
        ("Optimally", "problems_solved_optimally", scores.problems_solved_optimally.to_string(), of_planned),
        ("Violations", "total_rule_violations", scores.total_rule_violations.to_string(), "in all".into()),
        ("Planning", "first_move_median_ms", seconds(scores.first_move_median), "median".into()),
    ];
    if let Some((points, possible)) = scores.points.zip(scores.points_possible) {
        tiles.push(("Points", "points", points.to_string(), format!("of {possible}")));
    }
    ui.columns(tiles.len(), |columns| {
        for (ui, (title, column, value, scale)) in columns.iter_mut().zip(tiles) {
            let tile = widgets::card_frame().inner_margin(12).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(title).font(theme::strong(14.0)));
                ui.label(RichText::new(value).font(theme::strong(26.0)).color(theme::ACCENT));
                widgets::small(ui, &scale);
            });
            tile.response.on_hover_text(definition(column));
        }
    });
}

/// The trial that was clicked, if one was.
fn trials<'a>(ui: &mut Ui, trials: &'a [ScoredTrial]) -> Option<&'a ScoredTrial> {
    if trials.is_empty() {
        widgets::muted(ui, "No trial was begun.");
        return None;
    }
    let table = Table::begin(
        ui,
        [
            Heading::text("Trial", 0.7),
            Heading::text("Problem", 2.0),
            Heading::text("Result", 1.9),
            Heading::number("Disks", 0.8, ""),
            Heading::number("Moves", 1.0, definition("moves")),
            Heading::number("Optimum", 1.15, "The fewest possible moves or, where routes have costs, the least cost."),
            Heading::number("Violations", 1.2, definition("rule_violations")),
            Heading::number("Slips", 0.8, definition("slips")),
            Heading::number("Planning", 1.1, definition("first_move_ms")),
            Heading::number("Time", 1.1, definition("total_ms")),
        ],
    );
    let mut chosen = None;
    for trial in trials {
        let scores = &trial.scores;
        let in_cost = |cost: Option<u64>| cost.map(|cost| format!("cost {cost}"));
        let cells = [
            trial.number.to_string(),
            if trial.exposure > 1 {
                format!("{} (try {})", trial.entry.id, trial.exposure)
            } else {
                trial.entry.id.clone()
            },
            words::end_reason(trial.end_reason).into(),
            trial.entry.problem.disks().to_string(),
            in_cost(scores.in_cost.spent).unwrap_or_else(|| scores.moves.to_string()),
            in_cost(scores.in_cost.optimal).unwrap_or_else(|| or_dash(scores.in_moves.optimal)),
            scores.rule_violations.to_string(),
            scores.slips.to_string(),
            seconds(scores.first_move),
            seconds(scores.total),
        ];
        let shown = |cell: String| {
            if trial.counts_in_score { RichText::new(cell) } else { RichText::new(cell).color(theme::MUTED).italics() }
        };
        if table.link(ui, &format!("Open trial {}", trial.number), cells.map(shown)).clicked() {
            chosen = Some(trial);
        }
    }
    chosen
}
