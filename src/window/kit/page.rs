//! The scrolling body of a page, and a footer that stays in sight below it.

use eframe::egui::{Frame, Id, ScrollArea, Stroke, Ui, vec2};

use super::measure::{remember, remember_for_next_frame, remembered};
use crate::window::theme::{self, space};

/// Longer lines would be hard to read.
const MAX_WIDTH: f32 = 1180.0;
/// A drawing that fills the page is never lower than this. The page scrolls instead.
const MIN_DRAWING_HEIGHT: f32 = 380.0;

pub(in crate::window) struct Page {
    name: String,
    has_footer: bool,
}

impl Page {
    /// The scroll position is remembered under `name`, which is not shown.
    pub(in crate::window) fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            has_footer: false,
        }
    }

    /// Leaves room for `page_footer`, which must be called next with the same `ui`.
    pub(in crate::window) fn with_footer(mut self) -> Self {
        self.has_footer = true;
        self
    }

    pub(in crate::window) fn show<T>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
        let mut height = ui.available_height();
        if self.has_footer {
            height -= remembered(ui, footer_height_id(ui));
        }
        let page = ScrollArea::vertical()
            .id_salt(self.name)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| show_body(ui, height, content));
        page.inner
    }
}

fn show_body<T>(ui: &mut Ui, visible_height: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let margin = vec2(space::PAGE, space::LARGE);
    remember(
        ui,
        page_bottom_id(ui),
        ui.cursor().top() + visible_height - margin.y,
    );
    let body = Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width().min(MAX_WIDTH));
        ui.spacing_mut().item_spacing.y = space::MEDIUM;
        let result = content(ui);
        reveal_new_focus(ui);
        result
    });
    body.inner
}

/// Scrolls to a control that is out of sight and has just got the keyboard's focus.
///
/// Call it at the end of a scroll area's content.
pub(in crate::window) fn reveal_new_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let Some(control) = focused.and_then(|id| ui.ctx().read_response(id)) else {
        return;
    };
    let is_in_content =
        control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center());
    let is_in_sight = control.interact_rect.contains_rect(control.rect);
    // Scrolling under the pointer would spoil a click or a selection.
    let is_by_pointer = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if control.gained_focus() && is_in_content && !is_in_sight && !is_by_pointer {
        ui.scroll_to_rect(control.rect, None);
    }
}

/// The height that a drawing can take from here without making the page scroll.
pub(in crate::window) fn page_height_left(ui: &Ui) -> f32 {
    height_to_page_bottom(ui).max(MIN_DRAWING_HEIGHT)
}

pub(super) fn height_to_page_bottom(ui: &Ui) -> f32 {
    (remembered(ui, page_bottom_id(ui)) - ui.cursor().top()).floor()
}

/// A bar at the bottom of the window, for an action that must stay in sight on a long page.
///
/// It is drawn after the page so that it sees this frame's edits and comes last in the Tab order.
pub(in crate::window) fn page_footer<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(-ui.spacing().item_spacing.y);
    let frame = Frame::new()
        .fill(theme::CARD)
        .inner_margin(vec2(space::PAGE, space::MEDIUM));
    let footer = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui)
    });
    let rect = footer.response.rect;
    ui.painter()
        .hline(rect.x_range(), rect.top(), Stroke::new(1.0, theme::LINE));

    remember_for_next_frame(ui, footer_height_id(ui), rect.height());
    footer.inner
}

fn footer_height_id(ui: &Ui) -> Id {
    ui.scope_id().with("footer height")
}

/// Names the y at which the page's first screenful ends. It moves as the page scrolls.
fn page_bottom_id(ui: &Ui) -> Id {
    ui.ctx().viewport_id().0.with("page bottom")
}
