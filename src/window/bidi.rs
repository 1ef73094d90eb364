//! Puts right-to-left text in order wherever it is drawn: in labels, lists, fields and tooltips.
//!
//! egui lays such text out at the right size but in the wrong order. At the end of each pass,
//! every shape that holds some is laid out again.

use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::epaint::text::{FontsView, LayoutJob, LayoutSection};
use eframe::egui::layers::{PaintList, ShapeIdx};
use eframe::egui::{self, Align, Galley, LayerId, Shape, TextBuffer, TextFormat, TextStyle, Ui};

use crate::formats::typeset::{self, Direction};

const ELLIPSIS: &str = "…";

pub(super) struct Reordering;

impl egui::Plugin for Reordering {
    fn debug_name(&self) -> &'static str {
        "bidirectional text"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let mut layers: Vec<LayerId> = ui.memory(|memory| memory.layer_ids().collect());
        if !layers.contains(&LayerId::background()) {
            layers.push(LayerId::background());
        }
        for layer in layers {
            reorder_layer(ui, layer);
        }
    }
}

fn reorder_layer(ui: &Ui, layer: LayerId) {
    let texts = ui.graphics(|graphics| graphics.get(layer).map(texts_to_reorder));
    for (index, text) in texts.unwrap_or_default() {
        let shape = Shape::Text(reorder_shape(ui, text));
        ui.graphics_mut(|graphics| replace_shape(graphics.entry(layer), index, shape));
    }
}

fn texts_to_reorder(shapes: &PaintList) -> Vec<(ShapeIdx, TextShape)> {
    let mut texts = Vec::new();
    for (index, entry) in shapes.all_entries().enumerate() {
        if let Shape::Text(text) = &entry.shape
            && typeset::needs_reordering(text.galley.text())
        {
            texts.push((ShapeIdx(index), text.clone()));
        }
    }
    texts
}

fn replace_shape(shapes: &mut PaintList, index: ShapeIdx, shape: Shape) {
    shapes.mutate_shape(index, |entry| entry.shape = shape);
}

fn reorder_shape(ui: &Ui, mut text: TextShape) -> TextShape {
    let original = text.galley.clone();
    text.galley = ui.fonts_mut(|fonts| reorder_galley(fonts, &original));
    // If the alignment has changed, the text is moved so that it still covers the same area.
    let shift = text.galley.job.halign.to_factor() - original.job.halign.to_factor();
    text.pos.x += original.rect.width() * shift;
    text
}

struct Line {
    text: String,
    /// The direction of the paragraph that the line belongs to.
    direction: Direction,
}

fn reorder_galley(fonts: &mut FontsView<'_>, galley: &Arc<Galley>) -> Arc<Galley> {
    let Some(style) = galley.job.sections.first() else {
        return galley.clone();
    };
    let lines = break_into_lines(fonts, galley, &style.format);
    let mut job = LayoutJob {
        halign: galley.job.halign,
        first_row_min_height: galley.job.first_row_min_height,
        ..LayoutJob::default()
    };
    let is_right_to_left_block = lines.len() > 1 && lines[0].direction == Direction::RightToLeft;
    if job.halign == Align::Min && is_right_to_left_block {
        job.halign = Align::Max;
    }
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            append_section(&mut job, "\n", style);
        }
        for piece in typeset::visual_pieces(&line.text, line.direction) {
            append_section(&mut job, &piece, style);
        }
    }
    fonts.layout_job(job)
}

fn break_into_lines(fonts: &mut FontsView<'_>, galley: &Galley, format: &TextFormat) -> Vec<Line> {
    let mut measure = |text: &str| {
        let job = LayoutJob::simple_format(text.into(), format.clone());
        fonts.layout_job(job).intrinsic_size().x
    };
    // Words are measured one by one here, which can add up to a little more than the whole line.
    // So text that egui did not wrap is not wrapped now, and other text gets one point more.
    let paragraph_count = galley.job.text.split('\n').count();
    let mut width = f32::INFINITY;
    if galley.elided || galley.rows.len() != paragraph_count {
        width = galley.job.wrap.max_width + 1.0;
    }
    if galley.elided {
        width -= measure(ELLIPSIS);
    }

    let mut lines = Vec::new();
    for paragraph in galley.job.text.split('\n') {
        let direction = Direction::of(paragraph);
        for text in typeset::wrap(paragraph, width, &mut measure) {
            lines.push(Line {
                text: text.into(),
                direction,
            });
        }
    }
    if galley.elided && lines.len() > galley.rows.len() {
        lines.truncate(galley.rows.len());
        if let Some(last) = lines.last_mut() {
            last.text.push_str(ELLIPSIS);
        }
    }
    lines
}

/// Adds `text` as a section of its own, so that it is shaped apart from its neighbours.
fn append_section(job: &mut LayoutJob, text: &str, style: &LayoutSection) {
    let start = job.text.len();
    job.text.push_str(text);
    job.sections.push(LayoutSection {
        leading_space: if start == 0 { style.leading_space } else { 0.0 },
        byte_range: start.into()..job.text.len().into(),
        ..style.clone()
    });
}

/// Lays out the text of a field that is being edited.
///
/// egui counts too many letters in a right-to-left word, so its cursor would run past the end.
/// When the letters are shaped one by one, each counts once.
pub(super) fn layout_letter_by_letter(
    ui: &Ui,
    text: &dyn TextBuffer,
    wrap_width: f32,
) -> Arc<Galley> {
    let font = TextStyle::Body.resolve(ui.style());
    let colour = ui.visuals().text_color();
    let mut job = LayoutJob::simple(text.as_str().into(), font, colour, wrap_width);
    if let Some(style) = job.sections.pop() {
        for (start, letter) in text.as_str().char_indices() {
            let end = start + letter.len_utf8();
            job.sections.push(LayoutSection {
                byte_range: start.into()..end.into(),
                ..style.clone()
            });
        }
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
