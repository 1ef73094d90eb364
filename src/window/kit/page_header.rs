//! The top of a page: a link back, the title with the page's buttons, and a subtitle.

use eframe::egui::{Align, Layout, RichText, Ui, vec2};

use super::{Button, ButtonRow, muted, one_line};
use crate::window::theme::{self, space, text_size};

/// `A` is the value that tells the caller what was pressed.
pub(in crate::window) struct PageHeader<A> {
    title: String,
    subtitle: String,
    back: Option<(A, Button)>,
    buttons: ButtonRow<A>,
}

impl PageHeader<()> {
    /// A header that will have no buttons, and so needs no type for them.
    pub(in crate::window) fn plain(title: impl Into<String>) -> Self {
        Self::new(title)
    }
}

impl<A> PageHeader<A> {
    pub(in crate::window) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            subtitle: String::new(),
            back: None,
            buttons: ButtonRow::new(),
        }
    }

    pub(in crate::window) fn subtitle(mut self, text: impl Into<String>) -> Self {
        self.subtitle = text.into();
        self
    }

    /// Adds the link "← `destination`" above the title.
    pub(in crate::window) fn back(mut self, action: A, destination: &str) -> Self {
        self.back = Some((action, Button::link(format!("← {destination}")).small()));
        self
    }

    pub(in crate::window) fn button(mut self, action: A, button: impl Into<Button>) -> Self {
        self.buttons = self.buttons.button(action, button);
        self
    }

    pub(in crate::window) fn show(self, ui: &mut Ui) -> Option<A> {
        self.show_with(ui, |_| {})
    }

    /// Also shows `controls`, such as an inline field, after a short title.
    pub(in crate::window) fn show_with(
        self,
        ui: &mut Ui,
        controls: impl FnOnce(&mut Ui),
    ) -> Option<A> {
        ui.vertical(|ui| self.show_lines(ui, controls)).inner
    }

    fn show_lines(self, ui: &mut Ui, controls: impl FnOnce(&mut Ui)) -> Option<A> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut pressed = None;
        if let Some((action, link)) = self.back
            && show_back_link(ui, link)
        {
            pressed = Some(action);
        }
        let pressed_button = self
            .buttons
            .show_beside(ui, |ui| show_title(ui, self.title, controls));
        if !self.subtitle.is_empty() {
            muted(ui, self.subtitle);
        }
        pressed.or(pressed_button)
    }
}

fn show_back_link(ui: &mut Ui, link: Button) -> bool {
    let scope = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = text_size::SMALL + space::SMALL;
        link.show(ui)
    });
    scope.inner.clicked()
}

/// Centres the title on the row of buttons.
fn show_title(ui: &mut Ui, title: String, controls: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), theme::BUTTON_ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = space::LARGE;
        one_line(ui, RichText::new(title).heading());
        controls(ui);
    });
}
