//! What must hold for the board of every registered puzzle.

use egui::{Context, LayerId, Painter, RawInput, Rect, pos2};
use hanoi_core::puzzle::{Goal, Peg, Piece, Problem, ProblemText, Puzzle, Rules};

use super::{Geometry, Style, paint_piece};

const AREA: Rect = Rect::from_min_max(pos2(10.0, 240.0), pos2(1010.0, 560.0));
const PIECE_COUNT: u8 = 3;
const MAX_ANIMALS: u8 = 6;

/// A problem that starts from each state of each puzzle.
fn problems() -> Vec<Problem> {
    let mut problems = Vec::new();
    for &rules in Rules::NAMES {
        let text = ProblemText {
            rules: rules.into(),
            ..ProblemText::default()
        };
        let puzzle = text.to_puzzle().unwrap();
        for index in 0..puzzle.state_count(PIECE_COUNT).unwrap() {
            problems.push(Problem {
                start: puzzle.state_at(PIECE_COUNT, index),
                goal: Goal::State(puzzle.state_at(PIECE_COUNT, 0)),
                puzzle: puzzle.clone(),
            });
        }
    }
    problems
}

#[test]
fn every_piece_rests_below_the_tip_of_its_peg_and_hovers_within_the_board() {
    for problem in problems() {
        let geometry = Geometry::for_play(AREA, &problem);
        let state = problem.start;
        for piece in 1..=PIECE_COUNT {
            let peg = state.peg_of(piece);
            let size = geometry.piece_size(piece);
            let at_rest = Rect::from_center_size(geometry.resting_position(state, piece), size);
            let lifted = Rect::from_center_size(geometry.hover_position(peg), size);
            assert!(at_rest.top() > geometry.peg_rect(peg).top(), "{state}");
            assert!(at_rest.bottom() <= geometry.base_rect().top(), "{state}");
            assert!(lifted.bottom() < geometry.peg_rect(peg).top(), "{state}");
            assert!(AREA.contains_rect(lifted), "{state}");
        }
    }
}

#[test]
fn a_mirrored_board_has_its_first_peg_on_the_right() {
    let geometry = Geometry::for_play(AREA, &problems()[0]);
    let mirrored = geometry.styled(Style {
        is_mirrored: true,
        ..Style::default()
    });
    assert_eq!(geometry.peg_at(AREA.left()), Some(Peg::A));
    assert_eq!(geometry.peg_at(AREA.right()), Some(Peg::last(3)));
    assert_eq!(mirrored.peg_at(AREA.right()), Some(Peg::A));
    assert_eq!(mirrored.peg_at(AREA.right() + 1.0), None);
}

/// A problem whose pieces all start on the first peg.
fn tower(piece_count: u8) -> Problem {
    let puzzle = Puzzle::plain(3);
    let start = puzzle.state_at(piece_count, 0);
    let goal = Goal::State(start);
    Problem {
        puzzle,
        start,
        goal,
    }
}

fn animal_board(problem: &Problem) -> Geometry {
    let style = Style {
        has_animals: true,
        ..Style::default()
    };
    Geometry::for_play(AREA, problem).styled(style)
}

/// What the paint covers, with ears and tail.
fn painted_bounds(geometry: &Geometry, piece: Piece) -> Rect {
    let output = Context::default().run_ui(RawInput::default(), |ui| {
        let painter = Painter::new(ui.ctx().clone(), LayerId::background(), AREA);
        paint_piece(&painter, geometry, piece, AREA.center());
    });
    let mut bounds = Rect::NOTHING;
    for clipped in &output.shapes {
        bounds |= clipped.shape.visual_bounding_rect();
    }
    output.drop_without_applying_deltas();
    bounds
}

#[test]
fn each_animal_is_painted_clearly_taller_and_wider_than_the_one_before() {
    const MIN_GROWTH: f32 = 1.15;
    let geometry = animal_board(&tower(MAX_ANIMALS));
    for piece in 2..=MAX_ANIMALS {
        let smaller = painted_bounds(&geometry, piece - 1).size();
        let larger = painted_bounds(&geometry, piece).size();
        assert!(
            (larger / smaller).min_elem() > MIN_GROWTH,
            "{piece}: {smaller}, {larger}"
        );
    }
}

#[test]
fn each_animal_stands_on_the_back_of_the_next() {
    let problem = tower(MAX_ANIMALS);
    let geometry = animal_board(&problem);
    let mut floor_y = geometry.base_rect().top();
    for piece in (1..=MAX_ANIMALS).rev() {
        let centre = geometry.resting_position(problem.start, piece);
        let rect = Rect::from_center_size(centre, geometry.piece_size(piece));
        assert!((rect.bottom() - floor_y).abs() < 0.01, "{piece}");
        floor_y = rect.top();
    }
}

#[test]
fn a_lifted_animal_is_within_the_board_and_clear_of_a_stack_of_all_the_others() {
    for count in 1..=MAX_ANIMALS {
        let geometry = animal_board(&tower(count));
        let height_of = |piece| geometry.piece_size(piece).y;
        let full_stack: f32 = (1..=count).map(height_of).sum();
        for piece in 1..=count {
            let size = geometry.piece_size(piece);
            let lifted = Rect::from_center_size(geometry.hover_position(Peg::A), size);
            let top_of_others = geometry.base_rect().top() - (full_stack - size.y);
            assert!(lifted.bottom() < top_of_others, "{piece} of {count}");
            assert!(AREA.contains_rect(lifted), "{piece} of {count}");
        }
    }
}
