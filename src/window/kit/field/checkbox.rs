//! Checkboxes and radio buttons.

use eframe::egui::{Checkbox, Response, Ui};

use super::{Field, LabelPosition};
use crate::window::kit::{indented, set_accessible_name};
use crate::window::theme::{self, space};

impl Field {
    /// The label always follows the box.
    pub(in crate::window) fn checkbox(self, ui: &mut Ui, is_ticked: &mut bool) -> Response {
        let response = self.show_checkbox(ui, is_ticked);
        self.show_note_under_checkbox(ui);
        response
    }

    /// A checkbox that is ticked while the field's label is one of `members`.
    pub(in crate::window) fn member_checkbox(
        self,
        ui: &mut Ui,
        members: &mut Vec<String>,
    ) -> Response {
        let mut is_member = members.contains(&self.label);
        let response = self.show_checkbox(ui, &mut is_member);
        if response.changed() {
            members.retain(|member| *member != self.label);
            if is_member {
                members.push(self.label);
            }
        }
        response
    }

    /// Shows all options at once: one below the other, or in a row if the field is inline.
    pub(in crate::window) fn radio<T: PartialEq>(
        self,
        ui: &mut Ui,
        current: &mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> Response {
        let mut group = if self.label_position == LabelPosition::Beside {
            ui.horizontal_wrapped(|ui| self.show_radio_buttons(ui, current, options))
        } else {
            ui.vertical(|ui| self.show_radio_buttons(ui, current, options))
        };
        self.show_note(ui);
        if group.inner {
            group.response.mark_changed();
        }
        group.response
    }

    /// Returns true when another option has just been chosen.
    fn show_radio_buttons<T: PartialEq>(
        &self,
        ui: &mut Ui,
        current: &mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> bool {
        if !self.enabled {
            ui.disable();
        }
        ui.spacing_mut().interact_size.y = theme::COMPACT_CONTROL_HEIGHT;
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        self.show_label(ui);
        let mut changed = false;
        for (value, name) in options {
            changed |= ui.radio_value(current, value, name.to_string()).changed();
        }
        changed
    }

    /// Puts the note directly below the checkbox's label.
    pub(super) fn show_note_under_checkbox(&self, ui: &mut Ui) {
        let has_note = self.hint.is_some() || self.error.is_some();
        if has_note && ui.layout().is_vertical() {
            ui.add_space(-ui.spacing().item_spacing.y - space::TIGHT);
            indented(ui, |ui| self.show_note(ui));
        } else {
            self.show_note(ui);
        }
    }

    pub(super) fn show_checkbox(&self, ui: &mut Ui, is_ticked: &mut bool) -> Response {
        let checkbox = match self.label_position {
            LabelPosition::Hidden => Checkbox::without_text(is_ticked),
            _ => Checkbox::new(is_ticked, &self.label),
        };
        // With the corners of the other controls, so small a box would look like a radio button.
        let usual_style = ui.style().clone();
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            state.corner_radius = theme::radius::CHECKBOX.into();
        }
        let response = ui.add_enabled(self.enabled, checkbox);
        ui.set_style(usual_style);
        set_accessible_name(&response, self.name());
        self.with_tooltip(response)
    }
}
