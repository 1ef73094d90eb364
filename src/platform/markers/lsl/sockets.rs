//! Opening a stream's ports on one address.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, Socket, Type};

use super::settings::Settings;

pub(super) struct Sockets {
    /// Recorders connect here for the markers.
    pub(super) data: TcpListener,
    /// Answers searches that are sent straight to this computer, and readings of its clock.
    pub(super) service: UdpSocket,
    /// These answer searches on the port that all streams share.
    pub(super) shared: Vec<UdpSocket>,
}

impl Sockets {
    pub(super) fn open(host: IpAddr, settings: &Settings) -> io::Result<Self> {
        Ok(Self {
            data: bind_first_free(settings, |port| {
                let socket = new_socket(host, Type::STREAM)?;
                // On Windows this would let two programs have one port.
                socket.set_reuse_address(cfg!(unix))?;
                socket.bind(&SocketAddr::new(host, port).into())?;
                socket.listen(WAITING_CONNECTIONS)?;
                Ok(socket.into())
            })?,
            service: bind_first_free(settings, |port| {
                let socket = new_socket(host, Type::DGRAM)?;
                socket.bind(&SocketAddr::new(host, port).into())?;
                Ok(socket.into())
            })?,
            shared: open_shared_port(host, settings),
        })
    }
}

const WAITING_CONNECTIONS: i32 = 16;
/// Asks the system for any free port.
const ANY_PORT: u16 = 0;

fn new_socket(host: IpAddr, kind: Type) -> io::Result<Socket> {
    if host.is_ipv4() {
        return Socket::new(Domain::IPV4, kind, None);
    }
    let socket = Socket::new(Domain::IPV6, kind, None)?;
    socket.set_only_v6(true)?;
    Ok(socket)
}

fn bind_first_free<T>(settings: &Settings, bind: impl Fn(u16) -> io::Result<T>) -> io::Result<T> {
    let first = settings.config.base_port;
    let range = first..first.saturating_add(settings.config.port_range);
    let mut failure = io::Error::other("the range of ports is empty");
    for port in range.chain(settings.allows_random_ports.then_some(ANY_PORT)) {
        match bind(port) {
            Ok(socket) => return Ok(socket),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}

/// Failures are ignored, as in liblsl: a recorder on this computer finds the stream without these.
fn open_shared_port(host: IpAddr, settings: &Settings) -> Vec<UdpSocket> {
    let addresses = settings.config.multicast_addresses.iter();
    let mut groups: Vec<IpAddr> = addresses.filter_map(|text| text.parse().ok()).collect();
    groups.retain(|group| group.is_multicast() && group.is_ipv4() == host.is_ipv4());

    let mut bound_addresses = vec![host];
    if cfg!(unix) && !host.is_unspecified() {
        // There, a socket that is bound to one interface's address receives no multicast.
        bound_addresses.extend(&groups);
    }
    let mut sockets = Vec::new();
    for address in bound_addresses {
        if let Ok(socket) = bind_shared(SocketAddr::new(address, settings.config.multicast_port)) {
            for &group in &groups {
                join(&socket, group, host);
            }
            sockets.push(socket);
        }
    }
    sockets
}

fn bind_shared(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = new_socket(address.ip(), Type::DGRAM)?;
    socket.set_reuse_address(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// An interface that has no multicast refuses, which does no harm.
fn join(socket: &UdpSocket, group: IpAddr, host: IpAddr) {
    match (group, host) {
        (IpAddr::V4(group), IpAddr::V4(host)) => {
            let mut interfaces = vec![host];
            if host.is_unspecified() {
                interfaces.extend(labstream_net::local_ipv4_addresses());
            }
            for interface in interfaces {
                let _ = socket.join_multicast_v4(&group, &interface);
            }
        }
        // An IPv6 group is joined by an interface's number, which one address does not tell.
        (IpAddr::V6(group), host) if host.is_unspecified() => {
            for interface in labstream_net::local_interface_indexes() {
                let _ = socket.join_multicast_v6(&group, interface);
            }
        }
        _ => {}
    }
}
