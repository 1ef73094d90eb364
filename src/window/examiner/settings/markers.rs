//! Which markers this computer sends during a session.

use eframe::egui::{self, Ui};

use crate::error::Error;
use crate::platform::{Clock, Corner, LSL_STREAM, Marker, MarkerSetup};
use crate::store::Store;
use crate::window::widgets::{self, Task};

const USUAL_BAUDS: [u32; 6] = [9600, 19_200, 38_400, 57_600, 115_200, 2_000_000];

#[derive(Default)]
pub(super) struct MarkersTab {
    /// With the ports that were found when it was read.
    setup: Option<(MarkerSetup, Vec<String>)>,
    failure: Option<Error>,
    test: Task<String>,
}

impl MarkersTab {
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        let (setup, ports) = self.setup.get_or_insert_with(|| {
            (
                store
                    .preference()
                    .map_err(|error| self.failure = Some(error))
                    .unwrap_or_default(),
                MarkerSetup::serial_ports(),
            )
        });
        let before = setup.clone();
        widgets::card(ui, "", |ui| {
            serial(ui, setup, ports);
            ui.checkbox(
                &mut setup.lsl,
                format!("A Lab Streaming Layer stream, named {LSL_STREAM}. It opens a port on the local network"),
            );
            ui.horizontal(|ui| {
                let corners = Corner::ALL
                    .iter()
                    .map(|&corner| (Some(corner), corner.name().replace('-', " ")));
                widgets::choice(
                    ui,
                    "Patch for a photodiode",
                    150.0,
                    &mut setup.patch,
                    [(None, "none".into())].into_iter().chain(corners),
                );
                widgets::small(ui, "White while a trial runs, and otherwise black.");
            });
            widgets::failure(ui, &self.failure);
        });
        if *setup != before {
            self.failure = store.set_preference(setup).err();
            self.test.clear();
        }
        widgets::card(ui, "Codes", |ui| {
            ui.label(
                Marker::ALL
                    .iter()
                    .map(|marker| format!("{}\u{a0}{}", marker.code(), marker.name()))
                    .collect::<Vec<_>>()
                    .join("  ·  "),
            );
            widgets::small(
                ui,
                "A device that is missing stops a session from starting. One that fails later is logged, and the session goes on.",
            );
            let can_test = (setup.serial_port.is_some() || setup.lsl) && !self.test.is_running();
            if ui
                .add_enabled(can_test, egui::Button::new("Send each marker once"))
                .clicked()
            {
                let (setup, clock) = (setup.clone(), Clock::start());
                self.test.start(ui.ctx(), move |_| {
                    setup
                        .open(&clock)?
                        .send_each_once(&clock)
                        .map(|()| "Sent all eight. Check that the recorder has them.".into())
                });
            }
            self.test.show_message(ui);
        });
    }
}

fn serial(ui: &mut Ui, setup: &mut MarkerSetup, ports: &[String]) {
    let mut is_on = setup.serial_port.is_some();
    if ui
        .checkbox(&mut is_on, "One byte to a serial trigger box")
        .changed()
    {
        setup.serial_port = is_on.then(String::new);
    }
    let Some(port) = &mut setup.serial_port else {
        return;
    };
    ui.horizontal(|ui| {
        ui.add_space(26.0);
        widgets::inline_field(ui, "Port", port, "such as COM3", 170.0);
        widgets::choice(
            ui,
            "Baud",
            110.0,
            &mut setup.baud,
            USUAL_BAUDS.map(|baud| (baud, baud)),
        );
        ui.checkbox(&mut setup.reset_to_zero, "Send 0 after each");
    });
    ui.horizontal(|ui| {
        ui.add_space(26.0);
        widgets::small(
            ui,
            &if ports.is_empty() {
                "No port was found.".into()
            } else {
                format!("Found: {}", ports.join(", "))
            },
        );
    });
}
