//! The parts that the examiner's pages are made of.

mod chart;
mod graph_view;
mod job;
mod path_field;
mod save_dialog;
mod table;

use eframe::egui::{
    self, Align, Button, Color32, Frame, Layout, Margin, Response, RichText, Stroke, TextEdit, Ui,
    vec2,
};

pub(super) use chart::chart;
pub(super) use graph_view::{GraphView, MAX_DRAWN_STATES};
pub(super) use job::Task;
pub(super) use path_field::{PathField, Wanted};
pub(super) use save_dialog::SaveDialog;
pub(super) use table::{Heading, Table};

use super::theme;

pub(super) fn page_title(ui: &mut Ui, title: &str, purpose: &str) {
    ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
    if !purpose.is_empty() {
        ui.add_space(-4.0);
        muted(ui, purpose);
    }
    ui.add_space(6.0);
}

/// True when the way back is taken. It comes after `buttons`, at the right.
pub(super) fn page_title_with_back(
    ui: &mut Ui,
    title: &str,
    purpose: &str,
    back: &str,
    buttons: impl FnOnce(&mut Ui),
) -> bool {
    with_buttons_at_right(
        ui,
        back,
        |ui| page_title(ui, title, purpose),
        |ui| {
            buttons(ui);
            large_button(ui, back).clicked()
        },
    )
}

/// The buttons are added from the left, so that Tab goes through them as they are read. That takes
/// their width from the frame before.
pub(super) fn with_buttons_at_right<T>(
    ui: &mut Ui,
    salt: &str,
    text: impl FnOnce(&mut Ui),
    buttons: impl FnOnce(&mut Ui) -> T,
) -> T {
    let id = ui.scope_id().with(("buttons", salt));
    let width: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let row = ui.horizontal_top(|ui| {
        let room = (ui.available_width() - width - ui.spacing().item_spacing.x).max(0.0);
        ui.allocate_ui_with_layout(vec2(room, 40.0), Layout::top_down(Align::Min), |ui| {
            ui.set_width(room);
            text(ui);
        });
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 40.0),
            Layout::left_to_right(Align::Center),
            buttons,
        )
    });
    if (row.inner.response.rect.width() - width).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, row.inner.response.rect.width()));
        ui.ctx().request_discard("the buttons have changed");
    }
    row.inner.inner
}

pub(super) fn muted(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(text).color(theme::MUTED)).wrap())
}

pub(super) fn small(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().color(theme::MUTED)).wrap())
}

pub(super) fn card_frame() -> Frame {
    Frame::new()
        .fill(theme::CARD)
        .stroke(Stroke::new(1.0, theme::LINE))
        .corner_radius(10)
        .inner_margin(16)
}

/// A white panel of the full width. An empty title is left out.
pub(super) fn card<T>(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = card_frame().show(ui, |ui| {
        ui.set_width(ui.available_width());
        let stacked = ui.vertical(|ui| {
            if !title.is_empty() {
                ui.label(RichText::new(title).font(theme::strong(17.0)));
            }
            content(ui)
        });
        stacked.inner
    });
    shown.inner
}

/// The one obvious next action.
pub(super) fn primary_button(ui: &mut Ui, label: &str, enabled: bool) -> Response {
    let text = RichText::new(label)
        .font(theme::strong(15.0))
        .color(Color32::WHITE);
    let response = ui.add_enabled(
        enabled,
        Button::new(text)
            .fill(theme::ACCENT)
            .min_size(vec2(0.0, 40.0)),
    );
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect.expand(2.0),
            8,
            Stroke::new(2.0, theme::INK),
            egui::StrokeKind::Outside,
        );
    }
    response
}

pub(super) fn large_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(label).min_size(vec2(0.0, 40.0)))
}

pub(super) fn caption(ui: &mut Ui, label: &str) -> Response {
    let response = ui.label(RichText::new(label).font(theme::strong(14.0)));
    ui.add_space(-4.0);
    response
}

pub(super) fn text_box<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    let one_line = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        super::bidi::letter_by_letter(ui, text, f32::INFINITY)
    };
    editor(text, TextEdit::singleline, one_line)
        .hint_text(RichText::new(hint).italics())
        .margin(Margin::symmetric(10, 7))
}

pub(super) fn text_area(text: &mut String, rows: usize) -> TextEdit<'_> {
    editor(text, TextEdit::multiline, super::bidi::letter_by_letter)
        .desired_rows(rows)
        .margin(8)
}

