//! Everything that a page can ask for. `assets/page/types.d.ts` describes the same for the page.

use hanoi_core::micros::Micros;
use hanoi_core::session::{Browser, DeviceKind};
use hyper::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::limits;
use crate::actions::pages::{LoadRequest, Press};

const SECRET_CHARS: usize = 32;
const MAX_CLOCK_RESOLUTION: Micros = Micros::from_ms(10_000);
/// Android's own line between a phone and a tablet.
const TABLET_SHORT_SIDE_PX: f32 = 600.0;

/// A request that needs the database.
pub(super) enum Request {
    /// The page itself, at a link's address.
    Page {
        link: String,
    },
    Offer(OfferBody),
    Load(LoadBody),
    Sync(SyncBody),
    Media {
        page: String,
        index: usize,
    },
}

#[derive(Deserialize)]
pub(super) struct OfferBody {
    pub(super) link: String,
    pub(super) earlier_pages: Vec<String>,
    /// It is used only where the link says nothing of its holder.
    pub(super) browser_language: String,
}

#[derive(Deserialize)]
pub(super) struct LoadBody {
    link: String,
    page: String,
    earlier_pages: Vec<String>,
    agreed_sha256: Option<String>,
    browser: Browser,
    clock_resolution_us: Micros,
    has_touch_screen: bool,
    screen_short_side_px: f32,
}

#[derive(Deserialize)]
pub(super) struct SyncBody {
    pub(super) page: String,
    pub(super) first_number: u32,
    pub(super) presses: Vec<Press>,
    pub(super) clock_us: Micros,
    pub(super) is_hidden: bool,
    /// A page that only hands in its presses shows nothing.
    pub(super) showing: Option<Showing>,
}

#[derive(Deserialize)]
pub(super) struct Showing {
    /// Names the screen that the page has. It gets another only if that is no longer the right one.
    pub(super) key: String,
    pub(super) viewport: Viewport,
    pub(super) wants_table: bool,
}

/// In CSS pixels.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Viewport {
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Request {
    /// `path` is what follows the folder that every link has.
    pub(super) fn parse(method: &Method, path: &str, body: &[u8]) -> Result<Self, StatusCode> {
        let parts: Vec<&str> = path.split('/').collect();
        let request = match (method, parts.as_slice()) {
            (&Method::POST, ["offer"]) => Self::Offer(from_json(body)?),
            (&Method::POST, ["load"]) => Self::Load(from_json(body)?),
            (&Method::POST, ["sync"]) => Self::Sync(from_json(body)?),
            (&Method::GET, ["media", page, index]) => Self::Media {
                page: (*page).into(),
                index: index.parse().map_err(|_| StatusCode::NOT_FOUND)?,
            },
            (&Method::GET | &Method::HEAD, [link]) => Self::Page {
                link: (*link).into(),
            },
            _ => return Err(StatusCode::NOT_FOUND),
        };
        if !request.is_within_limits() {
            return Err(StatusCode::BAD_REQUEST);
        }
        Ok(request)
    }

    /// The link or the page that it comes from. No real one is longer than this.
    pub(super) fn secret(&self) -> &str {
        let secret = match self {
            Self::Page { link } => link,
            Self::Offer(body) => &body.link,
            Self::Load(body) => &body.link,
            Self::Sync(body) => &body.page,
            Self::Media { page, .. } => page,
        };
        &secret[..secret.floor_char_boundary(SECRET_CHARS)]
    }

    fn is_within_limits(&self) -> bool {
        match self {
            Self::Page { .. } | Self::Media { .. } => true,
            Self::Offer(body) => body.earlier_pages.len() <= limits::EARLIER_SECRETS,
            Self::Load(body) => {
                body.earlier_pages.len() <= limits::EARLIER_SECRETS
                    && is_secret(&body.page)
                    && (Micros::ZERO..=MAX_CLOCK_RESOLUTION).contains(&body.clock_resolution_us)
            }
            Self::Sync(body) => body.presses.len() <= limits::PRESSES_PER_REQUEST,
        }
    }
}

fn is_secret(text: &str) -> bool {
    text.len() == SECRET_CHARS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn from_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, StatusCode> {
    serde_json::from_slice(body).map_err(|_| StatusCode::BAD_REQUEST)
}

impl From<LoadBody> for LoadRequest {
    fn from(body: LoadBody) -> Self {
        let device = if !body.has_touch_screen {
            DeviceKind::Computer
        } else if body.screen_short_side_px < TABLET_SHORT_SIDE_PX {
            DeviceKind::Phone
        } else {
            DeviceKind::Tablet
        };
        Self {
            link_secret: body.link,
            page_secret: body.page,
            earlier_secrets: body.earlier_pages,
            agreed_sha256: body.agreed_sha256,
            device,
            browser: body.browser,
            clock_resolution: body.clock_resolution_us,
        }
    }
}
