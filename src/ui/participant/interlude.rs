//! The screens around the trials: instructions, what comes between, and the close.

use eframe::egui::{self, Align2};

use super::controls::button_appears_at;
use super::example::Example;
use super::stage::{Stage, write};
use super::text;
use crate::micros::Micros;
use crate::protocol::Entry;
use crate::session::{EndReason, Session};
use crate::ui::lesson_view::LessonView;
use crate::ui::theme;

const SOLVED_SHOWN_FOR: Micros = Micros::from_ms(3000);

pub(super) struct Rerun {
    view: LessonView,
    again_at: Option<Micros>,
}

impl Rerun {
    pub(super) fn new(entry: &Entry) -> Option<Self> {
        Some(Self { view: LessonView::new(&entry.problem).ok()?, again_at: None })
    }
}

pub(super) fn instructions(
    ui: &mut egui::Ui,
    stage: &Stage,
    session: &Session,
    example: Option<&mut Example>,
    now: Micros,
) {
    let Some(first) = session.current_entry() else { return };
    write(
        ui,
        stage.part([0.05, 0.95], [0.05, 0.15]),
        Align2::LEFT_CENTER,
        text::INSTRUCTIONS_TITLE,
        stage.strong(38.0),
        theme::INK,
    );
    let opening = text::opening(session.plan(), first);
    let body = text::special_rules(&first.problem).into_iter().fold(opening, |body, rule| format!("{body}\n\n{rule}"));
    write(ui, stage.part([0.05, 0.49], [0.18, 0.63]), Align2::LEFT_TOP, &body, stage.regular(25.0), theme::INK);
    write(
        ui,
        stage.part([0.05, 0.49], [0.64, 0.77]),
        Align2::LEFT_BOTTOM,
        text::HOW_TO_MOVE,
        stage.regular(19.0),
        theme::MUTED,
    );
    if let Some(example) = example {
        example.show(ui, stage, stage.part([0.52, 0.95], [0.18, 0.77]), now);
    }
    continue_button(ui, stage);
}

pub(super) fn between(ui: &mut egui::Ui, stage: &Stage, session: &Session, now: Micros) {
    let Some(next) = session.current_entry() else { return };
    let mut title = text::READY_FIRST;
    let mut lines = Vec::new();
    if let Some(last) = session.trials().last() {
        let (entry, reason) = (session.entry_of(last), last.end.map_or(EndReason::Aborted, |(reason, _)| reason));
        title = text::ending(reason, entry.shown.result_feedback);
        if entry.shown.result_feedback && reason == EndReason::Solved {
            lines.push(text::result(entry, last.tally.cost));
        }
        lines.extend(what_changes(entry, next, session.is_repeating()).into_iter().map(String::from));
    }
    lines.extend(next.introduction.clone().filter(|_| !session.is_repeating()));
    if session.break_until().is_some() {
        title = text::BREAK_TITLE;
    }
    message(ui, stage, title, &lines.join("\n\n"));
    way_on(ui, stage, session.break_until(), button_appears_at(session), now);
}

/// What is left of a break, and then the button.
pub(super) fn way_on(ui: &mut egui::Ui, stage: &Stage, break_until: Option<Micros>, button_at: Micros, now: Micros) {
    match break_until.map(|until| until - now).filter(|&left| left > Micros::ZERO) {
        Some(left) => {
            let countdown = text::break_remaining(left.as_s().ceil() as i64);
            write(
                ui,
                stage.part([0.1, 0.9], [0.8, 0.91]),
                Align2::CENTER_CENTER,
                &countdown,
                stage.regular(24.0),
                theme::MUTED,
            );
            ui.request_repaint_after(Micros(left.0 % 1_000_000).to_duration());
        }
        None if now < button_at => ui.request_repaint_after((button_at - now).to_duration()),
        None => continue_button(ui, stage),
    }
}

fn what_changes(last: &Entry, next: &Entry, is_repeat: bool) -> Vec<&'static str> {
    let mut lines = Vec::from_iter(match (last.practice, next.practice) {
        _ if is_repeat => Some(text::SAME_AGAIN),
        (_, true) => Some(text::NEXT_PRACTICE),
        (true, false) => Some(text::PRACTICE_OVER),
        (false, false) => None,
    });
    let (old_rules, rules) = (text::special_rules(&last.problem), text::special_rules(&next.problem));
    if rules != old_rules || last.problem.puzzle != next.problem.puzzle && !rules.is_empty() {
        lines.extend(if rules.is_empty() { vec![text::USUAL_RULES_AGAIN] } else { rules });
    }
    lines
}

/// The solution plays over and over until the participant goes on.
pub(super) fn demonstration(ui: &mut egui::Ui, stage: &Stage, lesson: Option<&mut Rerun>, now: Micros) {
    write(
        ui,
        stage.part([0.05, 0.95], [0.05, 0.15]),
        Align2::LEFT_CENTER,
        text::DEMONSTRATION_TITLE,
        stage.strong(38.0),
        theme::INK,
    );
    if let Some(Rerun { view, again_at }) = lesson {
        let card = stage.part([0.05, 0.95], [0.18, 0.77]);
        stage.card(ui, card);
        if !view.is_playing() {
            let due = *again_at.get_or_insert(now + if view.made == 0 { Micros::ZERO } else { SOLVED_SHOWN_FOR });
            ui.request_repaint_after((due - now).to_duration());
            if again_at.take_if(|due| now >= *due).is_some() {
                view.play(now);
            }
        }
        view.show(ui, card.shrink(20.0 * stage.unit), 1.15 * stage.unit, now);
    }
    continue_button(ui, stage);
}

pub(super) fn closing(ui: &mut egui::Ui, stage: &Stage, session: &Session) {
    message(ui, stage, text::CLOSING_TITLE, session.plan().closing.as_deref().unwrap_or(text::CLOSING));
    write(
        ui,
        stage.part([0.1, 0.9], [0.91, 0.97]),
        Align2::CENTER_CENTER,
        text::FOR_THE_EXAMINER,
        stage.regular(15.0),
        theme::MUTED,
    );
}

fn message(ui: &mut egui::Ui, stage: &Stage, title: &str, body: &str) {
    // A short message sits in the middle of the screen; a long one needs all of it.
    let top = if body.chars().count() > 200 { 0.08 } else { 0.27 };
    write(ui, stage.part([0.1, 0.9], [top, top + 0.12]), Align2::CENTER_CENTER, title, stage.strong(42.0), theme::INK);
    if !body.is_empty() {
        write(
            ui,
            stage.part([0.12, 0.88], [top + 0.16, 0.77]),
            Align2::CENTER_TOP,
            body,
            stage.regular(26.0),
            theme::INK,
        );
    }
}

fn continue_button(ui: &mut egui::Ui, stage: &Stage) {
    stage.button(ui, stage.continue_button(), text::CONTINUE, true);
    write(
        ui,
        stage.part([0.1, 0.9], [0.915, 0.975]),
        Align2::CENTER_CENTER,
        text::OR_SPACE,
        stage.regular(17.0),
        theme::MUTED,
    );
}