fn editor<'a>(
    text: &'a mut String,
    make: fn(&'a mut dyn egui::TextBuffer) -> TextEdit<'a>,
    right_to_left: impl FnMut(&Ui, &dyn egui::TextBuffer, f32) -> std::sync::Arc<egui::Galley> + 'static,
) -> TextEdit<'a> {
    let needs_reordering = crate::formats::typeset::needs_reordering(text);
    let editor = make(text).desired_width(f32::INFINITY);
    // Both layouters capture nothing, so nothing is allocated or leaked.
    if needs_reordering {
        editor.layouter(Box::leak(Box::new(right_to_left)))
    } else {
        editor
    }
}

/// A labelled line of text to type.
pub(super) fn field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> Response {
    let label = caption(ui, label);
    ui.add(text_box(text, hint)).labelled_by(label.id)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tone {
    Good,
    Caution,
    Bad,
}

pub(super) fn notice(ui: &mut Ui, tone: Tone, text: &str) {
    let (ink, fill) = match tone {
        Tone::Good => (theme::GOOD, theme::GOOD_TINT),
        Tone::Caution => (theme::CAUTION, theme::CAUTION_TINT),
        Tone::Bad => (theme::BAD, theme::BAD_TINT),
    };
    Frame::new()
        .fill(fill)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let label = egui::Label::new(RichText::new(text).size(14.0).color(ink))
                .wrap()
                .selectable(true);
            if text.lines().nth(8).is_some() {
                ui.vertical(|ui| {
                    egui::ScrollArea::vertical()
                        .id_salt(text)
                        .max_height(170.0)
                        .auto_shrink([false, true])
                        .min_scrolled_height(170.0)
                        .show(ui, |ui| ui.add(label))
                });
            } else {
                ui.vertical(|ui| ui.add(label));
            }
        });
}

/// The value of a result, or its error as a notice.
pub(super) fn or_notice<'a, T>(ui: &mut Ui, result: &'a crate::error::Result<T>) -> Option<&'a T> {
    result
        .as_ref()
        .map_err(|error| notice(ui, Tone::Bad, &error.to_string()))
        .ok()
}

pub(super) fn failure(ui: &mut Ui, error: &Option<crate::error::Error>) {
    error
        .iter()
        .for_each(|error| notice(ui, Tone::Bad, &error.to_string()));
}

/// A form in front of the page, which scrolls if the window is too small for it.
pub(super) fn dialog<T>(ui: &Ui, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    // Looked at first, because a list that is open takes Escape for itself, and closes.
    let escaped = !egui::Popup::is_any_open(ui.ctx())
        && ui.input(|input| input.key_pressed(egui::Key::Escape));
    let id = escape_id(ui);
    ui.data_mut(|data| data.insert_temp(id, escaped));
    let shown = egui::Modal::new(ui.scope_id().with(title))
        .frame(card_frame().inner_margin(24))
        .show(ui.ctx(), |ui| {
            ui.set_width(width);
            ui.add(egui::Label::new(RichText::new(title).font(theme::strong(21.0))).truncate());
            let most = ui.content_rect().height() - 110.0;
            egui::ScrollArea::vertical()
                .max_height(most)
                .min_scrolled_height(most)
                .show(ui, content)
                .inner
        });
    ui.data_mut(|data| data.insert_temp(id, false));
    shown.inner
}

fn escape_id(ui: &Ui) -> egui::Id {
    ui.ctx().viewport_id().0.with("dialog escaped")
}

/// Inside a dialog: whether Escape was pressed to close it.
pub(super) fn is_escaped(ui: &Ui) -> bool {
    let id = escape_id(ui);
    ui.data(|data| data.get_temp(id)).unwrap_or_default()
}

/// Whether the first button was pressed, and whether Cancel was.
pub(super) fn confirm_or_cancel(ui: &mut Ui, confirm: &str, enabled: bool) -> (bool, bool) {
    ui.horizontal(|ui| {
        (
            primary_button(ui, confirm, enabled).clicked(),
            large_button(ui, "Cancel").clicked() || is_escaped(ui),
        )
    })
    .inner
}

/// Like `choice`, among texts. `none` names the empty one. True when it changes.
pub(super) fn name_choice<'a>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    current: &mut String,
    none: Option<&'a str>,
    names: impl IntoIterator<Item = &'a str>,
) -> bool {
    let choices: Vec<(&str, &str)> = none
        .map(|none| ("", none))
        .into_iter()
        .chain(names.into_iter().map(|name| (name, name)))
        .collect();
    let before = choices.iter().position(|(name, _)| name == current);
    let mut chosen = before;
    choice(
        ui,
        label,
        width,
        &mut chosen,
        choices
            .iter()
            .enumerate()
            .map(|(place, (_, shown))| (Some(place), shown)),
    );
    chosen
        .filter(|_| chosen != before)
        .map(|place| *current = choices[place].0.into())
        .is_some()
}

