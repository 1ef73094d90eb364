//! The real server on loopback, spoken to as a page would. `tests/outside` has the page itself.

mod examiner;
mod links;
mod presses;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use hanoi_core::session::{Delivery, Session};
use serde_json::{Value, json};

use super::start_server;
use crate::actions::Access;
use crate::actions::links::{Invitation, NewLink, invite};
use crate::actions::pages::RunningServer;
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, sessions, store_of};
use crate::platform::new_secret;
use crate::research::study::SessionInfo;
use crate::testing::{Scratch, protocol};

const THREE_DISKS: &str = "AAA CCC";
const ONE_DISK: &str = "A C";
const PRESS_INTERVAL_US: i64 = 10_000;

struct Site {
    server: RunningServer,
    database: Database,
    scratch: Scratch,
}

impl Site {
    fn new() -> Self {
        Self::of(Scratch::new())
    }

    fn of(scratch: Scratch) -> Self {
        let database = scratch.database();
        let any_port = "127.0.0.1:0".parse().unwrap();
        Self {
            server: start_server(&Access::plain(scratch.path("hanoi.db")), any_port).unwrap(),
            database,
            scratch,
        }
    }

    fn restarted(self) -> Self {
        drop(self.server);
        Self::of(self.scratch)
    }

    fn invite(&self, setup: SessionSetup, delivery: Delivery) -> NewLink {
        let invitation = Invitation {
            follows_schedule: setup.protocol.is_none(),
            setup,
            delivery,
            valid_days: 1,
        };
        invite(&self.database, &invitation).unwrap()
    }

    fn link_for(&self, settings: &str, trials: &[&str], delivery: Delivery) -> String {
        let setup = SessionSetup::new("P1", Some(protocol(settings, trials)));
        self.invite(setup, delivery).secret
    }

    fn page(&self, link: &str) -> TestPage {
        TestPage::new(self.server.address, link)
    }

    /// A page whose first trial is running.
    fn in_trial(&self, trials: &[&str], delivery: Delivery) -> TestPage {
        let mut page = self.page(&self.link_for("", trials, delivery));
        page.load().press("continue onset");
        page
    }

    fn info(&self) -> SessionInfo {
        sessions::all(&self.database, None).unwrap().pop().unwrap()
    }

    fn session(&self) -> Session {
        store_of(&self.database)
            .events()
            .replay(&self.info())
            .unwrap()
    }

    fn execute(&self, sql: &str) {
        store_of(&self.database)
            .connection()
            .execute_batch(sql)
            .unwrap();
    }
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

fn request(address: SocketAddr, method_and_path: &str, body: &str) -> Response {
    let mut stream = TcpStream::connect(address).unwrap();
    let length = body.len();
    let headers = format!("Host: test\r\nConnection: close\r\nContent-Length: {length}");
    let text = format!("{method_and_path} HTTP/1.1\r\n{headers}\r\n\r\n{body}");
    // A server that refuses a request may close the connection before it has all of it.
    let _ = stream.write_all(text.as_bytes());
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let reply = String::from_utf8_lossy(&bytes);
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    Response {
        status: head[9..12].parse().unwrap(),
        head: head.into(),
        body: body.into(),
    }
}

#[derive(Clone)]
pub(crate) struct TestPage {
    address: SocketAddr,
    link: String,
    secret: String,
    earlier_secrets: Vec<String>,
    agreed_sha256: Value,
    acknowledged: usize,
    presses: Vec<Value>,
    clock_us: i64,
    is_hidden: bool,
    pub(crate) reply: Value,
}

impl TestPage {
    pub(crate) fn new(address: SocketAddr, link: &str) -> Self {
        Self {
            address,
            link: link.into(),
            secret: new_secret(),
            earlier_secrets: Vec::new(),
            agreed_sha256: Value::Null,
            acknowledged: 0,
            presses: Vec::new(),
            clock_us: 0,
            is_hidden: false,
            reply: Value::Null,
        }
    }

    fn reloaded(&self) -> Self {
        Self {
            earlier_secrets: vec![self.secret.clone()],
            ..Self::new(self.address, &self.link)
        }
    }

    fn post(&self, path: &str, body: &Value) -> Response {
        request(self.address, &format!("POST /t/{path}"), &body.to_string())
    }

    fn offer(&self) -> Value {
        let body = json!({"link": self.link, "earlier_pages": self.earlier_secrets, "browser_language": "de-CH"});
        let screen: Value = serde_json::from_str(&self.post("offer", &body).body).unwrap();
        screen["content"].clone()
    }

    fn try_to_load(&mut self) -> u16 {
        let body = json!({
            "link": self.link, "page": self.secret, "earlier_pages": self.earlier_secrets,
            "agreed_sha256": self.agreed_sha256, "browser": "safari", "clock_resolution_us": 1000,
            "has_touch_screen": true, "screen_short_side_px": 820,
        });
        let response = self.post("load", &body);
        if let Ok(reply) = serde_json::from_str::<Value>(&response.body) {
            self.clock_us = reply["clock_us"].as_i64().unwrap();
        }
        response.status
    }

    #[track_caller]
    pub(crate) fn load(&mut self) -> &mut Self {
        assert_eq!(self.try_to_load(), 200);
        self.sync()
    }

    /// Each word is a kind of press, or a move such as `AC`. Nothing is sent.
    fn queue(&mut self, words: &str) -> &mut Self {
        let input = json!({"device": "touch", "lag_us": 500});
        for word in words.split(' ') {
            let presses = match *word.as_bytes() {
                [from @ b'A'..=b'H', to] => vec![
                    json!({"kind": "lift", "peg": from - b'A', "input": input}),
                    json!({"kind": "drop", "peg": to - b'A', "input": input}),
                ],
                _ => vec![json!({"kind": word})],
            };
            for mut press in presses {
                self.clock_us += PRESS_INTERVAL_US;
                press["at_us"] = self.clock_us.into();
                self.presses.push(press);
            }
        }
        self
    }

    pub(crate) fn press(&mut self, words: &str) -> &mut Self {
        self.queue(words).sync()
    }

    fn sync_body(&self) -> Value {
        json!({
            "page": self.secret, "first_number": self.acknowledged + 1, "presses": self.presses,
            "clock_us": self.clock_us, "is_hidden": self.is_hidden,
            "showing": {"key": "", "viewport": {"width": 820, "height": 1180}, "wants_table": false},
        })
    }

    #[track_caller]
    pub(crate) fn sync(&mut self) -> &mut Self {
        let response = self.post("sync", &self.sync_body());
        assert_eq!(response.status, 200);
        self.reply = serde_json::from_str(&response.body).unwrap();
        let count = self.reply["press_count"].as_u64().unwrap() as usize;
        self.presses.drain(..count - self.acknowledged);
        self.acknowledged = count;
        self
    }

    pub(crate) fn state(&self) -> &str {
        self.reply["state"].as_str().unwrap()
    }

    pub(crate) fn shown(&self) -> &Value {
        &self.reply["screen"]["content"]
    }
}
