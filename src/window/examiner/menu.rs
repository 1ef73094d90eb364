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
    Audit,
    Protocols,
    Puzzles,
    Settings,
    Check,
}

pub(super) enum MenuChoice {
    /// It may be the current page.
    Page(PageId),
    Lock,
}

#[derive(Clone, Copy)]
pub(super) struct Menu {
    pub(super) current: PageId,
    pub(super) is_listening: bool,
    pub(super) can_lock: bool,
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
            (PageId::Audit, "Audit trail"),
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

pub(super) fn show(ui: &mut Ui, menu: Menu) -> Option<MenuChoice> {
    let frame = Frame::new()
        .fill(theme::CARD)
        .inner_margin(vec2(space::SMALL, space::MEDIUM));
    let panel = Panel::left("menu")
        .exact_size(WIDTH)
        .resizable(false)
        .frame(frame);
    panel.show(ui, |ui| show_inside(ui, menu)).inner
}

fn show_inside(ui: &mut Ui, menu: Menu) -> Option<MenuChoice> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(space::SMALL);
    let name = RichText::new("Hanoi Lab").font(theme::strong(text_size::DIALOG_TITLE));
    show_inset_text(ui, name);

    // The entries scroll only where the user has zoomed in on a small window.
    let version_height = text_size::SMALL + space::TIGHT;
    let entries = ScrollArea::vertical()
        .max_height(ui.available_height() - version_height)
        .auto_shrink(false)
        .show(ui, |ui| show_groups(ui, menu));

    let last_line = if menu.is_listening {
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

fn show_groups(ui: &mut Ui, menu: Menu) -> Option<MenuChoice> {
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
            if kit::list_item(ui, name, page == menu.current).clicked() {
                clicked = Some(MenuChoice::Page(page));
            }
        }
    }
    if menu.can_lock && kit::list_item(ui, "Lock the window", false).clicked() {
        clicked = Some(MenuChoice::Lock);
    }
    clicked
}

/// Lines a text up with the names of the entries.
fn show_inset_text(ui: &mut Ui, text: RichText) {
    let frame = Frame::new().inner_margin(vec2(space::MEDIUM, 0.0));
    frame.show(ui, |ui| ui.label(text));
}
