//! This computer's own addresses. Nothing here sends anything.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::error::WebError;

#[derive(Clone, PartialEq)]
pub(crate) struct OwnAddress {
    /// The system's name for the network adapter.
    pub(crate) adapter: String,
    pub(crate) ip: IpAddr,
}

/// The IPv4 addresses, those of a local network first and the computer's own loopback last.
pub(crate) fn own_addresses() -> Vec<OwnAddress> {
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if interface.ip().is_ipv4() {
            addresses.push(OwnAddress {
                ip: interface.ip(),
                adapter: interface.name,
            });
        }
    }
    addresses.sort_by_key(|address| match address.ip {
        ip if ip.is_loopback() => 2,
        IpAddr::V4(ip) if ip.is_private() => 0,
        _ => 1,
    });
    addresses
}

/// `typed` is a host and a port, such as `localhost:8340`.
pub(crate) fn listening_address(typed: &str) -> Result<SocketAddr, WebError> {
    let found = typed.trim().to_socket_addrs().ok();
    // `localhost` has both kinds, and most programs try IPv4.
    let preferred = found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    preferred.ok_or_else(|| WebError::NotAnAddress {
        typed: typed.into(),
    })
}
