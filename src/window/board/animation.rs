//! Pieces gliding to where the state says they are.
//!
//! The animation only follows the state. Input never waits for it.

use eframe::egui::emath::easing;
use eframe::egui::{Painter, Pos2, pos2};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, Piece, State};

use super::{Geometry, paint_lifted_piece, paint_piece, paint_stand};
use crate::window::partial_drawing;

/// A little under a sixtieth of a second, so that no refresh of a screen is missed. Without this, a
/// desktop that has no refresh to wait for would be flooded with frames.
const FRAME_INTERVAL: Micros = Micros::from_ms(14);
/// Without a graphics card, the desktop cannot time a press while it copies a frame.
const SOFTWARE_FRAME_INTERVAL: Micros = Micros::from_ms(30);
const LIFT_TIME: Micros = Micros::from_ms(90);
const MOVE_TIME: Micros = Micros::from_ms(240);
const REFUSAL_TIME: Micros = Micros::from_ms(520);
/// Within this share of a column's width from its peg, a piece goes straight to its place.
const DIRECT_DROP_REACH: f32 = 0.25;

/// The top piece of a peg, while it is lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct HeldPiece {
    pub(in crate::window) from: Peg,
    /// Without this, the piece hovers over its peg.
    pub(in crate::window) dragged_to: Option<Pos2>,
}

#[derive(Default)]
pub(in crate::window) struct Animation {
    /// The board that the glides were worked out for.
    geometry: Option<Geometry>,
    /// One for each piece, starting with piece 1.
    glides: Vec<Glide>,
    /// A refusal that the next frame starts to show.
    refused: Option<RefusedMove>,
}

#[derive(Clone, Copy)]
struct RefusedMove {
    from: Peg,
    to: Peg,
}

impl Animation {
    /// Sends the top piece of `from` towards `to` and back.
    pub(in crate::window) fn refuse(&mut self, from: Peg, to: Peg) {
        self.refused = Some(RefusedMove { from, to });
    }

    pub(in crate::window) fn is_moving(&self, now: Micros) -> bool {
        self.glides.iter().any(|glide| !glide.is_over(now))
    }

    /// Paints the board, and asks for another frame while anything moves.
    pub(in crate::window) fn paint_frame(
        &mut self,
        painter: &Painter,
        geometry: &Geometry,
        state: State,
        held: Option<HeldPiece>,
        now: Micros,
    ) {
        if self.geometry != Some(*geometry) {
            self.put_pieces_at_rest(geometry, state);
        }
        let frame = Frame {
            geometry,
            state,
            held,
            refused: self.refused.take(),
            now,
        };
        for (glide, piece) in self.glides.iter_mut().zip(1..) {
            frame.redirect(glide, piece);
        }
        self.paint_board(painter, &frame);
        if self.is_moving(now) {
            let interval = if partial_drawing::is_installed(painter.ctx()) {
                SOFTWARE_FRAME_INTERVAL
            } else {
                FRAME_INTERVAL
            };
            painter.ctx().request_repaint_after(interval.to_duration());
        }
    }

    fn put_pieces_at_rest(&mut self, geometry: &Geometry, state: State) {
        self.geometry = Some(*geometry);
        self.glides = (1..=state.piece_count())
            .map(|piece| Glide::jump_to(geometry.resting_position(state, piece)))
            .collect();
    }

    fn paint_board(&self, painter: &Painter, frame: &Frame<'_>) {
        let position = |piece: Piece| self.glides[usize::from(piece - 1)].position(frame.now);
        let lifted = frame.lifted_piece();
        paint_stand(painter, frame.geometry);
        for piece in (1..=frame.state.piece_count()).rev() {
            if lifted != Some(piece) {
                paint_piece(painter, frame.geometry, piece, position(piece));
            }
        }
        // The lifted piece comes last, so that it passes in front of the others.
        if let Some(piece) = lifted {
            paint_lifted_piece(painter, frame.geometry, piece, position(piece));
        }
    }
}

