//! A link's QR code, and what to check if no device gets through.

use eframe::egui::accesskit::Role;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, Mesh, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use hanoi_core::micros::Micros;

use super::listening::Listening;
use crate::formats::qr_code::QrCode;
use crate::window::kit::{self, Button, ButtonRow, Card, SidePanel};

const QR_CODE_SIDE: f32 = 256.0;
/// Long enough to pick a tablet up and find its camera.
const PATIENCE: Micros = Micros::from_ms(30_000);

pub(super) enum Action {
    Renew,
    Withdraw,
}

/// `secret` is `None` if the link was printed, or made before the program was last started.
pub(super) fn show(
    ui: &mut Ui,
    listening: &Listening,
    secret: Option<&str>,
    has_begun: bool,
    waited: Micros,
) -> Option<Action> {
    let url = listening
        .base_url()
        .zip(secret)
        .map(|(base, secret)| base.link(secret));
    Card::new().show(ui, |ui| {
        SidePanel::MediumRight.show(ui, |left, right| {
            let mut buttons = ButtonRow::new();
            match &url {
                Some(url) => {
                    show_qr_code(right, url);
                    kit::section_heading(left, "Point the tablet's camera at the code");
                    let outcome = if has_begun {
                        "On this tablet or another, the session goes on from where it is."
                    } else {
                        "The test opens in its browser. Then hand the tablet over."
                    };
                    kit::muted(left, outcome);
                    kit::small(left, url);
                    if Button::link("Copy the link").show(left).clicked() {
                        left.copy_text(url.clone());
                    }
                }
                None => {
                    kit::section_heading(left, "Waiting for their device");
                    kit::muted(left, "Their code still works. A new one takes its place.");
                    buttons = buttons.button(Action::Renew, "Show a new QR code");
                }
            }
            if !has_begun {
                buttons = buttons.button(Action::Withdraw, "Withdraw this link");
            }
            let action = buttons.show(left);
            if waited >= PATIENCE {
                show_checklist(left, listening);
            }
            action
        })
    })
}

pub(super) fn show_checklist(ui: &mut Ui, listening: &Listening) {
    let Some(server) = listening.server() else {
        return;
    };
    let address = server.address;
    kit::caption(ui, "If the page does not open");
    if address.ip().is_loopback() {
        kit::paragraph(
            ui,
            "Only this computer can reach this address. Stop listening, and choose another.",
        );
        return;
    }
    let mut advice = vec![
        "Put the tablet on the same Wi-Fi as this computer, with mobile data and any VPN off."
            .into(),
        format!(
            "Type http://{address} in its browser. It should say that Hanoi Lab can be reached."
        ),
    ];
    if server.activity.has_been_reached() {
        advice.push("Another device has got through, so this computer's firewall is open.".into());
    } else {
        advice.push(format!(
            "Allow Hanoi Lab through this computer's firewall, on port {}.",
            address.port()
        ));
        advice.push(
            "Hospital and guest networks often keep devices apart. Turn this computer's hotspot on, \
             join it, and listen at the hotspot's address."
                .into(),
        );
    }
    kit::compact(ui, |ui| {
        for (line, number) in advice.iter().zip(1..) {
            kit::small(ui, format!("{number}. {line}"));
        }
    });
}

/// Each module is a whole number of pixels, so that a camera sees sharp edges.
fn show_qr_code(ui: &mut Ui, url: &str) {
    let Ok(code) = QrCode::of(url) else {
        return;
    };
    let pixels_per_point = ui.pixels_per_point();
    let module = (QR_CODE_SIDE * pixels_per_point / code.side as f32).floor() / pixels_per_point;
    let (area, response) =
        ui.allocate_exact_size(Vec2::splat(module * code.side as f32), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code"));
    let origin = area.min.round_to_pixels(pixels_per_point);
    let mut mesh = Mesh::default();
    for run in code.dark_runs {
        let corners = run.map(|[x, y]| origin + module * vec2(x as f32, y as f32));
        mesh.add_colored_rect(Rect::from_points(&corners), Color32::BLACK);
    }
    ui.painter().add(mesh);
}
