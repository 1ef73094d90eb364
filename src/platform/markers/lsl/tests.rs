//! Everything here listens on the loopback address only.

use super::*;

const LOOPBACK_ONLY: &str = "[multicast]\nResolveScope = machine\nListenAddress = 127.0.0.1\n";

#[test]
fn every_socket_is_on_the_address_that_the_settings_name() {
    let settings = Settings::parse(LOOPBACK_ONLY).unwrap();
    let [sockets] = &open_sockets(&settings, &mut describe(&settings, "")).unwrap()[..] else {
        panic!("there is one address");
    };
    let mut addresses = vec![sockets.data.local_addr(), sockets.service.local_addr()];
    addresses.extend(sockets.shared.iter().map(UdpSocket::local_addr));
    assert_eq!(addresses.len(), 3);
    for address in addresses {
        assert_eq!(address.unwrap().ip().to_string(), "127.0.0.1");
    }
}

#[test]
fn settings_that_cannot_be_understood_are_refused_and_not_replaced_by_the_defaults() {
    let refusal = |text| Settings::parse(text).err().unwrap();
    assert_eq!(
        refusal("[multicast]\nListenAddress\n"),
        "No Key-Value pair in line 2"
    );
    assert!(refusal("[multicast]\nListenAddress = here\n").contains("here, is not an IP address"));
}

#[test]
fn a_stream_keeps_its_source_between_sessions_and_shares_it_with_no_other() {
    let settings = Settings::parse(LOOPBACK_ONLY).unwrap();
    let source_of = |origin| describe(&settings, origin).source_id;
    assert_eq!(source_of("a.db"), source_of("a.db"));
    assert_ne!(source_of("a.db"), source_of("b.db"));
}
