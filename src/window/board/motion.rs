//! Disks gliding to where the state says they are. It only ever follows: input never waits for it.

use eframe::egui::{Painter, Pos2, emath::easing, pos2};

use super::{Geometry, Palette, paint_disk, paint_stand};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, Piece, State};

const LIFT_TIME: Micros = Micros::from_ms(90);
const MOVE_TIME: Micros = Micros::from_ms(240);
const REFUSAL_TIME: Micros = Micros::from_ms(520);

/// A disk that is off its peg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Hand {
    pub(in crate::window) from: Peg,
    pub(in crate::window) dragged_to: Option<Pos2>,
}

#[derive(Clone, Debug)]
struct Flight {
    path: Vec<Pos2>,
    started: Micros,
    duration: Micros,
}

impl Flight {
    fn at_rest(place: Pos2) -> Self {
        Self {
            path: vec![place],
            started: Micros::ZERO,
            duration: Micros::ZERO,
        }
    }

    fn destination(&self) -> Pos2 {
        self.path.last().copied().unwrap_or_default()
    }

    fn is_over(&self, now: Micros) -> bool {
        now - self.started >= self.duration
    }

    fn position(&self, now: Micros) -> Pos2 {
        if self.is_over(now) {
            return self.destination();
        }
        let legs = || {
            self.path
                .windows(2)
                .map(|ends| (ends[0], ends[1], ends[0].distance(ends[1])))
        };
        let share = easing::quadratic_out(
            ((now - self.started).as_s() / self.duration.as_s()).clamp(0.0, 1.0) as f32,
        );
        let mut left = share * legs().map(|(.., length)| length).sum::<f32>();
        for (from, to, length) in legs() {
            if left < length {
                return from.lerp(to, left / length);
            }
            left -= length;
        }
        self.destination()
    }
}

#[derive(Default)]
pub(in crate::window) struct Motion {
    geometry: Option<Geometry>,
    /// By disk, smallest first.
    flights: Vec<Flight>,
    refused: Option<(Peg, Peg)>,
}

impl Motion {
    /// Sends the top disk of `from` towards `to` and back.
    pub(in crate::window) fn refuse(&mut self, from: Peg, to: Peg) {
        self.refused = Some((from, to));
    }

    pub(in crate::window) fn is_moving(&self, now: Micros) -> bool {
        !self.flights.iter().all(|flight| flight.is_over(now))
    }

    /// Draws the board, and asks for another frame while anything moves.
    pub(in crate::window) fn paint(
        &mut self,
        painter: &Painter,
        geometry: &Geometry,
        palette: Palette,
        state: State,
        hand: Option<Hand>,
        now: Micros,
    ) {
        if self.geometry.replace(*geometry) != Some(*geometry) {
            self.flights = (1..=state.piece_count())
                .map(|disk| Flight::at_rest(geometry.resting(state, disk)))
                .collect();
        }
        let lifted = hand.and_then(|hand| state.top(hand.from));
        let refused = self.refused.take();
        for (flight, disk) in self.flights.iter_mut().zip(1..) {
            let detour = refused
                .filter(|&(from, _)| state.top(from) == Some(disk))
                .map(|(_, to)| to);
            steer(
                flight,
                geometry,
                state,
                disk,
                hand.filter(|_| lifted == Some(disk)),
                detour,
                now,
            );
        }
        paint_stand(painter, geometry);
        let resting = (1..=state.piece_count())
            .rev()
            .filter(|&disk| lifted != Some(disk));
        for disk in resting.chain(lifted) {
            let centre = self.flights[usize::from(disk - 1)].position(now);
            paint_disk(
                painter,
                geometry,
                palette,
                disk,
                centre,
                lifted == Some(disk),
            );
        }
        if self.is_moving(now) {
            painter.ctx().request_repaint();
        }
    }
}

fn steer(
    flight: &mut Flight,
    geometry: &Geometry,
    state: State,
    disk: Piece,
    hand: Option<Hand>,
    detour: Option<Peg>,
    now: Micros,
) {
    let (here, home) = (flight.position(now), geometry.hovering(state.peg_of(disk)));
    let (above, rest) = (pos2(here.x, home.y), geometry.resting(state, disk));
    let (path, duration) = match (hand, detour) {
        (
            Some(Hand {
                dragged_to: Some(pointer),
                ..
            }),
            _,
        ) => (vec![pointer], Micros::ZERO),
        (Some(_), _) => (vec![here, home], LIFT_TIME),
        (None, Some(peg)) => (
            vec![here, above, geometry.hovering(peg), home, rest],
            REFUSAL_TIME,
        ),
        (None, None) if (here.x - rest.x).abs() < 0.25 * geometry.column_width() => {
            (vec![here, rest], MOVE_TIME)
        }
        (None, None) => (vec![here, above, home, rest], MOVE_TIME),
    };
    if detour.is_some() || path.last() != Some(&flight.destination()) {
        *flight = Flight {
            path,
            started: now,
            duration: if geometry.style.still {
                Micros::ZERO
            } else {
                duration
            },
        };
    }
}