/// Like `field`, with a list to choose from. True when it changes.
pub(super) fn listed_field(
    ui: &mut Ui,
    label: &str,
    current: &mut String,
    none: &str,
    names: &[String],
) -> bool {
    caption(ui, label);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let none = Some(none).filter(|none| !none.is_empty());
        name_choice(
            ui,
            &format!("#{label}"),
            ui.available_width() - 6.0,
            current,
            none,
            names.iter().map(String::as_str),
        )
    });
    row.inner
}

/// A box that is ticked while `name` is in the list.
pub(super) fn member_box(ui: &mut Ui, list: &mut Vec<String>, name: &str) {
    let mut is_member = list.iter().any(|member| member == name);
    if ui.checkbox(&mut is_member, name).changed() {
        list.retain(|member| member != name);
        list.extend(is_member.then(|| name.into()));
    }
}

/// A short line to type, with its label beside it.
pub(super) fn inline_field(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    hint: &str,
    width: f32,
) -> Response {
    let label = ui.label(label);
    ui.add(text_box(text, hint).desired_width(width))
        .labelled_by(label.id)
}

/// For a control whose label is its column's heading: what a screen reader calls it.
pub(super) fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A page that scrolls if the window is too small for it.
pub(super) fn scrolling<T>(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let padded = |ui: &mut Ui| {
        let page = Frame::new()
            .inner_margin(Margin::symmetric(24, 18))
            .show(ui, |ui| {
                ui.set_width(ui.available_width().min(1180.0));
                content(ui)
            });
        page.inner
    };
    egui::ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show(ui, padded)
        .inner
}

/// A row of choices, one of them current. True when it changes.
pub(super) fn tabs<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let before = *current;
    ui.horizontal(|ui| {
        for &(choice, name) in choices {
            if ui
                .add(Button::new(name).selected(choice == before))
                .clicked()
            {
                *current = choice;
            }
        }
    });
    *current != before
}

/// A label, and a list to choose from beside it. What follows a `#` in the label is for screen readers only.
pub(super) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    current: &mut T,
    choices: impl IntoIterator<Item = (T, impl ToString)>,
) {
    let choices: Vec<(T, String)> = choices
        .into_iter()
        .map(|(value, name)| (value, name.to_string()))
        .collect();
    let chosen = choices
        .iter()
        .find(|(value, _)| value == current)
        .map_or("", |(_, name)| name);
    let shown = ui.label(label.split('#').next().unwrap_or_default());
    // It grows for a long choice, but a name of any length must not push the page apart.
    let needed = ui
        .painter()
        .layout_no_wrap(chosen.into(), theme::regular(15.0), theme::INK)
        .size()
        .x
        + 56.0;
    let width = width.max(needed.min(260.0).min(ui.available_width() - 6.0));
    let list = egui::ComboBox::from_id_salt(shown.id)
        .selected_text(chosen)
        .width(width)
        .height(420.0)
        .truncate();
    let list = ui.allocate_ui(vec2(width, 32.0), |ui| {
        list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (value, name) in &choices {
                ui.selectable_value(current, *value, name);
            }
        })
    });
    named(list.inner.response, &label.replace('#', ""));
    ui.add_space(6.0);
}

/// One of a named set, or none.
pub(super) fn optional_choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    current: &mut Option<T>,
    all: &[T],
    name: fn(T) -> &'static str,
) {
    choice(
        ui,
        label,
        130.0,
        current,
        [(None, "not recorded")]
            .into_iter()
            .chain(all.iter().map(|&value| (Some(value), name(value)))),
    );
}

/// A number that can be switched off. True when it changes.
pub(super) fn optional_number(
    ui: &mut Ui,
    label: &str,
    current: &mut Option<f64>,
    when_on: f64,
    range: std::ops::RangeInclusive<f64>,
) -> bool {
    let (before, mut is_on) = (*current, current.is_some());
    ui.horizontal(|ui| {
        let label = ui.checkbox(&mut is_on, label);
        *current = is_on.then_some(current.unwrap_or(when_on));
        if let Some(value) = current {
            ui.add(
                egui::DragValue::new(value)
                    .range(range)
                    .clamp_existing_to_range(false)
                    .speed(0.2)
                    .max_decimals(0),
            )
            .labelled_by(label.id);
        }
    });
    *current != before
}
