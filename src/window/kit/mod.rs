//! The widgets that every examiner's page is built from.
//!
//! A widget is made with `new`, adjusted with its builder methods and drawn with `show`. Sizes and
//! colours come from the theme, so a page states none. A widget with several buttons takes a value
//! for each, usually from a small enum, and returns the value of the one that was pressed.
//!
//! ```ignore
//! enum Action {
//!     Back,
//!     Save,
//! }
//!
//! Page::new("participant").show(ui, |ui| {
//!     let pressed = PageHeader::new("P001")
//!         .subtitle("67 years, right-handed")
//!         .back(Action::Back, "All")
//!         .button(Action::Save, Button::primary("Save").enabled(can_save))
//!         .show(ui);
//!     Card::titled("Details").show(ui, |ui| {
//!         Field::new("Code").hint("Use a code, not a name.").text(ui, &mut self.code);
//!         Field::new("Simulated").checkbox(ui, &mut self.simulated);
//!     });
//!     self.saving.show_message(ui);
//!     pressed
//! })
//! ```
//!
//! `window/tests/kit_snapshots.rs` uses every widget, and `tests/snapshots` shows how each looks.

mod button;
mod button_row;
mod card;
mod chart;
mod chart_saver;
mod confirm;
mod dialog;
mod empty_state;
mod field;
mod frozen_grid;
mod job;
mod layout;
mod list_item;
mod measure;
mod memo;
mod notice;
mod page;
mod page_header;
mod save_dialog;
mod table;
mod tabs;
mod text;
mod tile;
mod tone;

pub(super) use button::Button;
pub(super) use button_row::ButtonRow;
pub(super) use card::{Card, card_frame};
pub(super) use chart::{ChartHeight, chart, figure};
pub(super) use chart_saver::ChartSaver;
pub(super) use confirm::{Answer, Confirm};
pub(super) use dialog::Dialog;
pub(super) use empty_state::EmptyState;
pub(super) use field::{
    Field, PathInput, PathKind, Width, focus_if_nothing_is, forget_history, keep_focus_until_enter,
    show_secret, text_editor, was_entered,
};
pub(super) use frozen_grid::{FrozenGrid, GridLine};
pub(super) use job::Job;
pub(super) use layout::{SidePanel, canvas, cell, columns, compact, gap, indented, row};
pub(super) use list_item::list_item;
pub(super) use memo::Memo;
pub(super) use notice::{Notice, show_error, show_outcome, value_or_error};
pub(super) use page::{Page, page_footer, page_height_left, reveal_new_focus};
pub(super) use page_header::PageHeader;
pub(super) use save_dialog::SaveDialog;
pub(super) use table::{Column, Table};
pub(super) use tabs::Tabs;
pub(super) use text::{
    caption, column_heading, column_heading_width, fact, muted, one_line, paragraph,
    section_heading, set_accessible_name, small,
};
pub(super) use tile::{Tile, tiles};
pub(super) use tone::Tone;
