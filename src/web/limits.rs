//! The server's limits. `docs/limits.md` states them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hanoi_core::micros::Micros;

/// With the database's files, this fits in the 1,024 that a process may usually have open.
const CONNECTIONS: usize = 950;
/// It does not apply to this computer itself, where a proxy speaks for everyone.
const CONNECTIONS_PER_ADDRESS: usize = 200;
pub(super) const HEADER_BYTES: usize = 16 * 1024;
pub(super) const BODY_BYTES: usize = 64 * 1024;
/// For a request's headers, and again for its body. An idle connection is closed after it too.
pub(super) const READING_TIME: Duration = Duration::from_secs(20);
/// This also ends a connection whose reader has stopped taking its reply.
pub(super) const CONNECTION_TIME: Duration = Duration::from_secs(600);
pub(super) const PRESSES_PER_REQUEST: usize = 200;
pub(super) const EARLIER_SECRETS: usize = 20;
pub(super) const WAITING_REQUESTS: usize = 1000;
/// For each link, and for each page.
const REQUESTS_PER_SECOND: u32 = 50;
pub(super) const OPEN_MEDIA_FILES: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Connections(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// Counts as one connection until it is dropped.
pub(super) struct ConnectionPermit {
    connections: Connections,
    address: IpAddr,
}

impl Connections {
    pub(super) fn admit(&self, address: IpAddr) -> Option<ConnectionPermit> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own_count = counts.get(&address).copied().unwrap_or(0);
        let has_too_many = own_count >= CONNECTIONS_PER_ADDRESS && !address.is_loopback();
        if has_too_many || counts.values().sum::<usize>() >= CONNECTIONS {
            return None;
        }
        counts.insert(address, own_count + 1);
        Some(ConnectionPermit {
            connections: self.clone(),
            address,
        })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let locked = self.connections.0.lock();
        let mut counts = locked.unwrap_or_else(PoisonError::into_inner);
        if let Some(count) = counts.remove(&self.address)
            && count > 1
        {
            counts.insert(self.address, count - 1);
        }
    }
}

/// Counts the requests for each secret within the present second.
#[derive(Default)]
pub(super) struct RequestRates {
    second: i64,
    counts: HashMap<String, u32>,
}

impl RequestRates {
    pub(super) fn admit(&mut self, secret: &str, now: Micros) -> bool {
        let second = now.to_duration().as_secs() as i64;
        if second != self.second {
            self.second = second;
            self.counts = HashMap::new();
        }
        let count = self.counts.entry(secret.into()).or_default();
        *count += 1;
        *count <= REQUESTS_PER_SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection_and_gets_its_own_back() {
        let connections = Connections::default();
        let [greedy, other] = ["192.0.2.1", "192.0.2.2"].map(|text| text.parse().unwrap());
        let mut permits = Vec::from_iter(std::iter::from_fn(|| connections.admit(greedy)));
        assert_eq!(permits.len(), CONNECTIONS_PER_ADDRESS);
        assert!(connections.admit(other).is_some());
        permits.pop();
        assert!(connections.admit(greedy).is_some());

        let proxy = "127.0.0.1".parse().unwrap();
        let of_proxy = Vec::from_iter(std::iter::from_fn(|| connections.admit(proxy)));
        assert_eq!(of_proxy.len() + permits.len(), CONNECTIONS);
    }

    #[test]
    fn a_flood_from_one_page_stops_only_that_page_and_only_for_a_second() {
        let mut rates = RequestRates::default();
        let admitted = (0..1000).filter(|_| rates.admit("a", Micros::ZERO)).count();
        assert_eq!(admitted, REQUESTS_PER_SECOND as usize);
        assert!(rates.admit("b", Micros::from_ms(999)));
        assert!(rates.admit("a", Micros::from_ms(1000)));
    }
}
