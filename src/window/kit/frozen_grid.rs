//! A large grid that scrolls both ways, while its headings and its first columns stay in place.

use std::ops::Range;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Rect, ScrollArea, Ui, UiBuilder, Vec2, pos2, vec2};

use super::page::{height_to_page_bottom, reveal_new_focus};
use crate::window::theme::space;

const MIN_VISIBLE_ROWS: f32 = 4.0;

/// The part of the grid that is to be drawn, as one line of cells.
#[derive(Clone, Copy)]
pub(in crate::window) enum GridLine {
    FrozenHeadings,
    Headings,
    FrozenCells { row: usize },
    Cells { row: usize },
}

pub(in crate::window) struct FrozenGrid {
    pub(in crate::window) row_count: usize,
    pub(in crate::window) frozen_width: f32,
    /// Of the columns that scroll.
    pub(in crate::window) width: f32,
    /// What the page needs below the grid.
    pub(in crate::window) height_below: f32,
}

impl FrozenGrid {
    /// It is no taller than the page, and only the rows that are in sight are drawn.
    pub(in crate::window) fn show(self, ui: &mut Ui, mut show_line: impl FnMut(&mut Ui, GridLine)) {
        let row_height = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
        let content = vec2(self.width, self.row_count as f32 * row_height);
        let bar_width = ui.spacing().scroll.allocated_width();
        let room = height_to_page_bottom(ui) - self.height_below - row_height;
        let body_height =
            (content.y + bar_width + space::SMALL).min(room.max(MIN_VISIBLE_ROWS * row_height));
        let (id, whole) = ui.allocate_space(vec2(ui.available_width(), row_height + body_height));
        let corner = whole.min + vec2(self.frozen_width, row_height);
        let body = Rect::from_min_max(corner, whole.max);

        let mut offset: Vec2 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let visible = body.size() - Vec2::splat(bar_width);
        let max_offset = (content - visible).max(Vec2::ZERO);
        if max_offset != Vec2::ZERO && ui.rect_contains_pointer(whole) {
            // Taken here, the wheel moves all the parts in the same frame.
            offset -= ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
        }
        offset = offset.clamp(Vec2::ZERO, max_offset);

        let above = whole.top()..=corner.y;
        let beside = whole.left()..=corner.x;
        let parts = [
            Part {
                name: "frozen headings",
                rect: Rect::from_x_y_ranges(beside.clone(), above.clone()),
                scrolls: [false, false],
                line: |_| GridLine::FrozenHeadings,
            },
            Part {
                name: "headings",
                rect: Rect::from_x_y_ranges(corner.x..=corner.x + visible.x, above),
                scrolls: [true, false],
                line: |_| GridLine::Headings,
            },
            Part {
                name: "frozen cells",
                rect: Rect::from_x_y_ranges(beside, corner.y..=corner.y + visible.y),
                scrolls: [false, true],
                line: |row| GridLine::FrozenCells { row },
            },
            Part {
                name: "cells",
                rect: body,
                scrolls: [true, true],
                line: |row| GridLine::Cells { row },
            },
        ];
        let mut next_offset = offset;
        for part in parts {
            next_offset += part.show(ui, offset, content, row_height, &mut show_line);
        }
        if next_offset != offset {
            ui.request_repaint();
        }
        ui.data_mut(|data| data.insert_temp(id, next_offset));
    }
}

struct Part {
    name: &'static str,
    rect: Rect,
    /// Sideways, and up and down.
    scrolls: [bool; 2],
    line: fn(usize) -> GridLine,
}

impl Part {
    /// Returns how far it has been scrolled, by its bars or to follow the keyboard's focus.
    fn show(
        self,
        ui: &mut Ui,
        grid_offset: Vec2,
        grid_size: Vec2,
        row_height: f32,
        show_line: &mut impl FnMut(&mut Ui, GridLine),
    ) -> Vec2 {
        let [scrolls_sideways, scrolls_down] = self.scrolls;
        let offset = grid_offset * vec2(scrolls_sideways.into(), scrolls_down.into());
        let size = vec2(
            if scrolls_sideways {
                grid_size.x
            } else {
                self.rect.width()
            },
            if scrolls_down {
                grid_size.y
            } else {
                row_height
            },
        );
        let bars = if scrolls_sideways && scrolls_down {
            ScrollBarVisibility::VisibleWhenNeeded
        } else {
            ScrollBarVisibility::AlwaysHidden
        };
        let mut part = ui.new_child(UiBuilder::new().id_salt(self.name).max_rect(self.rect));
        part.shrink_clip_rect(self.rect.expand(1.0));
        let area = ScrollArea::new(self.scrolls)
            .scroll_offset(offset)
            .scroll_bar_visibility(bars)
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .animated(false);
        let shown = area.show_viewport(&mut part, |ui, viewport| {
            let origin = ui.max_rect().min;
            ui.set_min_size(size);
            for row in rows_near(viewport, row_height, size.y) {
                let top_left = pos2(origin.x, origin.y + row as f32 * row_height);
                let rect = Rect::from_min_size(top_left, vec2(size.x, row_height));
                // With an id of its own, a control keeps the focus while the rows around it change.
                let builder = UiBuilder::new()
                    .scope_id(ui.scope_id().with(row))
                    .max_rect(rect);
                ui.new_child(builder)
                    .horizontal(|ui| show_line(ui, (self.line)(row)));
            }
            reveal_new_focus(ui);
        });
        shown.state.clamped_offset() - offset
    }
}

/// The rows in sight and one more each way, so that the Tab key can reach the next.
fn rows_near(viewport: Rect, row_height: f32, total_height: f32) -> Range<usize> {
    let first = (viewport.top() / row_height) as usize;
    let end = (viewport.bottom() / row_height).ceil() as usize + 1;
    first.saturating_sub(1)..end.min((total_height / row_height).round() as usize)
}
