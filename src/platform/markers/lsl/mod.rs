//! A Lab Streaming Layer (LSL) stream of markers.
//!
//! The `labstream` crates speak the protocol. The sockets are ours, because their outlet listens on
//! every interface, whatever the site's settings say.

mod requests;
mod settings;
mod sockets;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{TcpListener, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use hanoi_core::micros::Micros;
use hanoi_core::protocol::sha256;
use labstream_net::StreamInfo;
use labstream_wire::{Format, IRREGULAR_RATE, Sample, Value};

use super::Marker;
use crate::error::DeviceError;
use crate::platform::{Clock, computer_id, new_uid};
use requests::Subscriber;
use settings::Settings;
use sockets::Sockets;

/// The name under which a recorder finds the stream.
pub(crate) const LSL_STREAM: &str = "HanoiLab";
/// How often a thread looks whether a recorder has connected, or the stream has closed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Its threads end when it is dropped.
pub(super) struct LslStream {
    shared: Arc<Shared>,
    clock: Clock,
    /// False if the settings ask that a marker carry the time at which it is sent.
    is_dated_back: bool,
}

struct Shared {
    info: StreamInfo,
    subscribers: Mutex<Vec<Subscriber>>,
}

impl Shared {
    fn lock_subscribers(&self) -> MutexGuard<'_, Vec<Subscriber>> {
        self.subscribers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl LslStream {
    /// `origin` tells apart the streams of one computer.
    pub(super) fn open(origin: &str, clock: &Clock) -> Result<Self, DeviceError> {
        Self::open_with(&Settings::load()?, origin, clock).map_err(|cause| {
            DeviceError::CannotOpenLslStream {
                cause: cause.to_string(),
            }
        })
    }

    fn open_with(settings: &Settings, origin: &str, clock: &Clock) -> io::Result<Self> {
        let mut info = describe(settings, origin);
        let all_sockets = open_sockets(settings, &mut info)?;
        let shared = Arc::new(Shared {
            info,
            subscribers: Mutex::default(),
        });
        for sockets in all_sockets {
            accept_connections(sockets.data, Arc::downgrade(&shared))?;
            for socket in sockets.shared.into_iter().chain([sockets.service]) {
                answer_datagrams(socket, &shared)?;
            }
        }
        Ok(Self {
            shared,
            clock: clock.clone(),
            is_dated_back: !settings.config.force_default_timestamps,
        })
    }

    /// The marker is dated back to its event, however long it took to get here.
    pub(super) fn send(&self, marker: Marker, at: Micros) {
        let mut lsl_time_s = labstream_net::clock();
        if self.is_dated_back {
            lsl_time_s -= (self.clock.now() - at).as_s();
        }
        let sample = Sample {
            timestamp: lsl_time_s,
            values: vec![Value::Str(marker.name().into())],
        };
        let mut subscribers = self.shared.lock_subscribers();
        // A recorder may leave whenever it likes.
        subscribers.retain_mut(|subscriber| subscriber.send(&sample).is_ok());
    }
}

fn describe(settings: &Settings, origin: &str) -> StreamInfo {
    let channel_count = 1;
    let mut info = StreamInfo::new(
        LSL_STREAM,
        "Markers",
        channel_count,
        Format::String,
        IRREGULAR_RATE,
    );
    info.hostname = gethostname::gethostname().to_string_lossy().into();
    // A recorder that has lost a stream takes up any with the same source. So this must be the same
    // in the next session, and differ on every other computer.
    let source = sha256(&format!("{}\n{}\n{origin}", computer_id(), info.hostname));
    info.source_id = format!("hanoi-lab-{source:.12}");
    info.session_id = settings.config.session_id.clone();
    info.uid = new_uid();
    info.created_at = labstream_net::clock();
    info
}

/// Notes the ports in `info`. One address is enough, as many computers have no IPv6.
fn open_sockets(settings: &Settings, info: &mut StreamInfo) -> io::Result<Vec<Sockets>> {
    let mut opened = Vec::new();
    let mut failure = None;
    for &host in &settings.hosts {
        let sockets = match Sockets::open(host, settings) {
            Ok(sockets) => sockets,
            Err(cause) => {
                failure = failure.or(Some(cause));
                continue;
            }
        };
        let data_port = sockets.data.local_addr()?.port();
        let service_port = sockets.service.local_addr()?.port();
        if host.is_ipv4() {
            info.v4data_port = data_port;
            info.v4service_port = service_port;
        } else {
            info.v6data_port = data_port;
            info.v6service_port = service_port;
        }
        opened.push(sockets);
    }
    match failure {
        Some(cause) if opened.is_empty() => Err(cause),
        _ => Ok(opened),
    }
}

fn answer_datagrams(socket: UdpSocket, shared: &Arc<Shared>) -> io::Result<()> {
    socket.set_read_timeout(Some(POLL_INTERVAL))?;
    let info = shared.info.clone();
    let stream = Arc::downgrade(shared);
    thread::spawn(move || {
        while stream.strong_count() > 0 {
            // This is nearly always the timeout. Anything else spoils only one answer.
            let _ = requests::answer_datagram(&socket, &info);
        }
    });
    Ok(())
}

fn accept_connections(listener: TcpListener, stream: Weak<Shared>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    thread::spawn(move || {
        while let Some(shared) = stream.upgrade() {
            let Ok((connection, _)) = listener.accept() else {
                drop(shared);
                thread::sleep(POLL_INTERVAL);
                continue;
            };
            // Requests are answered in turn, so that no flood of them can start a thread each.
            if let Ok(Some(subscriber)) = requests::answer_connection(connection, &shared.info) {
                shared.lock_subscribers().push(subscriber);
            }
        }
    });
    Ok(())
}
