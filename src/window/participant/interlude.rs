//! The screens around the trials: instructions, what comes between, and the close.

use eframe::egui::{self, Align2, Rect, Stroke, vec2};

use super::controls::button_appears_at;
use super::example::Example;
use super::stage::Stage;
use super::text;
use crate::window::board::{self, Geometry, Palette};
use crate::window::lesson_view::LessonView;
use crate::window::theme;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, Look};
use hanoi_core::session::{EndReason, Session};

const SOLVED_SHOWN_FOR: Micros = Micros::from_ms(3000);

pub(super) struct Rerun {
    view: LessonView,
    again_at: Option<Micros>,
}

impl Rerun {
    pub(super) fn new(entry: &Entry) -> Option<Self> {
        Some(Self {
            view: LessonView::new(&entry.problem).ok()?,
            again_at: None,
        })
    }
}

/// The entry that the instructions and their example are about.
pub(super) fn first_puzzle(session: &Session) -> Option<&Entry> {
    session
        .plan()
        .entries
        .iter()
        .skip(session.entries_done())
        .find(|entry| entry.is_puzzle())
}

fn title(ui: &mut egui::Ui, stage: &Stage<'_>, id: &str, has_button_beside: bool) {
    let down = if stage.is_narrow() {
        [0.01, 0.09]
    } else {
        [0.04, 0.15]
    };
    let right = if has_button_beside {
        stage.side_button().left() - 10.0 * stage.unit
    } else {
        f32::INFINITY
    };
    let rect = stage.part(
        if stage.is_narrow() {
            [0.03, 0.97]
        } else {
            [0.05, 0.95]
        },
        down,
    );
    stage.write(
        ui,
        rect.with_max_x(rect.right().min(right)),
        Align2::LEFT_CENTER,
        &stage.words.say(id),
        stage.strong(38.0),
        theme::INK,
    );
}

pub(super) fn instructions(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    session: &Session,
    example: Option<&mut Example>,
    now: Micros,
) {
    let Some(first) = first_puzzle(session) else {
        message(ui, stage, "ready-first", "", 0.27);
        return stage.show_continue_button(ui);
    };
    let stage = &stage.showing(first);
    title(
        ui,
        stage,
        "instructions-title",
        session.plan().recording.is_some(),
    );
    let (body, how_to) = (
        stage.words.opening(session.plan(), first),
        stage.words.say("how-to-move"),
    );
    let card = if stage.is_narrow() {
        let body = format!("{body}\n{how_to}").replace("\n\n", "\n");
        let edge = if stage.accommodations.large_text {
            0.53
        } else {
            0.47
        };
        stage.write(
            ui,
            stage.part([0.03, 0.97], [0.09, edge]),
            Align2::LEFT_TOP,
            &body,
            stage.regular(22.0),
            theme::INK,
        );
        stage.part([0.1, 0.9], [edge + 0.01, 0.795])
    } else {
        let edge = if stage.accommodations.large_text {
            0.62
        } else {
            0.49
        };
        stage.write(
            ui,
            stage.reading_part([0.05, edge], [0.17, 0.63]),
            Align2::LEFT_TOP,
            &body,
            stage.regular(25.0),
            theme::INK,
        );
        stage.write(
            ui,
            stage.reading_part([0.05, edge], [0.64, 0.79]),
            Align2::LEFT_CENTER,
            &how_to,
            stage.regular(19.0),
            theme::MUTED,
        );
        stage.reading_part([edge + 0.03, 0.95], [0.18, 0.77])
    };
    example
        .into_iter()
        .for_each(|example| example.show(ui, stage, card, now));
    stage.show_continue_button(ui);
}

pub(super) fn between(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session, now: Micros) {
    let Some(next) = session.current_entry() else {
        return;
    };
    let (stage, trial) = (&stage.showing(next), session.trial_just_ended());
    let ended = trial.and_then(|trial| Some((trial, session.entry_of(trial), trial.end?.0)));
    let mut lines = Vec::from_iter(
        ended
            .filter(|&(_, entry, reason)| {
                entry.shown.result_feedback && reason == EndReason::Solved
            })
            .and_then(|(trial, entry, _)| stage.words.result(entry, trial.tally.cost)),
    );
    let last_puzzle = session.trials().last().map(|trial| session.entry_of(trial));
    lines.extend(stage.words.what_changes(
        [ended.map(|(_, entry, _)| entry), last_puzzle],
        next,
        session.is_repeating(),
    ));
    lines.extend(
        next.introduction
            .clone()
            .filter(|_| !session.is_repeating()),
    );
    let (title, of_last) = match ended {
        _ if session.break_until().is_some() => ("break-title", *stage),
        Some((_, entry, reason)) => match text::ending(entry, reason) {
            // What comes is not another of the same.
            "ready-next" if next.manner.kind != entry.manner.kind => ("ready-first", *stage),
            title => (title, stage.showing(entry)),
        },
        None => ("ready-first", *stage),
    };
    // Beside a short message there is room for the animals who have just got home.
    let cheer = ended.filter(|&(_, entry, _)| {
        entry.manner.look == Look::Animals && title == "well-done" && lines.is_empty()
    });
    if let Some((trial, entry, _)) = cheer {
        let geometry = Geometry::picture(
            stage.part([0.2, 0.8], [0.32, 0.66]),
            entry.problem.puzzle.pegs,
            entry.problem.disks(),
        );
        board::paint_state(
            ui.painter(),
            &geometry.styled(of_last.style()),
            Palette::BySize,
            trial.state,
        );
    }
    let body = lines.join("\n\n");
    let top =
        if body.chars().count() > 140 || cheer.is_some() || stage.is_narrow() && !body.is_empty() {
            0.12
        } else {
            0.27
        };
    message(ui, &of_last, title, &body, top);
    if next.manner.progress {
        stepping_stones(ui, stage, session);
    }
    way_on(
        ui,
        stage,
        session.break_until(),
        button_appears_at(session),
        now,
    );
}

