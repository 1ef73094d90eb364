//! The site's `lsl_api.cfg`, which every Lab Streaming Layer program on a computer shares.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::{env, fs};

use labstream_net::config::{Config, Ini};

use crate::error::DeviceError;

const FILE_NAME: &str = "lsl_api.cfg";

pub(super) struct Settings {
    pub(super) config: Config,
    /// The addresses to listen on. An unspecified one stands for every interface.
    pub(super) hosts: Vec<IpAddr>,
    /// Whether any free port will do, once those of the range are taken.
    pub(super) allows_random_ports: bool,
}

impl Settings {
    /// A file that cannot be understood is refused, since the defaults open every interface.
    pub(super) fn load() -> Result<Self, DeviceError> {
        let Some(path) = find_file() else {
            return Ok(Self::from_ini(&Ini::default(), None));
        };
        let text = fs::read_to_string(&path).map_err(|cause| cause.to_string());
        let settings = text.and_then(|text| Self::parse(&text));
        settings.map_err(|cause| DeviceError::InvalidLslSettings { path, cause })
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let ini = Ini::parse(text.trim_start_matches('\u{feff}'))?;
        let listen_address = match ini.text("multicast.ListenAddress", "").as_str() {
            "" => None,
            text => match text.parse() {
                Ok(address) => Some(address),
                Err(_) => return Err(format!("its ListenAddress, {text}, is not an IP address")),
            },
        };
        Ok(Self::from_ini(&ini, listen_address))
    }

    fn from_ini(ini: &Ini, listen_address: Option<IpAddr>) -> Self {
        let config = Config::from_ini(ini, FILE_NAME);
        let mut hosts = Vec::from_iter(listen_address);
        if listen_address.is_none() {
            hosts.extend(
                config
                    .allow_ipv4
                    .then_some(IpAddr::from(Ipv4Addr::UNSPECIFIED)),
            );
            hosts.extend(
                config
                    .allow_ipv6
                    .then_some(IpAddr::from(Ipv6Addr::UNSPECIFIED)),
            );
        }
        Self {
            config,
            hosts,
            allows_random_ports: ini.flag("ports.AllowRandomPorts", true),
        }
    }
}

/// Looks where liblsl does, in its order.
fn find_file() -> Option<PathBuf> {
    let candidates = [
        env::var_os("LSLAPICFG").map(PathBuf::from),
        Some(FILE_NAME.into()),
        env::home_dir().map(|home| home.join("lsl_api").join(FILE_NAME)),
        Some(PathBuf::from("/etc/lsl_api").join(FILE_NAME)),
    ];
    candidates.into_iter().flatten().find(|path| path.is_file())
}
