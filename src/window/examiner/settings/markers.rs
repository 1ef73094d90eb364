//! Which markers this computer sends during a session.

use eframe::egui::Ui;

use crate::actions::{Database, marker_check, preferences};
use crate::error::Error;
use crate::platform::{Corner, LSL_STREAM, Marker, MarkerSetup};
use crate::window::kit::{
    Button, Card, Field, Job, Width, indented, paragraph, row, show_error, small,
};

const USUAL_BAUDS: [u32; 6] = [9600, 19_200, 38_400, 57_600, 115_200, 2_000_000];
const FAILURE_NOTE: &str = "A device that is missing stops a session from starting. One that \
    fails later is logged, and the session goes on.";

#[derive(Default)]
pub(super) struct MarkersTab {
    /// It is read when the tab is first shown.
    form: Option<SetupForm>,
    sending: Job<String>,
}

struct SetupForm {
    setup: MarkerSetup,
    /// The serial ports that were there when the setup was read.
    ports: Vec<String>,
    /// Why the setup could not be read or stored.
    error: Option<Error>,
}

impl MarkersTab {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        let form = self.form.get_or_insert_with(|| SetupForm::read(database));
        let before = form.setup.clone();
        Card::titled("Where markers go").show(ui, |ui| form.show(ui));
        if form.setup != before {
            form.error = preferences::set_marker_setup(database, &form.setup).err();
            self.sending.clear();
        }
        Card::titled("Codes").show(ui, |ui| {
            paragraph(ui, list_of_codes());
            small(ui, FAILURE_NOTE);
            show_sending(ui, &form.setup, &mut self.sending);
        });
    }
}

impl SetupForm {
    /// A setup that cannot be read is shown as the default, so that it can be replaced.
    fn read(database: &Database) -> Self {
        let stored = preferences::marker_setup(database);
        Self {
            error: stored.as_ref().err().cloned(),
            setup: stored.unwrap_or_default(),
            ports: MarkerSetup::serial_ports(),
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        self.show_serial_switch(ui);
        if self.setup.serial_port.is_some() {
            indented(ui, |ui| self.show_serial_details(ui));
        }
        let lsl_label = format!(
            "A Lab Streaming Layer stream, named {LSL_STREAM}. It opens a port on the local network"
        );
        Field::new(lsl_label).checkbox(ui, &mut self.setup.lsl);
        row(ui, |ui| show_patch(ui, &mut self.setup.patch));
        show_error(ui, self.error.as_ref());
    }

    fn show_serial_switch(&mut self, ui: &mut Ui) {
        let mut is_on = self.setup.serial_port.is_some();
        Field::new("One byte to a serial trigger box").checkbox(ui, &mut is_on);
        if is_on {
            self.setup.serial_port.get_or_insert_default();
        } else {
            self.setup.serial_port = None;
        }
    }

    fn show_serial_details(&mut self, ui: &mut Ui) {
        row(ui, |ui| show_serial_fields(ui, &mut self.setup));
        if self.ports.is_empty() {
            small(ui, "No port was found.");
        } else {
            small(ui, format!("Found: {}", self.ports.join(", ")));
        }
    }
}

fn show_serial_fields(ui: &mut Ui, setup: &mut MarkerSetup) {
    if let Some(port) = &mut setup.serial_port {
        Field::inline("Port", Width::Medium)
            .placeholder("such as COM3")
            .text(ui, port);
    }
    // The placeholder shows a stored rate that is not among the usual ones.
    Field::inline("Baud", Width::Short)
        .placeholder(setup.baud.to_string())
        .choice(ui, &mut setup.baud, USUAL_BAUDS.map(|baud| (baud, baud)));
    Field::new("Send 0 after each").checkbox(ui, &mut setup.reset_to_zero);
}

fn show_patch(ui: &mut Ui, patch: &mut Option<Corner>) {
    let corners = Corner::ALL
        .iter()
        .map(|&corner| (corner, corner.name().replace('-', " ")));
    Field::inline("Patch for a photodiode", Width::Medium)
        .placeholder("none")
        .hint("White while a trial runs, and otherwise black.")
        .optional_choice(ui, patch, corners);
}

fn list_of_codes() -> String {
    // The no-break space keeps each code on one line with its name.
    let codes: Vec<String> = Marker::ALL
        .iter()
        .map(|marker| format!("{}\u{a0}{}", marker.code(), marker.name()))
        .collect();
    codes.join("  ·  ")
}

fn show_sending(ui: &mut Ui, setup: &MarkerSetup, sending: &mut Job<String>) {
    let has_device = setup.serial_port.is_some() || setup.lsl;
    let send = Button::new("Send each marker once").enabled(has_device && !sending.is_running());
    if send.show(ui).clicked() {
        let setup = setup.clone();
        sending.start(ui.ctx(), move |_| {
            marker_check::send_each_once(&setup)?;
            Ok("Sent all eight. Check that the recorder has them.".into())
        });
    }
    sending.show_message(ui);
}
