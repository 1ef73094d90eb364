//! A reply, and the headers that every one gets.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};
use serde::Serialize;

/// A smaller reply fits in a packet or two anyway.
const MIN_COMPRESSED_BYTES: usize = 2000;
const JSON: &str = "application/json";

/// The page can load nothing from anyone else, cannot be framed, and passes its address to nobody.
const SAFETY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("x-robots-tag"), "noindex"),
];

pub(super) struct Reply {
    pub(super) status: StatusCode,
    content_type: &'static str,
    pub(super) body: Vec<u8>,
}

impl Reply {
    pub(super) fn ok(content_type: &'static str, body: Vec<u8>) -> Self {
        Self {
            status: StatusCode::OK,
            content_type,
            body,
        }
    }

    pub(super) fn json(value: &impl Serialize) -> Self {
        match serde_json::to_vec(value) {
            Ok(body) => Self::ok(JSON, body),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into(),
        }
    }

    pub(super) fn into_response(mut self, accepts_gzip: bool) -> Response<Full<Bytes>> {
        let mut response = Response::default();
        let headers = response.headers_mut();
        let mut set = |name, value| headers.insert(name, HeaderValue::from_static(value));
        for (name, value) in SAFETY_HEADERS {
            set(name, value);
        }
        set(header::CONTENT_TYPE, self.content_type);
        let is_text = self.content_type == JSON || self.content_type.starts_with("text/");
        // A picture is asked for with each board. Its address is of one load of the page.
        let caching = if is_text {
            "no-store"
        } else {
            "private, max-age=86400"
        };
        set(header::CACHE_CONTROL, caching);
        if accepts_gzip
            && is_text
            && self.body.len() >= MIN_COMPRESSED_BYTES
            && let Ok(compressed) = gzip(&self.body)
        {
            set(header::CONTENT_ENCODING, "gzip");
            self.body = compressed;
        }
        *response.status_mut() = self.status;
        *response.body_mut() = Full::from(self.body);
        response
    }
}

/// A refusal says nothing more than its status does.
impl From<StatusCode> for Reply {
    fn from(status: StatusCode) -> Self {
        Self {
            status,
            content_type: "text/plain; charset=utf-8",
            body: format!("{status}\n").into(),
        }
    }
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    encoder.finish()
}
