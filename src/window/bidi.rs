//! Right-to-left text, put in order wherever it is drawn: in labels, lists, fields and tooltips alike.
//!
//! egui lays such text out at the right size but in the wrong order. At the end of each pass, every
//! shape that has any is laid out again.

use std::sync::Arc;

use eframe::egui::epaint::text::{FontsView, LayoutJob, LayoutSection};
use eframe::egui::layers::ShapeIdx;
use eframe::egui::{self, Align, Galley, LayerId, Shape};

use crate::formats::typeset;

pub(super) struct Reordering;

impl egui::Plugin for Reordering {
    fn debug_name(&self) -> &'static str {
        "bidirectional text"
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        let mut layers: Vec<LayerId> = ui.memory(|memory| {
            memory
                .layer_ids()
                .filter(|layer| *layer != LayerId::background())
                .collect()
        });
        layers.push(LayerId::background());
        for layer in layers {
            let wrong = |(place, entry): (usize, &egui::epaint::ClippedShape)| match &entry.shape {
                Shape::Text(text) if typeset::needs_reordering(text.galley.text()) => {
                    Some((ShapeIdx(place), text.clone()))
                }
                _ => None,
            };
            let found: Vec<_> = ui.graphics(|graphics| {
                graphics
                    .get(layer)
                    .iter()
                    .flat_map(|list| list.all_entries().enumerate().filter_map(wrong))
                    .collect()
            });
            for (place, mut text) in found {
                let before = text.galley.clone();
                text.galley = ui.fonts_mut(|fonts| reordered(fonts, &before));
                // It keeps the room that it was given, on the side from which it is now aligned.
                text.pos.x += before.rect.width()
                    * (text.galley.job.halign.to_factor() - before.job.halign.to_factor());
                ui.graphics_mut(|graphics| {
                    graphics
                        .entry(layer)
                        .mutate_shape(place, |entry| entry.shape = Shape::Text(text))
                });
            }
        }
    }
}

fn reordered(fonts: &mut FontsView<'_>, galley: &Arc<Galley>) -> Arc<Galley> {
    let (old, mut job) = (
        &galley.job,
        LayoutJob {
            halign: galley.job.halign,
            first_row_min_height: galley.job.first_row_min_height,
            ..LayoutJob::default()
        },
    );
    let Some(style) = old.sections.first() else {
        return galley.clone();
    };
    let mut measure = |text: &str| {
        fonts
            .layout_job(LayoutJob::simple_format(text.into(), style.format.clone()))
            .intrinsic_size()
            .x
    };
    // Words are measured one by one here, which may come to a little more than the whole line did.
    let width = if galley.rows.len() == old.text.split('\n').count() && !galley.elided {
        f32::INFINITY
    } else {
        old.wrap.max_width + 1.0
    };
    let mut lines: Vec<(String, bool)> = Vec::new();
    for paragraph in old.text.split('\n') {
        let is_right_to_left = typeset::runs_right_to_left(paragraph);
        let room = if galley.elided {
            width - measure("…")
        } else {
            width
        };
        lines.extend(
            typeset::wrap(paragraph, room, &mut measure)
                .into_iter()
                .map(|line| (line.into(), is_right_to_left)),
        );
    }
    if galley.elided && lines.len() > galley.rows.len() {
        lines.truncate(galley.rows.len());
        lines
            .last_mut()
            .into_iter()
            .for_each(|(line, _)| line.push('…'));
    }
    if job.halign == Align::Min && lines.len() > 1 && lines[0].1 {
        job.halign = Align::Max;
    }
    for (place, (line, is_right_to_left)) in lines.iter().enumerate() {
        // Each piece is a section of its own, so that it is shaped alone.
        for piece in (place > 0)
            .then(|| "\n".into())
            .into_iter()
            .chain(typeset::pieces(line, *is_right_to_left))
        {
            let start = job.text.len();
            job.text += &piece;
            let leading_space = if start == 0 { style.leading_space } else { 0.0 };
            job.sections.push(LayoutSection {
                leading_space,
                byte_range: start.into()..job.text.len().into(),
                ..style.clone()
            });
        }
    }
    fonts.layout_job(job)
}

/// For a field that is being edited. egui counts too many letters in a right-to-left word, so its
/// cursor would run past the end; shaped one by one, each counts once.
pub(super) fn letter_by_letter(
    ui: &egui::Ui,
    text: &dyn egui::TextBuffer,
    width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple(
        text.as_str().into(),
        egui::TextStyle::Body.resolve(ui.style()),
        ui.visuals().text_color(),
        width,
    );
    let whole = job.sections.pop();
    let section = |(start, letter): (usize, char)| {
        Some(LayoutSection {
            byte_range: start.into()..(start + letter.len_utf8()).into(),
            ..whole.clone()?
        })
    };
    job.sections = text.as_str().char_indices().filter_map(section).collect();
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
