//! Still pictures of a whole board: a state, or a goal.

use egui::{Painter, Rect, Stroke, vec2};
use hanoi_core::puzzle::{Goal, Peg, Problem, State};

use super::{Geometry, Style, paint_piece, paint_stand};
use crate::look::theme;

/// Paints the stand, and every piece where the state says.
pub(crate) fn paint_at_rest(painter: &Painter, geometry: &Geometry, state: State) {
    paint_stand(painter, geometry);
    for piece in (1..=state.piece_count()).rev() {
        paint_piece(
            painter,
            geometry,
            piece,
            geometry.resting_position(state, piece),
        );
    }
}

/// Paints the goal as a picture of the same board. Where several states meet it, one is shown.
pub(crate) fn paint_goal(painter: &Painter, rect: Rect, problem: &Problem, style: Style) {
    let Some(example) = problem.goal_states().pop() else {
        return;
    };
    let geometry = Geometry::for_picture(rect, problem).styled(style);
    match problem.goal {
        Goal::State(_) => paint_at_rest(painter, &geometry, example),
        Goal::ColoursApart => {
            tint_all_but_first_peg(painter, &geometry, rect);
            paint_at_rest(painter, &geometry, example);
            cross_out_first_peg(painter, &geometry);
        }
    }
}

fn tint_all_but_first_peg(painter: &Painter, geometry: &Geometry, rect: Rect) {
    let columns = if geometry.style.is_mirrored {
        rect.with_max_x(rect.right() - geometry.column_width())
    } else {
        rect.with_min_x(rect.left() + geometry.column_width())
    };
    let area = columns.with_min_y(geometry.peg_rect(Peg::A).top() - 4.0);
    painter.rect_filled(area.expand2(vec2(0.0, 2.0)), 6.0, theme::GOOD_TINT);
}

fn cross_out_first_peg(painter: &Painter, geometry: &Geometry) {
    let centre = geometry.peg_rect(Peg::A).center();
    let reach = 0.2 * geometry.column_width();
    let stroke = Stroke::new(0.22 * reach, theme::BAD);
    for arm in [vec2(reach, -reach), vec2(reach, reach)] {
        painter.line_segment([centre - arm, centre + arm], stroke);
    }
}
