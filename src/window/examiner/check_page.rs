//! The page that measures how well this computer can time a session.

use eframe::egui::{Sense, Ui};
use hanoi_core::micros::Micros;

use crate::actions::computer_check::{self, Finding, Grade, LIMITS_OF_THE_CHECK};
use crate::actions::{self, Database};
use crate::window::kit::{
    Button, Card, EmptyState, Job, Page, PageHeader, Tone, canvas, compact, muted,
    page_height_left, paragraph, row, section_heading, small,
};
use crate::window::probe::Probe;

const SUBTITLE: &str =
    "How well it can time a session. It takes a few seconds; maximise the window first.";

#[derive(Default)]
pub(super) struct CheckPage {
    has_started: bool,
    /// It is present while the window's frames are being timed.
    probe: Option<Probe>,
    findings: Job<Vec<Finding>>,
}

impl CheckPage {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &eframe::Frame,
        database: &Database,
        now: Micros,
    ) {
        Page::new("check").show(ui, |ui| {
            self.show_header(ui);
            if !self.has_started {
                Card::new().show(ui, show_introduction);
            }
            self.show_probe(ui, frame, database, now);
            self.show_findings(ui);
        });
    }

    fn show_header(&mut self, ui: &mut Ui) {
        let run = Button::primary("Run the check").enabled(self.probe.is_none());
        let pressed = PageHeader::new("Check this computer")
            .subtitle(SUBTITLE)
            .button((), run)
            .show(ui);
        if pressed.is_some() {
            self.has_started = true;
            self.probe = Some(Probe::default());
            self.findings.clear();
        }
    }

    /// The disk is timed only after the window, so that neither slows the other.
    fn show_probe(&mut self, ui: &mut Ui, frame: &eframe::Frame, database: &Database, now: Micros) {
        let Some(probe) = &mut self.probe else {
            return;
        };
        let area = canvas(ui, page_height_left(ui), Sense::hover());
        let Some(measurements) = probe.frame(ui, frame, area.rect, now) else {
            return;
        };
        self.probe = None;
        let database_path = actions::database::path(database).to_owned();
        self.findings.start(ui.ctx(), move |_| {
            Ok(computer_check::run(&Ok(measurements), &database_path))
        });
    }

    fn show_findings(&mut self, ui: &mut Ui) {
        let Some(findings) = self.findings.show(ui) else {
            return;
        };
        for finding in findings {
            Card::new().show(ui, |ui| show_finding(ui, finding));
        }
        small(ui, LIMITS_OF_THE_CHECK);
    }
}

fn show_introduction(ui: &mut Ui) {
    EmptyState::new("Not checked yet")
        .advice("The check times this computer's drawing and its disk. It changes no data.")
        .show(ui);
}

fn show_finding(ui: &mut Ui, finding: &Finding) {
    compact(ui, |ui| {
        show_subject_and_grade(ui, finding);
        paragraph(ui, &finding.fact);
        muted(ui, finding.meaning);
    });
}

fn show_subject_and_grade(ui: &mut Ui, finding: &Finding) {
    let tone = match finding.grade {
        Grade::Good => Tone::Good,
        Grade::Fair => Tone::Caution,
        Grade::Poor => Tone::Bad,
    };
    row(ui, |ui| {
        section_heading(ui, finding.subject);
        section_heading(ui, "·");
        section_heading(ui, tone.text(finding.grade.name()));
    });
}
