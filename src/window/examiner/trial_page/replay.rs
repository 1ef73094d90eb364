//! How far the replay of a trial has got, and the board as it then stands.

use eframe::egui::{Painter, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::State;
use hanoi_core::scoring::{ScoredAttempt, ScoredTrial};

use crate::window::board::{Animation, Geometry, HeldPiece};

pub(super) struct Replay {
    trial: ScoredTrial,
    /// How many of the trial's attempts have been replayed.
    position: usize,
    /// While the replay plays, the time on the window's clock that stands for the trial's onset.
    onset: Option<Micros>,
    motion: Animation,
}

impl Replay {
    pub(super) fn new(trial: ScoredTrial) -> Self {
        Self {
            trial,
            position: 0,
            onset: None,
            motion: Animation::default(),
        }
    }

    pub(super) fn trial(&self) -> &ScoredTrial {
        &self.trial
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn is_playing(&self) -> bool {
        self.onset.is_some()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.next_attempt().is_none()
    }

    pub(super) fn latest_attempt(&self) -> Option<&ScoredAttempt> {
        self.trial.attempts[..self.position].last()
    }

    fn next_attempt(&self) -> Option<&ScoredAttempt> {
        self.trial.attempts.get(self.position)
    }

    pub(super) fn state(&self) -> State {
        match self.latest_attempt() {
            Some(attempt) => attempt.state_after,
            None => self.trial.entry.problem.start,
        }
    }

    /// Plays on from the latest attempt. A replay that has ended starts again.
    pub(super) fn play(&mut self, now: Micros) {
        if self.is_at_end() {
            self.position = 0;
        }
        let latest = self.latest_attempt();
        let elapsed = latest.and_then(|attempt| attempt.recorded.drop);
        self.onset = Some(now - elapsed.unwrap_or_default());
    }

    pub(super) fn pause(&mut self) {
        self.onset = None;
    }

    pub(super) fn pause_at(&mut self, position: usize) {
        self.pause();
        if position == self.position + 1 {
            self.step();
        } else {
            self.position = position;
        }
    }

    /// While the replay plays, makes every attempt whose time has come.
    pub(super) fn advance_to(&mut self, now: Micros) {
        let Some(onset) = self.onset else {
            return;
        };
        while let Some(next) = self.next_attempt() {
            // An attempt that was recorded without a time is made at once.
            let is_due = next.recorded.drop.is_none_or(|drop| drop <= now - onset);
            if !is_due {
                return;
            }
            self.step();
        }
        self.pause();
    }

    /// Makes the next attempt. One that broke a rule is shown going out and coming back.
    fn step(&mut self) {
        let Some(attempt) = self.next_attempt() else {
            return;
        };
        let recorded = attempt.recorded;
        let was_refused = attempt.outcome.is_violation() && !recorded.void;
        self.position += 1;
        if was_refused && let Some((from, to)) = recorded.from.zip(recorded.to) {
            self.motion.refuse(from, to);
        }
    }

    /// The disk that the participant had picked up at this moment, and not yet put down.
    fn lifted_disk(&self, now: Micros) -> Option<HeldPiece> {
        let elapsed = now - self.onset?;
        let next = self.next_attempt()?.recorded;
        if elapsed < next.pickup? {
            return None;
        }
        Some(HeldPiece {
            from: next.from?,
            dragged_to: None,
        })
    }

    pub(super) fn paint_board(&mut self, painter: &Painter, rect: Rect, now: Micros) {
        let problem = &self.trial.entry.problem;
        let geometry = Geometry::for_play(rect, problem);
        let state = self.state();
        let lifted_disk = self.lifted_disk(now);
        self.motion
            .paint_frame(painter, &geometry, state, lifted_disk, now);
    }
}
