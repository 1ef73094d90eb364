//! The state graph's view, and the former widgets, which remain until no page uses them.

mod graph_view;

use eframe::egui::{self, Align, Frame, Layout, Response, RichText, TextEdit, Ui, vec2};
use hanoi_core::progress::Progress;

pub(super) use graph_view::{GraphView, MAX_DRAWN_STATES};

use super::kit::{self, Field};
use super::theme;
use crate::actions::Database;
use crate::error::{Error, Result};
use crate::formats::report::Chart;

#[deprecated(note = "use: kit::Job")]
pub(super) type Task<T> = kit::Job<T>;

#[deprecated(note = "use: kit::PathInput")]
pub(super) type PathField = kit::PathInput;

#[deprecated(note = "use: kit::PathKind")]
pub(super) type Wanted = kit::PathKind;

#[deprecated(note = "use: kit::SaveDialog")]
pub(super) type SaveDialog = kit::SaveDialog;

#[deprecated(note = "use: kit::Tone")]
pub(super) type Tone = kit::Tone;

#[deprecated(note = "use: kit::Table")]
pub(super) type Table = kit::Table<'static>;

impl<T: Send + 'static> kit::Job<T> {
    #[deprecated(note = "use: kit::Job::start_with_database")]
    pub(super) fn start_with(
        &mut self,
        ctx: &egui::Context,
        database: &Database,
        work: impl FnOnce(&Database, &Progress) -> Result<T> + Send + 'static,
    ) {
        self.start_with_database(ctx, database, work);
    }

    #[deprecated(note = "use: kit::Job::start_if_idle")]
    pub(super) fn ensure(
        &mut self,
        ctx: &egui::Context,
        database: &Database,
        work: impl FnOnce(&Database, &Progress) -> Result<T> + Send + 'static,
    ) {
        self.start_if_idle(ctx, database, work);
    }
}

impl kit::PathInput {
    #[deprecated(note = "use: kit::Field::path")]
    pub(super) fn show(&mut self, ui: &mut Ui, label: &str) -> bool {
        Field::new(label).path(ui, self)
    }
}

#[deprecated(note = "use: kit::Column")]
pub(super) struct Heading;

impl Heading {
    pub(super) fn text(title: &'static str, weight: f32) -> kit::Column<'static> {
        kit::Column::text(title, weight)
    }

    pub(super) fn number(
        title: &'static str,
        weight: f32,
        definition: &'static str,
    ) -> kit::Column<'static> {
        kit::Column::number(title, weight).tooltip(definition)
    }
}

#[deprecated(note = "use: kit::chart")]
pub(super) fn chart(ui: &mut Ui, height: f32, lay_out: impl FnOnce([f32; 2]) -> Chart) {
    let height = if height > 200.0 {
        kit::ChartHeight::Tall
    } else {
        kit::ChartHeight::Short
    };
    kit::chart(ui, height, lay_out);
}

#[deprecated(note = "use: kit::PageHeader::plain")]
pub(super) fn page_title(ui: &mut Ui, title: &str, purpose: &str) {
    kit::PageHeader::plain(title).subtitle(purpose).show(ui);
}

#[deprecated(note = "use: kit::PageHeader")]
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

#[deprecated(note = "use: kit::ButtonRow::show_beside")]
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

#[deprecated(note = "use: kit::muted")]
pub(super) fn muted(ui: &mut Ui, text: &str) -> Response {
    kit::muted(ui, text)
}

#[deprecated(note = "use: kit::small")]
pub(super) fn small(ui: &mut Ui, text: &str) -> Response {
    kit::small(ui, text)
}

#[deprecated(note = "use: kit::caption")]
pub(super) fn caption(ui: &mut Ui, text: &str) -> Response {
    kit::caption(ui, text)
}

#[deprecated(note = "use: kit::card_frame, or kit::Tile")]
pub(super) fn card_frame() -> Frame {
    kit::card_frame()
}

#[deprecated(note = "use: kit::Card")]
pub(super) fn card<T>(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    if title.is_empty() {
        kit::Card::new().show(ui, content)
    } else {
        kit::Card::titled(title).show(ui, content)
    }
}

