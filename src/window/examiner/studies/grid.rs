//! Participants by visits: what is done, due, begun, broken off or missed.

use chrono::{DateTime, FixedOffset};
use eframe::egui::{RichText, Ui};

use super::visit_status::VisitStatus;
use crate::formats::report::words;
use crate::platform::wall_time;
use crate::research::outcomes::Member;
use crate::research::study::{Design, Visit};
use crate::window::kit::{self, Button, FrozenGrid, GridLine};

// The kit's table cannot hold buttons or scroll sideways, so the grid lays out its own columns.
const CODE_WIDTH: f32 = 110.0;
const GROUP_WIDTH: f32 = 104.0;
const NEXT_VISIT_WIDTH: f32 = 112.0;
/// For the legend and the edge of the card.
const HEIGHT_BELOW: f32 = 64.0;
const MIN_VISIT_WIDTH: f32 = 34.0;
const MAX_VISIT_WIDTH: f32 = 260.0;
/// A narrower cell shows only a sign, and its words in a tooltip.
const MIN_WORDED_VISIT_WIDTH: f32 = 104.0;

pub(super) enum GridAction<'a> {
    EditDetails(&'a Member),
    Allocate(&'a Member),
    OpenWithdrawal(&'a Member),
    Start {
        member: &'a Member,
        visit: &'a Visit,
    },
    OpenVisit {
        member: &'a Member,
        visit: &'a Visit,
        status: VisitStatus,
    },
}

pub(super) struct Grid<'a> {
    design: &'a Design,
    members: &'a [&'a Member],
    now: DateTime<FixedOffset>,
    pressed: Option<GridAction<'a>>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(design: &'a Design, members: &'a [&'a Member]) -> Self {
        Self {
            design,
            members,
            now: wall_time(),
            pressed: None,
        }
    }

    pub(super) fn show(mut self, ui: &mut Ui) -> Option<GridAction<'a>> {
        kit::compact(ui, |ui| self.show_lines(ui));
        self.pressed
    }

    fn show_lines(&mut self, ui: &mut Ui) {
        let gap = ui.spacing().item_spacing.x;
        let frozen_width = CODE_WIDTH + GROUP_WIDTH + NEXT_VISIT_WIDTH + 3.0 * gap;
        let widths = self.visit_widths(ui, ui.available_width() - frozen_width);
        let grid = FrozenGrid {
            row_count: self.members.len(),
            frozen_width,
            width: widths.iter().map(|width| width + gap).sum::<f32>() - gap,
            height_below: HEIGHT_BELOW,
        };
        grid.show(ui, |ui, line| match line {
            GridLine::FrozenHeadings => {
                show_heading(ui, CODE_WIDTH, "Participant");
                show_heading(ui, GROUP_WIDTH, "Group");
                show_heading(ui, NEXT_VISIT_WIDTH, "Next");
            }
            GridLine::Headings => {
                for (visit, &width) in self.design.visits.iter().zip(&widths) {
                    show_heading(ui, width, &visit.name);
                }
            }
            GridLine::FrozenCells { row } => self.show_participant_row(ui, self.members[row]),
            GridLine::Cells { row } => self.show_visit_row(ui, self.members[row], &widths),
        });
    }

    /// The visits share the room equally, but each column is wide enough for its heading.
    fn visit_widths(&self, ui: &Ui, room: f32) -> Vec<f32> {
        let spacing = ui.spacing();
        let visits = &self.design.visits;
        let room = room - spacing.scroll.allocated_width();
        let share = (room / visits.len().max(1) as f32 - spacing.item_spacing.x).floor();
        let width_of = |visit: &Visit| {
            let heading_width = kit::column_heading_width(ui, &visit.name) + spacing.item_spacing.x;
            share
                .max(heading_width)
                .clamp(MIN_VISIT_WIDTH, MAX_VISIT_WIDTH)
        };
        visits.iter().map(width_of).collect()
    }

    fn show_participant_row(&mut self, ui: &mut Ui, member: &'a Member) {
        kit::cell(ui, CODE_WIDTH, |ui| self.show_code(ui, member));
        kit::cell(ui, GROUP_WIDTH, |ui| self.show_group(ui, member));
        kit::cell(ui, NEXT_VISIT_WIDTH, |ui| {
            self.show_start_button(ui, member)
        });
    }

    fn show_code(&mut self, ui: &mut Ui, member: &'a Member) {
        let code = &member.participant.code;
        let name = format!("Details of {code}");
        // The tooltip shows a code that is too long for its column.
        let link = Button::link(code).tooltip(&name).accessible_name(name);
        if link.show(ui).clicked() {
            self.pressed = Some(GridAction::EditDetails(member));
        }
    }

    fn show_group(&mut self, ui: &mut Ui, member: &'a Member) {
        let participant = &member.participant;
        if member.is_awaiting_group && !self.design.is_allocation_closed() {
            let button = Button::new("Allocate")
                .small()
                .accessible_name(format!("Allocate {}", participant.code));
            if button.show(ui).clicked() {
                self.pressed = Some(GridAction::Allocate(member));
            }
            return;
        }
        let group = if self.design.is_blinded {
            "hidden"
        } else {
            participant.group.as_deref().unwrap_or(words::UNDEFINED)
        };
        kit::one_line(ui, RichText::new(group).small());
    }

    fn show_start_button(&mut self, ui: &mut Ui, member: &'a Member) {
        let has_withdrawn = member.answers.withdrawal().is_some();
        // Without planned visits, there is no cell from which to record it.
        if has_withdrawn || self.design.visits.is_empty() {
            let label = if has_withdrawn {
                "Withdrew"
            } else {
                "Withdraw…"
            };
            let name = format!("Withdrawal of {}", member.participant.code);
            if Button::link(label)
                .small()
                .accessible_name(name)
                .show(ui)
                .clicked()
            {
                self.pressed = Some(GridAction::OpenWithdrawal(member));
            }
            return;
        }
        let Some(index) = member.next_visit() else {
            return;
        };
        let visit = &self.design.visits[index];
        let label = format!("Start {}", visit.name);
        let button = Button::primary(&label)
            .small()
            .fill_width()
            .accessible_name(format!("{label} for {}", member.participant.code));
        if button.show(ui).clicked() {
            self.pressed = Some(GridAction::Start { member, visit });
        }
    }

    fn show_visit_row(&mut self, ui: &mut Ui, member: &'a Member, widths: &[f32]) {
        let visits = self.design.visits.iter().zip(&member.schedule);
        for ((visit, state), &width) in visits.zip(widths) {
            let status = VisitStatus::new(state, self.now);
            let code = &member.participant.code;
            let name = format!("{code}, {}: {}", visit.name, status.description());
            let button = self
                .status_button(ui, &status, width)
                .tooltip(&name)
                .accessible_name(name);
            if kit::cell(ui, width, |ui| button.show(ui)).clicked() {
                self.pressed = Some(GridAction::OpenVisit {
                    member,
                    visit,
                    status,
                });
            }
        }
    }

    /// The button has the longest label that fits.
    fn status_button(&self, ui: &Ui, status: &VisitStatus, width: f32) -> Button {
        let labelled = |label: String| Button::tinted(status.tone, label).small().fill_width();
        if width < MIN_WORDED_VISIT_WIDTH {
            return labelled(status.sign_label());
        }
        let with_detail = labelled(status.long_label(self.now.date_naive()));
        if with_detail.width(ui) <= width {
            with_detail
        } else {
            labelled(status.short_label())
        }
    }
}

fn show_heading(ui: &mut Ui, width: f32, title: &str) {
    kit::cell(ui, width, |ui| kit::column_heading(ui, title));
}
