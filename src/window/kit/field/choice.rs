//! Fields that open a list to choose from.

use eframe::egui::{ComboBox, PopupCloseBehavior, Response, TextWrapMode, Ui};

use super::{CONTROL_PADDING, Field};

const MAX_LIST_HEIGHT: f32 = 420.0;

impl Field {
    /// Each option is a value and its name.
    pub(in crate::window) fn choice<T: PartialEq>(
        self,
        ui: &mut Ui,
        current: &mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> Response {
        let mut values = Vec::new();
        let mut names = Vec::new();
        for (value, name) in options {
            values.push(value);
            names.push(name.to_string());
        }
        let before = values.iter().position(|value| value == current);
        let shown = before.map_or(&self.placeholder, |index| &names[index]);
        let mut selected = before;
        let mut response = self.show(ui, |ui| {
            show_single_choice(ui, shown, &names, &mut selected)
        });
        if let Some(index) = selected
            && selected != before
        {
            *current = values.swap_remove(index);
            response.mark_changed();
        }
        response
    }

    /// Like `choice`, with a first option for `None` that the placeholder names.
    pub(in crate::window) fn optional_choice<T: PartialEq>(
        self,
        ui: &mut Ui,
        current: &mut Option<T>,
        options: impl IntoIterator<Item = (T, impl ToString)>,
    ) -> Response {
        let mut all = vec![(None, self.placeholder.clone())];
        for (value, name) in options {
            all.push((Some(value), name.to_string()));
        }
        self.choice(ui, current, all)
    }

    /// A choice among names. If there is a placeholder, it is offered for the empty name.
    pub(in crate::window) fn name_choice(
        self,
        ui: &mut Ui,
        current: &mut String,
        names: impl IntoIterator<Item = impl ToString>,
    ) -> Response {
        let mut options = Vec::new();
        if !self.placeholder.is_empty() {
            options.push((String::new(), self.placeholder.clone()));
        }
        for name in names {
            options.push((name.to_string(), name.to_string()));
        }
        self.choice(ui, current, options)
    }

    /// A list in which any number of names can be ticked.
    pub(in crate::window) fn multiple_choice(
        self,
        ui: &mut Ui,
        chosen: &mut Vec<String>,
        names: &[String],
    ) -> Response {
        let shown = if chosen.is_empty() {
            self.placeholder.clone()
        } else {
            chosen.join(", ")
        };
        self.show(ui, |ui| show_multiple_choice(ui, &shown, names, chosen))
    }
}

fn show_single_choice(
    ui: &mut Ui,
    shown: &str,
    names: &[String],
    selected: &mut Option<usize>,
) -> Response {
    let list = combo_box(ui, shown).show_ui(ui, |ui| {
        style_list(ui);
        for (index, name) in names.iter().enumerate() {
            ui.selectable_value(selected, Some(index), name);
        }
    });
    list.response
}

fn show_multiple_choice(
    ui: &mut Ui,
    shown: &str,
    names: &[String],
    chosen: &mut Vec<String>,
) -> Response {
    let mut changed = false;
    let mut list = combo_box(ui, shown)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show_ui(ui, |ui| {
            style_list(ui);
            for name in names {
                changed |= Field::new(name).member_checkbox(ui, chosen).changed();
            }
        });
    if changed {
        list.response.mark_changed();
    }
    list.response
}

/// A long name is cut short, so that it cannot push the page apart.
fn combo_box(ui: &mut Ui, shown: &str) -> ComboBox<'static> {
    ui.spacing_mut().button_padding = CONTROL_PADDING;
    ComboBox::from_id_salt(ui.next_auto_id())
        .selected_text(shown)
        .width(ui.available_width())
        .height(MAX_LIST_HEIGHT)
        .truncate()
}

fn style_list(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
}
