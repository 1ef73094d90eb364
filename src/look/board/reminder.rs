//! A picture of the rule about sizes, which can stay on the screen during trials.

use egui::{Color32, Painter, Rect, Stroke, vec2};
use hanoi_core::puzzle::Rules;

use super::{Style, paint_verdict};
use crate::look::theme;

/// Two small stacks: one that is allowed, with a tick, and one that is not, with a cross.
pub(crate) fn paint_reminder(painter: &Painter, card: Rect, rules: Rules, style: Style) {
    let (allowed, refused) = card
        .shrink(0.08 * card.height())
        .split_left_right_at_fraction(0.5);
    let ink = style.ink(theme::MUTED);
    for (area, is_allowed) in [(allowed, true), (refused, false)] {
        match rules {
            Rules::Classic | Rules::Fibonacci => paint_disks(painter, area, is_allowed, ink),
            Rules::London => paint_balls(painter, area, is_allowed, ink),
        }
        let colour = if is_allowed {
            theme::GOOD
        } else {
            style.refusal_colour()
        };
        let centre = area.lerp_inside(vec2(0.5, 0.21));
        paint_verdict(painter, centre, 0.2 * area.height(), is_allowed, colour);
    }
}

/// The smaller on the larger, or else the reverse.
fn paint_disks(painter: &Painter, area: Rect, is_allowed: bool, ink: Color32) {
    let [upper_width, lower_width] = if is_allowed {
        [0.42, 0.84]
    } else {
        [0.84, 0.42]
    };
    for (width, middle) in [(upper_width, 0.6), (lower_width, 0.85)] {
        let centre = area.lerp_inside(vec2(0.5, middle));
        let piece = Rect::from_center_size(centre, area.size() * vec2(width, 0.22));
        painter.rect_filled(piece, 0.4 * piece.height(), ink);
    }
}

/// A ball comes onto a peg that has room for it, or else onto one that is too short.
fn paint_balls(painter: &Painter, area: Rect, is_allowed: bool, ink: Color32) {
    let at = |x, y| area.lerp_inside(vec2(x, y));
    let radius = 0.115 * area.height();
    let wood = Stroke::new(0.5 * radius, ink);
    let tip_y = if is_allowed { 0.43 } else { 0.72 };
    painter.line_segment([at(0.5, tip_y), at(0.5, 1.0)], wood);
    painter.line_segment([at(0.2, 1.0), at(0.8, 1.0)], wood);
    painter.circle_filled(at(0.5, 0.86), radius, ink);
    if is_allowed {
        painter.circle_filled(at(0.5, 0.62), radius, ink);
    } else {
        painter.circle_stroke(at(0.5, 0.57), radius, Stroke::new(0.25 * radius, ink));
    }
}
