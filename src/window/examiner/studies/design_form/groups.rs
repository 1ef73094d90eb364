//! The part of the form for the study's name, its groups, and how people are allocated to them.

use eframe::egui::Ui;

use crate::actions::design_draft::{AllocationDraft, DesignDraft};
use crate::window::kit::{self, Field, Width};

pub(super) fn show(ui: &mut Ui, draft: &mut DesignDraft) {
    kit::columns(ui, 2, |columns| {
        Field::new("Name of the study")
            .placeholder("required")
            .text(&mut columns[0], &mut draft.name);
        Field::new("Groups")
            .placeholder("optional, with commas between them")
            .text(&mut columns[1], &mut draft.groups.text);
    });
    Field::new("Blinded: show nobody's group").checkbox(ui, &mut draft.is_blinded);
    show_allocation_checkbox(ui, draft);
    let factors = draft.stratification_factors();
    if let Some(allocation) = &mut draft.allocation {
        kit::indented(ui, |ui| show_allocation(ui, allocation, &factors));
    }
}

fn show_allocation_checkbox(ui: &mut Ui, draft: &mut DesignDraft) {
    let mut is_randomised = draft.allocation.is_some();
    Field::new("Allocate to the groups at random").checkbox(ui, &mut is_randomised);
    if !is_randomised {
        draft.allocation = None;
    } else if draft.allocation.is_none() {
        draft.add_allocation();
    }
}

fn show_allocation(ui: &mut Ui, allocation: &mut AllocationDraft, factors: &[String]) {
    let timings = [
        (false, "at the first session"),
        (true, "only when I press Allocate"),
    ];
    kit::row(ui, |ui| {
        Field::inline("Block sizes", Width::Tiny).text(ui, &mut allocation.block_sizes);
        Field::inline("Ratio", Width::Tiny)
            .placeholder("equal")
            .text(ui, &mut allocation.ratio);
        Field::inline("Allocate", Width::Long).choice(ui, &mut allocation.is_on_request, timings);
    });
    kit::row(ui, |ui| {
        ui.label("Stratify by site, and by");
        for factor in factors {
            Field::new(factor).member_checkbox(ui, &mut allocation.stratify_by);
        }
    });
    Field::new("Recruitment is over, for good")
        .hint("Nobody more is allocated, and the audit shows the seeds.")
        .checkbox(ui, &mut allocation.is_closed);
}
