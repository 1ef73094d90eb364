//! Fields for a whole number.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{DragValue, Response, Ui};

use super::{CONTROL_PADDING, Field, Width};
use crate::window::kit::set_accessible_name;

impl Field {
    /// A number that is typed or dragged.
    pub(in crate::window) fn number<N: Numeric>(
        self,
        ui: &mut Ui,
        value: &mut N,
        range: RangeInclusive<N>,
    ) -> Response {
        self.show(ui, |ui| {
            ui.spacing_mut().interact_size.x = ui.available_width().min(Width::Short.points());
            show_number_editor(ui, value, range)
        })
    }

    /// A checkbox, followed by a number while it is ticked. Ticking it sets the number to `initial`.
    pub(in crate::window) fn optional_number<N: Numeric>(
        self,
        ui: &mut Ui,
        value: &mut Option<N>,
        initial: N,
        range: RangeInclusive<N>,
    ) -> Response {
        let row = ui.horizontal(|ui| {
            if !self.enabled {
                ui.disable();
            }
            let mut is_ticked = value.is_some();
            let mut checkbox = self.show_checkbox(ui, &mut is_ticked);
            if !is_ticked {
                *value = None;
                return checkbox;
            }
            let number = show_number_editor(ui, value.get_or_insert(initial), range);
            set_accessible_name(&number, self.name());
            if number.changed() {
                checkbox.mark_changed();
            }
            checkbox
        });
        self.show_note_under_checkbox(ui);
        row.inner
    }
}

fn show_number_editor<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    ui.spacing_mut().button_padding = CONTROL_PADDING;
    let editor = DragValue::new(value)
        .range(range)
        // Showing a stored value must not change it.
        .clamp_existing_to_range(false)
        .speed(0.2)
        .max_decimals(0);
    ui.add(editor)
}
