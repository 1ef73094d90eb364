//! A board whose pieces can be put anywhere, by two clicks or by dragging.

use eframe::egui::accesskit::Role;
use eframe::egui::{Painter, Pos2, Response, Sense, Ui, WidgetInfo};
use hanoi_core::puzzle::{Piece, Problem, State};

use crate::window::board::{self, Geometry};
use crate::window::kit::{canvas, caption};

const BOARD_HEIGHT: f32 = 130.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoardRole {
    Start,
    Goal,
}

impl BoardRole {
    /// The key of the protocol that holds this board's state.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::Goal => "Goal",
        }
    }

    /// Returns `None` for a goal that several states meet.
    fn state_in(self, problem: &Problem) -> Option<State> {
        match self {
            Self::Start => Some(problem.start),
            Self::Goal => problem.goal.state(),
        }
    }
}

/// The two boards share it, so that only one piece is ever in the air.
#[derive(Clone, Copy, Default)]
pub(super) enum Hand {
    #[default]
    Empty,
    Holding {
        role: BoardRole,
        piece: Piece,
    },
}

impl Hand {
    fn piece_from(self, board: BoardRole) -> Option<Piece> {
        match self {
            Self::Holding { role, piece } if role == board => Some(piece),
            _ => None,
        }
    }
}

/// Whether each piece's peg is enough to fix the state, as in the Tower of Hanoi.
pub(super) fn is_stacked_by_size(state: State) -> bool {
    State::from_pegs(state.pegs()) == state
}

/// Returns the new state when a piece has been put on another peg.
pub(super) fn show(
    ui: &mut Ui,
    role: BoardRole,
    problem: &Problem,
    hand: &mut Hand,
) -> Option<State> {
    caption(ui, role.title());
    let response = canvas(ui, BOARD_HEIGHT, Sense::click_and_drag());
    let name = format!("Board of the {}", role.key());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
    let Some(state) = role.state_in(problem) else {
        board::paint_goal(
            ui.painter(),
            response.rect,
            problem,
            board::Style::default(),
        );
        return None;
    };
    let editor = BoardEditor {
        problem,
        state,
        geometry: Geometry::for_play(response.rect, problem),
        lifted: hand.piece_from(role),
    };
    editor.paint(ui.painter(), &response);

    if let Some(position) = editor.lifting_position(ui, &response) {
        *hand = match editor.piece_to_lift(position) {
            Some(piece) => Hand::Holding { role, piece },
            None => Hand::Empty,
        };
        return None;
    }
    if !response.clicked() && !response.drag_stopped() {
        return None;
    }
    let position = response.interact_pointer_pos()?;
    *hand = Hand::Empty;
    editor.state_after_drop(position)
}

/// One board, for the length of one frame.
struct BoardEditor<'a> {
    problem: &'a Problem,
    state: State,
    geometry: Geometry,
    lifted: Option<Piece>,
}

impl BoardEditor<'_> {
    /// The lifted piece is painted last, so that it passes in front of the others.
    fn paint(&self, painter: &Painter, response: &Response) {
        board::paint_stand(painter, &self.geometry);
        for piece in 1..=self.state.piece_count() {
            if self.lifted != Some(piece) {
                self.paint_piece(
                    painter,
                    piece,
                    self.geometry.resting_position(self.state, piece),
                );
            }
        }
        if let Some(piece) = self.lifted {
            let centre = match response.interact_pointer_pos() {
                Some(pointer) if response.dragged() => pointer,
                _ => self.geometry.hover_position(self.state.peg_of(piece)),
            };
            self.paint_piece(painter, piece, centre);
        }
    }

    fn paint_piece(&self, painter: &Painter, piece: Piece, centre: Pos2) {
        if self.lifted == Some(piece) {
            board::paint_lifted_piece(painter, &self.geometry, piece, centre);
        } else {
            board::paint_piece(painter, &self.geometry, piece, centre);
        }
    }

    /// Where a drag has just begun, or a click has just been made with no piece in the air.
    fn lifting_position(&self, ui: &Ui, response: &Response) -> Option<Pos2> {
        if response.drag_started() {
            // A drag is recognised only once the pointer has moved away from the press.
            return ui.input(|input| input.pointer.press_origin());
        }
        if response.clicked() && self.lifted.is_none() {
            return response.interact_pointer_pos();
        }
        None
    }

    /// A piece with a size has its own place in any stack, so it can be taken from under others.
    fn piece_to_lift(&self, position: Pos2) -> Option<Piece> {
        let peg = self.geometry.peg_at(position.x)?;
        if !is_stacked_by_size(self.state) {
            return self.state.top(peg);
        }
        let distance_to = |piece| {
            self.geometry
                .resting_position(self.state, piece)
                .distance(position)
        };
        let pieces = self.state.stack(peg).into_iter();
        pieces.min_by(|&one, &other| distance_to(one).total_cmp(&distance_to(other)))
    }

    fn state_after_drop(&self, position: Pos2) -> Option<State> {
        let piece = self.lifted?;
        let peg = self.geometry.peg_at(position.x)?;
        if peg == self.state.peg_of(piece) {
            return None;
        }
        // The puzzle refuses to read a state that it cannot have, such as one with an overfull peg.
        let moved = self.state.with_piece_on(piece, peg);
        self.problem.puzzle.parse_state(&moved.to_string()).ok()
    }
}
