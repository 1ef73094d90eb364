//! What is said above every page until it is dismissed.

use eframe::egui::{Frame, Margin, Ui, vec2};

use crate::window::kit::{self, ButtonRow, Card, Notice};
use crate::window::theme::space;

pub(super) enum Banner {
    Warning(String),
    ProtectionOffer,
}

#[derive(PartialEq)]
pub(super) enum BannerAnswer {
    Dismiss,
    Protect,
}

impl Banner {
    pub(super) fn show(&self, ui: &mut Ui) -> Option<BannerAnswer> {
        let margin = Margin {
            bottom: 0,
            ..Margin::from(vec2(space::PAGE, space::MEDIUM))
        };
        let shown = Frame::new().inner_margin(margin).show(ui, |ui| match self {
            Self::Warning(text) => Notice::caution(text)
                .show_dismissible(ui)
                .then_some(BannerAnswer::Dismiss),
            Self::ProtectionOffer => Card::new().show(ui, show_protection_offer),
        });
        shown.inner
    }
}

fn show_protection_offer(ui: &mut Ui) -> Option<BannerAnswer> {
    ButtonRow::new()
        .button(BannerAnswer::Dismiss, "No, thanks")
        .button(BannerAnswer::Protect, "Protect this database…")
        .show_beside(ui, |ui| {
            kit::paragraph(
                ui,
                "Anyone who gets this computer or a backup can read the results. You can encrypt \
                 them now, or later under Settings.",
            );
        })
}