/// What one frame is to show.
struct Frame<'a> {
    geometry: &'a Geometry,
    state: State,
    held: Option<HeldPiece>,
    refused: Option<RefusedMove>,
    now: Micros,
}

impl Frame<'_> {
    fn lifted_piece(&self) -> Option<Piece> {
        self.state.top(self.held?.from)
    }

    /// The peg on which this piece has just been refused a place.
    fn refused_peg(&self, piece: Piece) -> Option<Peg> {
        let refused = self.refused?;
        let is_this_piece = self.state.top(refused.from) == Some(piece);
        is_this_piece.then_some(refused.to)
    }

    /// Replaces the piece's glide, unless that already leads to the right place.
    fn redirect(&self, glide: &mut Glide, piece: Piece) {
        let mut wanted = self.glide_from(glide.position(self.now), piece);
        if self.geometry.style.has_reduced_motion {
            wanted.duration = Micros::ZERO;
        }
        // A refused piece ends where it began, and must be seen to move all the same.
        let is_refused = self.refused_peg(piece).is_some();
        if is_refused || wanted.destination() != glide.destination() {
            *glide = wanted;
        }
    }

    fn glide_from(&self, start: Pos2, piece: Piece) -> Glide {
        let over_own_peg = self.geometry.hover_position(self.state.peg_of(piece));
        if self.lifted_piece() == Some(piece) {
            return match self.held.and_then(|held| held.dragged_to) {
                Some(pointer) => self.glide(vec![pointer], Micros::ZERO),
                None => self.glide(vec![start, over_own_peg], LIFT_TIME),
            };
        }
        let over_start = pos2(start.x, over_own_peg.y);
        let rest = self.geometry.resting_position(self.state, piece);
        if let Some(peg) = self.refused_peg(piece) {
            let over_refused_peg = self.geometry.hover_position(peg);
            let path = vec![start, over_start, over_refused_peg, over_own_peg, rest];
            return self.glide(path, REFUSAL_TIME);
        }
        if (start.x - rest.x).abs() < DIRECT_DROP_REACH * self.geometry.column_width() {
            self.glide(vec![start, rest], MOVE_TIME)
        } else {
            self.glide(vec![start, over_start, over_own_peg, rest], MOVE_TIME)
        }
    }

    fn glide(&self, path: Vec<Pos2>, duration: Micros) -> Glide {
        Glide {
            path,
            // So the very first frame shows that the piece is on its way.
            started_at: self.now - FRAME_INTERVAL,
            duration,
        }
    }
}

/// One piece's travel along straight lines. It slows down towards the end.
struct Glide {
    path: Vec<Pos2>,
    started_at: Micros,
    duration: Micros,
}

impl Glide {
    fn jump_to(position: Pos2) -> Self {
        Self {
            path: vec![position],
            started_at: Micros::ZERO,
            duration: Micros::ZERO,
        }
    }

    fn destination(&self) -> Pos2 {
        self.path.last().copied().unwrap_or_default()
    }

    fn is_over(&self, now: Micros) -> bool {
        now - self.started_at >= self.duration
    }

    fn length(&self) -> f32 {
        let lines = self.path.windows(2);
        lines.map(|ends| ends[0].distance(ends[1])).sum()
    }

    fn position(&self, now: Micros) -> Pos2 {
        if self.is_over(now) {
            return self.destination();
        }
        let share_of_time = (now - self.started_at).as_s() / self.duration.as_s();
        let share_of_path = easing::quadratic_out(share_of_time.clamp(0.0, 1.0) as f32);
        let mut distance = share_of_path * self.length();
        for ends in self.path.windows(2) {
            let line_length = ends[0].distance(ends[1]);
            if distance < line_length {
                return ends[0].lerp(ends[1], distance / line_length);
            }
            distance -= line_length;
        }
        self.destination()
    }
}
