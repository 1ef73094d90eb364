//! A labelled control, with an optional hint and error.
//!
//! `Field` holds what all controls share. Its last method, such as `text` or `choice`, draws the
//! control. Each returns a response whose `changed` says whether the user changed the value.

mod checkbox;
mod choice;
mod number;
mod path;
mod text;

use eframe::egui::{Align, Layout, Response, Ui, Vec2, vec2};

use super::text::text_width;
use super::{Tone, caption, paragraph, set_accessible_name, small};
use crate::window::theme::{self, space, text_size};

pub(in crate::window) use path::{PathInput, PathKind};
pub(in crate::window) use text::{
    focus_if_nothing_is, forget_history, keep_focus_until_enter, show_secret, text_editor,
    was_entered,
};

/// Small enough that a control takes its height from its row, and that two digits fit the narrowest.
const CONTROL_PADDING: Vec2 = vec2(10.0, 2.0);

/// The width of a control, without its label.
#[derive(Clone, Copy)]
pub(in crate::window) enum Width {
    /// A few digits.
    Tiny,
    /// A word or a code.
    Short,
    /// A name.
    Medium,
    /// A phrase.
    Long,
    Fill,
}

impl Width {
    fn points(self) -> f32 {
        match self {
            Self::Tiny => 72.0,
            Self::Short => 120.0,
            Self::Medium => 180.0,
            Self::Long => 270.0,
            Self::Fill => f32::INFINITY,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LabelPosition {
    Above,
    Beside,
    Hidden,
}

pub(in crate::window) struct Field {
    label: String,
    label_position: LabelPosition,
    width: Width,
    enabled: bool,
    placeholder: String,
    char_limit: usize,
    hint: Option<String>,
    /// This is shown in place of the hint.
    error: Option<String>,
    tooltip: Option<String>,
    accessible_name: Option<String>,
}

impl Field {
    /// A field of the full width, with its label above it.
    pub(in crate::window) fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            label_position: LabelPosition::Above,
            width: Width::Fill,
            enabled: true,
            placeholder: String::new(),
            char_limit: usize::MAX,
            hint: None,
            error: None,
            tooltip: None,
            accessible_name: None,
        }
    }

    /// A field with its label at its left, for use in a `row`.
    pub(in crate::window) fn inline(label: impl Into<String>, width: Width) -> Self {
        Self {
            label_position: LabelPosition::Beside,
            width,
            ..Self::new(label)
        }
    }

    /// Leaves the label to screen readers, where a heading already says what the control is.
    pub(in crate::window) fn hide_label(mut self) -> Self {
        self.label_position = LabelPosition::Hidden;
        self
    }

    pub(in crate::window) fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// What the control shows while it is empty. In a list it also names the empty choice.
    pub(in crate::window) fn placeholder(mut self, text: impl Into<String>) -> Self {
        self.placeholder = text.into();
        self
    }

    pub(in crate::window) fn char_limit(mut self, limit: usize) -> Self {
        self.char_limit = limit;
        self
    }

    /// Advice that is shown after the control.
    pub(in crate::window) fn hint(mut self, text: impl Into<String>) -> Self {
        self.hint = Some(text.into());
        self
    }

    pub(in crate::window) fn tooltip(mut self, text: impl Into<String>) -> Self {
        self.tooltip = Some(text.into());
        self
    }

    /// Sets what a screen reader calls the control, where several have the same label.
    pub(in crate::window) fn accessible_name(mut self, name: impl Into<String>) -> Self {
        self.accessible_name = Some(name.into());
        self
    }

    /// Draws the label and the notes around a control, which fills the width of its `Ui`.
    fn show(&self, ui: &mut Ui, control: impl FnOnce(&mut Ui) -> Response) -> Response {
        let mut width = self.width.points();
        if self.label_position == LabelPosition::Beside {
            width += text_width(ui, &self.label, theme::regular(text_size::BODY)) + space::SMALL;
        }
        // In a wrapping row this is the whole row's width, so a field that does not fit moves down.
        let size = vec2(
            width.min(ui.available_width()),
            ui.spacing().interact_size.y,
        );

        if self.label_position == LabelPosition::Above {
            let field = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = space::TIGHT;
                let response = self.show_label_and_control(ui, control);
                self.show_note(ui);
                // This keeps the next field's label nearer to its own control than to this one.
                ui.allocate_space(Vec2::ZERO);
                response
            });
            return field.inner;
        }
        let layout = Layout::left_to_right(Align::Center);
        let field = ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            self.show_label_and_control(ui, control)
        });
        self.show_note(ui);
        field.inner
    }

    fn show_label_and_control(
        &self,
        ui: &mut Ui,
        control: impl FnOnce(&mut Ui) -> Response,
    ) -> Response {
        if !self.enabled {
            ui.disable();
        }
        if self.error.is_some() {
            ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::BAD;
        }
        let label = self.show_label(ui);
        let mut response = control(ui);
        match label {
            Some(label) if self.accessible_name.is_none() => {
                response = response.labelled_by(label.id)
            }
            _ => set_accessible_name(&response, self.name()),
        }
        self.with_tooltip(response)
    }

    fn show_label(&self, ui: &mut Ui) -> Option<Response> {
        match self.label_position {
            LabelPosition::Above => Some(caption(ui, &self.label)),
            LabelPosition::Beside => Some(ui.label(&self.label)),
            LabelPosition::Hidden => None,
        }
    }

    fn name(&self) -> &str {
        self.accessible_name.as_ref().unwrap_or(&self.label)
    }

    fn with_tooltip(&self, response: Response) -> Response {
        match &self.tooltip {
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }

    fn show_note(&self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            paragraph(ui, Tone::Bad.text(error).small());
        } else if let Some(hint) = &self.hint {
            small(ui, hint);
        }
    }
}
