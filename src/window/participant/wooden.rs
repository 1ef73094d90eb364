//! The examiner's screen for a wooden tower: what to set up, and keys for what the participant does.

use eframe::egui::{self, Align2, Key, Rect, vec2};

use super::controls::button_appears_at;
use super::signal::Signal;
use super::stage::Stage;
use super::text::Words;
use super::trial_view::{Scene, TrialView};
use crate::formats::report::words;
use crate::platform::Stamp;
use crate::window::board::{self, Geometry, Hand, Palette};
use crate::window::theme;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, Shown};
use hanoi_core::puzzle::{Outcome, Peg};
use hanoi_core::session::{Breach, Command, Device, Keying, Phase, Session, Trial};

const KEYS: [(Key, &str, Keying); 3] = [
    (
        Key::T,
        "T: two disks at once",
        Keying::Breach(Breach::TwoDisks),
    ),
    (
        Key::D,
        "D: disk on the table",
        Keying::Breach(Breach::DiskOnTable),
    ),
    (Key::Backspace, "Backspace: mis-key", Keying::Correction),
];

#[derive(Default)]
pub(super) struct Keypad {
    /// The first key of a move, and the number of its trial.
    source: Option<(Peg, usize)>,
    pub(super) mirrored: bool,
}

fn button(stage: &Stage<'_>, place: usize) -> Rect {
    let first = stage.side_button();
    first
        .with_max_y(first.top() + 42.0 * stage.unit)
        .translate(vec2(0.0, 50.0 * stage.unit * place as f32))
}

fn message_area(stage: &Stage<'_>) -> Rect {
    stage.part([0.03, 0.97], [0.325, 0.4])
}

impl Keypad {
    fn source(&self, session: &Session) -> Option<Peg> {
        self.source
            .filter(|&(_, trial)| trial == session.trials().len())
            .map(|(peg, _)| peg)
    }

    pub(super) fn forget_first_key(&mut self) {
        self.source = None;
    }

    pub(super) fn command(
        &mut self,
        signal: Signal,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
    ) -> Option<Command> {
        let pressed = |rect: Rect| matches!(signal, Signal::Press(pos, _) if rect.contains(pos));
        let Some(trial) = session.open_trial() else {
            self.mirrored ^= signal == Signal::Other(Key::M) || pressed(button(stage, 0));
            // Space has just confirmed a trial; a second press must not start the next before it is set up.
            let goes_on = signal == Signal::Space || pressed(stage.continue_button());
            return (goes_on && stamp.at >= button_appears_at(session))
                .then_some(Command::Continue);
        };
        if signal == Signal::Space || pressed(message_area(stage)) {
            return Some(Command::Continue);
        }
        let target = stage.board(&session.entry_of(trial).problem).target;
        let peg = match signal {
            Signal::Digit(digit) => Peg::at(digit - 1, target.geometry.pegs),
            Signal::Press(pos, _) => target.peg_at(pos),
            _ => None,
        };
        let special = KEYS.iter().enumerate().find(|&(place, &(key, ..))| {
            signal == Signal::Other(key) || pressed(button(stage, place))
        });
        let keying = match (
            special.map(|(_, &(.., keying))| keying),
            peg,
            self.source(session),
        ) {
            (Some(Keying::Correction), _, Some(_)) if session.awaiting_confirmation().is_none() => {
                None
            }
            (Some(keying), ..) => Some(keying),
            (None, Some(to), Some(from)) => Some(Keying::Move(from, to)),
            (None, Some(from), None) => {
                self.source = Some((from, session.trials().len()));
                return None;
            }
            (None, None, _) => return None,
        };
        self.source = None;
        keying.map(|keying| Command::KeyIn(keying, stamp.input(Device::Examiner)))
    }

    pub(super) fn show_trial(
        &self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        session: &Session,
        view: &mut TrialView,
        scene: &Scene<'_>,
    ) {
        let shown = Shown {
            goal: true,
            clock: true,
            move_count: true,
            optimum: true,
            error_feedback: false,
            ..scene.entry.shown
        };
        let entry = &Entry {
            shown,
            allow_give_up: false,
            ..scene.entry.clone()
        };
        let source = self.source(session).filter(|_| scene.trial.is_some());
        view.show(
            ui,
            stage,
            &Scene {
                entry,
                hand: source.map(|from| Hand {
                    from,
                    dragged_to: None,
                }),
                ..*scene
            },
        );
        for (place, (_, label, _)) in KEYS.iter().enumerate() {
            stage.button(ui, button(stage, place), label, false);
        }
        let (message, colour) = match (session.awaiting_confirmation(), source, scene.trial) {
            (Some(reason), None, _) => (
                format!(
                    "{}. Press Space, or here, to confirm; Backspace if that was a mis-key.",
                    words::end_reason(Some(reason))
                ),
                theme::GOOD,
            ),
            (_, Some(peg), Some(trial)) if trial.state.top(peg).is_none() => (
                format!(
                    "Peg {} has no disk here. Backspace, and check the last move.",
                    peg.index() + 1
                ),
                theme::BAD,
            ),
            (_, Some(peg), _) => (format!("From peg {} to…", peg.index() + 1), theme::INK),
            (_, None, trial) => trial
                .and_then(|trial| last_attempt(trial, view.last_refusal()))
                .unwrap_or((
                    "Key each move as it lands: from, then to.".into(),
                    theme::MUTED,
                )),
        };
        stage.write(
            ui,
            message_area(stage),
            Align2::CENTER_CENTER,
            &message,
            stage.strong(21.0),
            colour,
        );
    }