#[deprecated(note = "use: kit::Button::primary")]
pub(super) fn primary_button(ui: &mut Ui, label: &str, enabled: bool) -> Response {
    show_large(ui, kit::Button::primary(label).enabled(enabled))
}

#[deprecated(note = "use: kit::Button, in a kit::ButtonRow")]
pub(super) fn large_button(ui: &mut Ui, label: &str) -> Response {
    show_large(ui, kit::Button::new(label))
}

fn show_large(ui: &mut Ui, button: kit::Button) -> Response {
    let usual_height = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 40.0);
    let response = button.show(ui);
    ui.spacing_mut().interact_size.y = usual_height;
    response
}

#[deprecated(note = "use: kit::Field::text")]
pub(super) fn text_box<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    kit::text_editor(text, hint)
}

#[deprecated(note = "use: kit::Field::multiline")]
pub(super) fn text_area(text: &mut String, rows: usize) -> TextEdit<'_> {
    kit::multiline_editor(text).desired_rows(rows)
}

#[deprecated(note = "use: kit::Field::text")]
pub(super) fn field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> Response {
    Field::new(label).placeholder(hint).text(ui, text)
}

#[deprecated(note = "use: kit::Notice")]
pub(super) fn notice(ui: &mut Ui, tone: Tone, text: &str) {
    kit::Notice::new(tone, text).show(ui);
}

#[deprecated(note = "use: kit::value_or_error")]
pub(super) fn or_notice<'a, T>(ui: &mut Ui, result: &'a Result<T>) -> Option<&'a T> {
    kit::value_or_error(ui, result)
}

#[deprecated(note = "use: kit::show_error, or kit::Dialog::error")]
pub(super) fn failure(ui: &mut Ui, error: &Option<Error>) {
    kit::show_error(ui, error.as_ref());
}

#[deprecated(note = "use: kit::Dialog, or kit::Confirm")]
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

#[deprecated(note = "use: the `cancelled` that kit::Dialog::show returns")]
pub(super) fn is_escaped(ui: &Ui) -> bool {
    let id = escape_id(ui);
    ui.data(|data| data.get_temp(id)).unwrap_or_default()
}

#[deprecated(note = "use: kit::Dialog::button")]
pub(super) fn confirm_or_cancel(ui: &mut Ui, confirm: &str, enabled: bool) -> (bool, bool) {
    ui.horizontal(|ui| {
        (
            primary_button(ui, confirm, enabled).clicked(),
            large_button(ui, "Cancel").clicked() || is_escaped(ui),
        )
    })
    .inner
}

#[deprecated(note = "use: kit::Field::name_choice")]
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

#[deprecated(note = "use: kit::Field::name_choice")]
pub(super) fn listed_field(
    ui: &mut Ui,
    label: &str,
    current: &mut String,
    none: &str,
    names: &[String],
) -> bool {
    Field::new(label)
        .placeholder(none)
        .name_choice(ui, current, names)
        .changed()
}

#[deprecated(note = "use: kit::Field::member_checkbox")]
pub(super) fn member_box(ui: &mut Ui, list: &mut Vec<String>, name: &str) {
    Field::new(name).member_checkbox(ui, list);
}

#[deprecated(note = "use: kit::Field::inline")]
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

#[deprecated(note = "use: accessible_name of kit::Button or kit::Field")]
pub(super) fn named(response: Response, name: &str) -> Response {
    kit::set_accessible_name(&response, name);
    response
}

#[deprecated(note = "use: kit::Page")]
pub(super) fn scrolling<T>(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    kit::Page::new(id).show(ui, content)
}

#[deprecated(note = "use: kit::Tabs")]
pub(super) fn tabs<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let mut tabs = kit::Tabs::new();
    for &(value, label) in choices {
        tabs = tabs.tab(value, label);
    }
    tabs.show(ui, current)
}

#[deprecated(note = "use: kit::Field::choice")]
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

#[deprecated(note = "use: kit::Field::optional_choice")]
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

#[deprecated(note = "use: kit::Field::optional_number")]
pub(super) fn optional_number(
    ui: &mut Ui,
    label: &str,
    current: &mut Option<f64>,
    when_on: f64,
    range: std::ops::RangeInclusive<f64>,
) -> bool {
    Field::new(label)
        .optional_number(ui, current, when_on, range)
        .changed()
}
