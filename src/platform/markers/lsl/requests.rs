//! Answering recorders: their searches, their readings of our clock, and their subscriptions.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::time::Duration;

use labstream_net::StreamInfo;
use labstream_proto::negotiate::{self, FeedRequest, Outcome, ServerStream};
use labstream_proto::{discovery, header, timesync};
use labstream_wire::{Codec, Sample, TEST_PATTERN_OFFSETS, test_pattern};

const MAX_REQUEST_BYTES: u64 = 64 * 1024;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// A recorder that has stopped reading must not hold up the markers of the others for long.
const WRITE_TIMEOUT: Duration = Duration::from_millis(500);

/// Waits for one datagram, and answers it if it is a search for this stream or a clock reading.
pub(super) fn answer_datagram(socket: &UdpSocket, info: &StreamInfo) -> io::Result<()> {
    let mut buffer = [0; MAX_REQUEST_BYTES as usize];
    let (length, sender) = socket.recv_from(&mut buffer)?;
    let received_at_s = labstream_net::clock();
    let request = &buffer[..length];
    if let Some(probe) = timesync::parse_probe(request) {
        let now_s = labstream_net::clock();
        socket.send_to(
            &timesync::build_answer(probe.wave_id, probe.t0, received_at_s, now_s),
            sender,
        )?;
    } else if let Some(search) = discovery::parse_query(request)
        && info.matches(&search.query)
    {
        let mut searcher: SocketAddr = sender;
        searcher.set_port(search.return_port);
        socket.send_to(
            &discovery::build_answer(&search.query_id, &info.to_shortinfo_xml()),
            searcher,
        )?;
    }
    Ok(())
}

/// A recorder that is being sent the markers.
pub(super) struct Subscriber {
    connection: TcpStream,
    codec: Codec,
}

impl Subscriber {
    pub(super) fn send(&mut self, sample: &Sample) -> io::Result<()> {
        let bytes = self.codec.encode_to_vec(sample);
        self.connection
            .write_all(&bytes.map_err(|cause| io::Error::other(cause.to_string()))?)
    }
}

/// Answers a connection's one request. Returns the recorder if it has subscribed.
pub(super) fn answer_connection(
    mut connection: TcpStream,
    info: &StreamInfo,
) -> io::Result<Option<Subscriber>> {
    connection.set_nonblocking(false)?;
    connection.set_nodelay(true)?;
    connection.set_read_timeout(Some(REQUEST_TIMEOUT))?;
    connection.set_write_timeout(Some(WRITE_TIMEOUT))?;
    let mut lines = BufReader::new(connection.try_clone()?.take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next().transpose()?.unwrap_or_default();

    if let Some(version_and_uid) = request.strip_prefix("LSL:streamfeed/") {
        let mut headers = String::new();
        for line in lines {
            let line = line?;
            headers += &format!("{line}\r\n");
            if line.is_empty() {
                break;
            }
        }
        return subscribe(connection, info, version_and_uid, &headers);
    }
    if request == "LSL:fullinfo" {
        connection.write_all(info.to_fullinfo_xml().as_bytes())?;
    } else if request == "LSL:shortinfo"
        && info.matches(&lines.next().transpose()?.unwrap_or_default())
    {
        connection.write_all(info.to_shortinfo_xml().as_bytes())?;
    }
    Ok(None)
}

fn subscribe(
    mut connection: TcpStream,
    info: &StreamInfo,
    version_and_uid: &str,
    headers: &str,
) -> io::Result<Option<Subscriber>> {
    /// It only decides which side would swap the bytes of numbers.
    const SWAPPING_SPEED: f64 = 0.0;
    /// A text has no fixed size.
    const VALUE_BYTES: i32 = 0;
    let (version, uid) = version_and_uid
        .split_once(' ')
        .unwrap_or((version_and_uid, ""));
    let (headers, _) = header::parse_block(headers.as_bytes()).unwrap_or_default();
    let request = FeedRequest::from_headers(
        version.parse().unwrap_or(0),
        uid.trim(),
        &headers,
        VALUE_BYTES,
    );
    let stream = ServerStream {
        channel_bytes: VALUE_BYTES,
        ..ServerStream::new(&info.uid, info.format, negotiate::LITTLE, SWAPPING_SPEED)
    };
    let terms = match negotiate::negotiate(&request, &stream) {
        Outcome::Accept(terms) => terms,
        Outcome::Refuse(status) => {
            connection.write_all(status.to_wire().as_bytes())?;
            return Ok(None);
        }
    };
    // The library cannot write the protocol that liblsl had before version 1.10.
    let is_current = terms.data_protocol_version == negotiate::LSL_PROTOCOL_VERSION;
    let (true, Some(byte_order)) = (is_current, terms.codec_order()) else {
        return Ok(None);
    };
    connection.write_all(
        terms
            .to_wire(stream.configured_version, &info.uid)
            .as_bytes(),
    )?;
    let codec = Codec::new(info.format, 1, byte_order);
    let mut subscriber = Subscriber { connection, codec };
    for offset in TEST_PATTERN_OFFSETS {
        subscriber.send(&test_pattern(info.format, 1, offset))?;
    }
    Ok(Some(subscriber))
}