/// One for each entry, filled once it is behind. It says nothing of how any went.
fn stepping_stones(ui: &egui::Ui, stage: &Stage<'_>, session: &Session) {
    let (row, count, done) = (
        stage.part([0.1, 0.9], [0.72, 0.78]),
        session.plan().entries.len(),
        session.entries_done(),
    );
    let step = (row.width() / count as f32).min(44.0 * stage.unit)
        * if stage.words.texts.is_right_to_left {
            -1.0
        } else {
            1.0
        };
    for place in 0..count {
        let (centre, ink) = (
            row.center() + vec2(step * (place as f32 - (count - 1) as f32 / 2.0), 0.0),
            stage.ink(theme::GOOD),
        );
        ui.painter().circle(
            centre,
            0.28 * step.abs(),
            if place < done { ink } else { theme::CARD },
            Stroke::new(0.05 * step.abs(), ink),
        );
    }
    let response = ui.interact(row, ui.scope_id().with("progress"), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::accesskit::Role::ProgressIndicator,
            true,
            format!("{done}/{count}"),
        )
    });
}

fn countdown(ui: &mut egui::Ui, stage: &Stage<'_>, rect: Rect, id: &str, left: Micros) {
    let text = stage.words.time(id, left.as_s().ceil() as i64);
    stage.write(
        ui,
        rect,
        Align2::CENTER_CENTER,
        &text,
        stage.regular(24.0),
        theme::MUTED,
    );
    ui.request_repaint_after(Micros(left.0 % 1_000_000).to_duration());
}

/// What is left of a break, and then the button.
pub(super) fn way_on(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    break_until: Option<Micros>,
    button_at: Micros,
    now: Micros,
) {
    match break_until
        .map(|until| until - now)
        .filter(|&left| left > Micros::ZERO)
    {
        Some(left) => countdown(
            ui,
            stage,
            stage.part([0.05, 0.95], [0.8, 0.91]),
            "break-remaining",
            left,
        ),
        None if now < button_at => ui.request_repaint_after((button_at - now).to_duration()),
        None => stage.show_continue_button(ui),
    }
}

pub(super) fn delay(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session, now: Micros) {
    message(ui, stage, "wait-title", "", 0.33);
    let left = session
        .delay_until()
        .map_or(Micros::ZERO, |until| (until - now).max(Micros::ZERO));
    countdown(
        ui,
        stage,
        stage.part([0.05, 0.95], [0.48, 0.6]),
        "wait-remaining",
        left,
    );
}

/// The solution plays over and over until the participant goes on.
pub(super) fn demonstration(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    lesson: Option<&mut Rerun>,
    now: Micros,
) {
    title(ui, stage, "demonstration-title", false);
    if let Some(Rerun { view, again_at }) = lesson {
        let card = stage.part([0.05, 0.95], [0.18, 0.77]);
        stage.card(ui, card);
        if !view.is_playing() {
            let due = *again_at.get_or_insert(
                now + if view.made == 0 {
                    Micros::ZERO
                } else {
                    SOLVED_SHOWN_FOR
                },
            );
            ui.request_repaint_after((due - now).to_duration());
            if again_at.take_if(|due| now >= *due).is_some() {
                view.play(now);
            }
        }
        view.show(
            ui,
            card.shrink(20.0 * stage.unit),
            1.15 * stage.text_unit(),
            (stage.words.texts, stage.style()),
            now,
        );
    }
    stage.show_continue_button(ui);
}

pub(super) fn closing(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session) {
    let stage = &session
        .trials()
        .last()
        .map_or(*stage, |last| stage.showing(session.entry_of(last)));
    let body = session
        .plan()
        .closing
        .clone()
        .unwrap_or_else(|| stage.words.say("closing"));
    message(
        ui,
        stage,
        "closing-title",
        &body,
        if body.chars().count() > 200 {
            0.08
        } else {
            0.27
        },
    );
    let hint = stage.words.say("for-the-examiner");
    stage.write(
        ui,
        stage.part([0.05, 0.95], [0.88, 0.98]),
        Align2::CENTER_CENTER,
        &hint,
        stage.regular(15.0),
        theme::MUTED,
    );
}

/// `top` is a share of the height: a short message sits in the middle of the screen, and a long one needs all of it.
fn message(ui: &mut egui::Ui, stage: &Stage<'_>, title_id: &str, body: &str, top: f32) {
    stage.write(
        ui,
        stage.part([0.05, 0.95], [top, top + 0.13]),
        Align2::CENTER_CENTER,
        &stage.words.say(title_id),
        stage.strong(42.0),
        theme::INK,
    );
    if !body.is_empty() {
        stage.write(
            ui,
            stage.part([0.1, 0.9], [top + 0.16, 0.72]),
            Align2::CENTER_TOP,
            body,
            stage.regular(26.0),
            theme::INK,
        );
    }
}
