//! A move's sub-goals, set as an indented list.

use eframe::egui::{Align, Align2, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::formats::locale::Texts;
use crate::window::theme;

// These are shares of a line's height.
const INDENT: f32 = 0.3;
const FONT_SIZE: f32 = 0.5;

/// Indents each line more than the one above. The last is the move itself, and stands out.
pub(super) fn show(ui: &mut Ui, area: Rect, lines: &[String], line_height: f32, texts: &Texts) {
    let mut corner = Align2::RIGHT_TOP;
    let mut layout = Layout::left_to_right(Align::Center);
    if texts.is_right_to_left {
        corner = Align2::LEFT_TOP;
        layout = Layout::right_to_left(Align::Center);
    }
    for (depth, line) in lines.iter().enumerate() {
        let indent = INDENT * line_height * depth as f32;
        let rest = area.with_min_y(area.top() + line_height * depth as f32);
        let rect = corner.align_size_within_rect(vec2(area.width() - indent, line_height), rest);

        let size = font_size_to_fit(ui, line, FONT_SIZE * line_height, rect.width());
        let mut text = RichText::new(line).size(size);
        if depth + 1 == lines.len() {
            text = text.font(theme::strong(size)).color(theme::ACCENT);
        }
        let mut line_ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
        line_ui.add(Label::new(text).extend());
    }
}

fn font_size_to_fit(ui: &Ui, line: &str, max_size: f32, width: f32) -> f32 {
    const TRIAL_SIZE: f32 = 20.0;
    let font = theme::strong(TRIAL_SIZE);
    let trial = ui.painter().layout_no_wrap(line.into(), font, theme::INK);
    let fitting_size = TRIAL_SIZE * width / trial.size().x;
    max_size.min(fitting_size).floor().max(1.0)
}