    /// `words` are the participant's, for the examiner to say.
    pub(super) fn show_set_up(
        &self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        words: Words<'_>,
        session: &Session,
        now: Micros,
    ) {
        let Some(entry) = session.current_entry() else {
            return;
        };
        let (problem, kind) = (
            &entry.problem,
            if entry.practice { "practice " } else { "" },
        );
        let number = session.trials().len();
        let last = session.trials().last().map(|last| {
            format!(
                "Trial {number}: {}. ",
                words::end_reason(last.end.map(|(reason, _)| reason)).to_lowercase()
            )
        });
        let title = format!(
            "{}Set up {kind}trial {}",
            last.unwrap_or_default(),
            number + 1
        );
        stage.write(
            ui,
            stage.part([0.05, 0.75], [0.03, 0.11]),
            Align2::LEFT_CENTER,
            &title,
            stage.strong(30.0),
            theme::INK,
        );
        stage.button(
            ui,
            button(stage, 0),
            if self.mirrored {
                "M: my view, opposite"
            } else {
                "M: participant's view"
            },
            false,
        );
        for (name, across) in [("Start", [0.05, 0.49]), ("Goal", [0.51, 0.95])] {
            let card = stage.part(across, [0.13, 0.52]);
            stage.card(ui, card);
            let (label, rest) = card
                .shrink(12.0 * stage.unit)
                .split_top_bottom_at_fraction(0.16);
            let (picture, numbers) = rest.split_top_bottom_at_fraction(0.85);
            stage.write(
                ui,
                label,
                Align2::CENTER_TOP,
                name,
                stage.strong(20.0),
                theme::INK,
            );
            let geometry = Geometry::picture(picture, problem.puzzle.pegs, problem.disks())
                .styled(stage.style());
            match name {
                "Start" => board::paint_state(
                    ui.painter(),
                    &geometry,
                    Palette::for_goal(problem.goal),
                    problem.start,
                ),
                _ => board::paint_goal(ui.painter(), picture, problem, stage.style()),
            }
            board::paint_peg_numbers(ui.painter(), &geometry, numbers);
        }
        let to_say = if session.phase() == Phase::Instructions {
            vec![words.opening(session.plan(), entry)]
        } else {
            entry
                .introduction
                .clone()
                .filter(|_| !session.is_repeating())
                .into_iter()
                .chain(words.special_rules(problem))
                .collect()
        };
        // A paragraph of its own, since it may run from right to left.
        let before = if words.texts.is_right_to_left {
            "Say:\n"
        } else {
            "Say: "
        };
        let script = (!to_say.is_empty())
            .then(|| format!("{before}{}\n\n", to_say.join(" ").replace("\n\n", " ")));
        let advice = format!(
            "{}Show the goal on a card or a second tower. Peg 1 is on the participant's left. The clock starts when you continue. Escape pauses.",
            script.unwrap_or_default()
        );
        stage.write(
            ui,
            stage.part([0.05, 0.95], [0.55, 0.79]),
            Align2::LEFT_TOP,
            &advice,
            stage.regular(19.0),
            theme::INK,
        );
        super::interlude::way_on(
            ui,
            stage,
            session.break_until(),
            button_appears_at(session),
            now,
        );
    }
}

fn last_attempt(trial: &Trial, refusal: Option<Outcome>) -> Option<(String, egui::Color32)> {
    let last = trial.attempts.last()?;
    let route = last
        .from
        .zip(last.to)
        .map(|(from, to)| format!("{} → {}", from.index() + 1, to.index() + 1))
        .unwrap_or("Rule violation".into());
    Some(match last {
        _ if last.void => (
            "Corrected. Key the move that was really made, if any.".into(),
            theme::CAUTION,
        ),
        _ if last.from.is_none() => (
            format!("{route} noted. Have the disks put back."),
            theme::BAD,
        ),
        _ if refusal == Some(Outcome::EmptyPeg) => (
            format!("{route}: that peg has no disk here. Backspace if it was a mis-key."),
            theme::BAD,
        ),
        _ if refusal.is_some() => (
            format!("{route} breaks a rule. Have the disk put back."),
            theme::BAD,
        ),
        _ => (route, theme::INK),
    })
}
