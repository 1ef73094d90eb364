//! What must hold for the board of every registered puzzle.

use eframe::egui::{Rect, pos2};
use hanoi_core::puzzle::{Goal, Peg, Problem, ProblemText, Rules};

use super::{Geometry, Style};

const AREA: Rect = Rect::from_min_max(pos2(10.0, 240.0), pos2(1010.0, 560.0));
const PIECE_COUNT: u8 = 3;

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
