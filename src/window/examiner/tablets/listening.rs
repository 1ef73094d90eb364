//! Choosing where to listen, and holding the server while it does.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use eframe::egui::Ui;

use crate::actions::pages::{Activity, RunningServer, StartServer};
use crate::actions::{Access, Database, preferences};
use crate::error::{Error, Result};
use crate::platform::network::{self, OwnAddress};
use crate::research::study::BaseUrl;
use crate::window::kit::{self, Button, Card, Field, Notice, Width};

const USUAL_PORT: u16 = 8340;
const EXPLANATION: &str = "The tablet must be on the same network, or on this computer's hotspot. \
    It reaches only its own test, and no record. The connection is not encrypted, so use a network \
    that you trust.";
const NO_NETWORK: &str = "This computer is on no network. Join one or turn its hotspot on, and \
    then look again.";

pub(super) struct Listening {
    start_server: StartServer,
    server: Option<RunningServer>,
    /// It is filled in when it is first shown.
    form: Option<Form>,
    error: Option<Error>,
}

struct Form {
    addresses: Vec<OwnAddress>,
    ip: IpAddr,
    port: u16,
}

impl Form {
    fn new(database: &Database) -> Self {
        let addresses = network::own_addresses();
        let last_used = preferences::tablet_address(database).ok().flatten();
        let mut ips = addresses.iter().map(|address| address.ip);
        let same_again = ips
            .clone()
            .find(|&ip| last_used.is_some_and(|last| last.ip() == ip));
        Self {
            ip: same_again
                .or(ips.next())
                .unwrap_or(Ipv4Addr::LOCALHOST.into()),
            port: last_used.map_or(USUAL_PORT, |last| last.port()),
            addresses,
        }
    }
}

impl Listening {
    pub(super) fn new(start_server: StartServer) -> Self {
        Self {
            start_server,
            server: None,
            form: None,
            error: None,
        }
    }

    pub(super) fn server(&self) -> Option<&RunningServer> {
        self.server.as_ref()
    }

    pub(super) fn activity(&self) -> Option<&Activity> {
        Some(&self.server()?.activity)
    }

    pub(super) fn base_url(&self) -> Option<BaseUrl> {
        BaseUrl::parse(&format!("http://{}", self.server()?.address)).ok()
    }

    pub(super) fn stop(&mut self) {
        self.server = None;
        self.form = None;
    }

    pub(super) fn show_if_stopped(&mut self, ui: &mut Ui, database: &Database) {
        if self.server.is_none() {
            Card::titled("Let a tablet reach this computer")
                .description(EXPLANATION)
                .show(ui, |ui| self.show_form(ui, database));
        }
    }

    fn show_form(&mut self, ui: &mut Ui, database: &Database) {
        let form = self.form.get_or_insert_with(|| Form::new(database));
        let mut looks_again = false;
        kit::row(ui, |ui| {
            let options = form
                .addresses
                .iter()
                .map(|address| (address.ip, title(address)));
            Field::inline("Address", Width::Long).choice(ui, &mut form.ip, options);
            Field::inline("Port", Width::Tiny).number(ui, &mut form.port, 1024..=u16::MAX);
            looks_again = Button::new("Look again").show(ui).clicked();
        });
        if form
            .addresses
            .iter()
            .all(|address| address.ip.is_loopback())
        {
            Notice::caution(NO_NETWORK).show(ui);
        }
        kit::show_error(ui, self.error.as_ref());
        let address = SocketAddr::new(form.ip, form.port);
        if Button::primary("Start listening").show(ui).clicked() {
            self.error = self.start(database, address).err();
        } else if looks_again {
            self.form = None;
        }
    }

    fn start(&mut self, database: &Database, address: SocketAddr) -> Result<()> {
        let server = (self.start_server)(&Access::to(database), address)?;
        preferences::set_tablet_address(database, address)?;
        self.server = Some(server);
        Ok(())
    }
}

fn title(address: &OwnAddress) -> String {
    if address.ip.is_loopback() {
        format!("{} (only this computer)", address.ip)
    } else {
        format!("{} ({})", address.ip, address.adapter)
    }
}
