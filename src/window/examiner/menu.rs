//! The menu at the left of the window, with the pages grouped by what the user is doing.

use eframe::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};

use crate::window::kit;
use crate::window::theme::{self, space, text_size};

const WIDTH: f32 = 198.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PageId {
    NewSession,
    Participants,
    Sessions,
    Tablets,
    Studies,
    Import,
    Export,
    Tools,
    Protocols,
    Puzzles,
    Settings,
    Check,
}

struct Group {
    title: &'static str,
    entries: &'static [(PageId, &'static str)],
}

const GROUPS: &[Group] = &[
    Group {
        title: "Testing",
        entries: &[
            (PageId::NewSession, "New session"),
            (PageId::Participants, "Participants"),
            (PageId::Sessions, "Sessions"),
            (PageId::Tablets, "Tablets"),
        ],
    },
    Group {
        title: "Study and data",
        entries: &[
            (PageId::Studies, "Studies"),
            (PageId::Import, "Import"),
            (PageId::Export, "Export"),
            (PageId::Tools, "Tools"),
        ],
    },
    Group {
        title: "Materials",
        entries: &[
            (PageId::Protocols, "Protocols"),
            (PageId::Puzzles, "Puzzles"),
        ],
    },
    Group {
        title: "This computer",
        entries: &[
            (PageId::Settings, "Settings"),
            (PageId::Check, "Check this computer"),
        ],
    },
];

/// Returns the page whose entry was clicked, even if it is the current one.
pub(super) fn show(ui: &mut Ui, current: PageId, is_listening: bool) -> Option<PageId> {
    let frame = Frame::new()
        .fill(theme::CARD)
        .inner_margin(vec2(space::SMALL, space::MEDIUM));
    let panel = Panel::left("menu")
        .exact_size(WIDTH)
        .resizable(false)
        .frame(frame);
    panel
        .show(ui, |ui| show_inside(ui, current, is_listening))
        .inner
}

fn show_inside(ui: &mut Ui, current: PageId, is_listening: bool) -> Option<PageId> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(space::SMALL);
    let name = RichText::new("Hanoi Lab").font(theme::strong(text_size::DIALOG_TITLE));
    show_inset_text(ui, name);

    // The entries scroll only where the user has zoomed in on a small window.
    let version_height = text_size::SMALL + space::TIGHT;
    let entries = ScrollArea::vertical()
        .max_height(ui.available_height() - version_height)
        .auto_shrink(false)
        .show(ui, |ui| show_groups(ui, current));

    let last_line = if is_listening {
        RichText::new("Listening for tablets")
            .font(theme::strong(text_size::SMALL))
            .color(theme::CAUTION)
            .background_color(theme::CAUTION_TINT)
    } else {
        let version = concat!("Version ", env!("CARGO_PKG_VERSION"));
        RichText::new(version).small().color(theme::MUTED)
    };
    show_inset_text(ui, last_line);
    entries.inner
}

fn show_groups(ui: &mut Ui, current: PageId) -> Option<PageId> {
    let mut clicked = None;
    for group in GROUPS {
        ui.add_space(space::LARGE);
        let title = RichText::new(group.title.to_uppercase())
            .font(theme::strong(text_size::MENU_GROUP))
            .extra_letter_spacing(0.6)
            .color(theme::MUTED);
        show_inset_text(ui, title);
        ui.add_space(space::TIGHT / 2.0);
        for &(page, name) in group.entries {
            if kit::list_item(ui, name, page == current).clicked() {
                clicked = Some(page);
            }
        }
    }
    clicked
}

/// Lines a text up with the names of the entries.
fn show_inset_text(ui: &mut Ui, text: RichText) {
    let frame = Frame::new().inner_margin(vec2(space::MEDIUM, 0.0));
    frame.show(ui, |ui| ui.label(text));
}
