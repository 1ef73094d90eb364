//! "Check this computer".

use eframe::egui::{RichText, Sense, Ui, vec2};

use crate::actions::computer_check::{self, Finding, Grade};
use crate::store::Store;
use crate::window::probe::Probe;
use crate::window::theme;
use crate::window::widgets::{self, Task};
use hanoi_core::micros::Micros;

#[derive(Default)]
pub(super) struct CheckPage {
    probe: Option<Probe>,
    findings: Task<Vec<Finding>>,
}

impl CheckPage {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &eframe::Frame, store: &Store, now: Micros) {
        widgets::scrolling(ui, "check", |ui| {
            widgets::page_title(
                ui,
                "Check this computer",
                "How well it can time a session. It takes a few seconds; maximise the window first.",
            );
            if widgets::primary_button(ui, "Run the check", self.probe.is_none()).clicked() {
                self.probe = Some(Probe::default());
                self.findings.clear();
            }
            if let Some(probe) = &mut self.probe {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 320.0), Sense::hover());
                if let Some(window) = probe.frame(ui, frame, rect, now) {
                    let database = store.path().to_owned();
                    self.findings.start(ui.ctx(), move |_| {
                        Ok(computer_check::findings(
                            &Ok(window),
                            &computer_check::measure_disk(&database),
                        ))
                    });
                    self.probe = None;
                }
            }
            if let Some(findings) = self.findings.show(ui) {
                widgets::card(ui, "", |ui| {
                    findings
                        .iter()
                        .for_each(|finding| show_finding(ui, finding))
                });
                widgets::small(ui, computer_check::LIMITS_OF_THE_CHECK);
            }
        });
    }
}

fn show_finding(ui: &mut Ui, finding: &Finding) {
    let colour = match finding.grade {
        Grade::Good => theme::GOOD,
        Grade::Fair => theme::CAUTION,
        Grade::Poor => theme::BAD,
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(finding.subject).font(theme::strong(15.0)));
        ui.label(
            RichText::new(finding.grade.name())
                .font(theme::strong(15.0))
                .color(colour),
        );
    });
    ui.label(&finding.fact);
    widgets::muted(ui, finding.meaning);
    ui.add_space(12.0);
}
