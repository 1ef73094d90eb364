//! Links, the participant's page and its server.

use std::net::SocketAddr;
use std::path::PathBuf;

use hanoi_core::text::quoted;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum WebError {
    #[error(
        "Nothing can listen at {address}: {cause}. Choose an address of this computer, and a port \
         that no other program uses."
    )]
    CannotListen { address: SocketAddr, cause: String },
    #[error(
        "{} is no address to listen at. Give one with its port, such as 127.0.0.1:8340.",
        quoted(typed)
    )]
    NotAnAddress { typed: String },
    #[error(
        "{} cannot begin a link. Give the address at which participants reach the server, such as \
         https://study.example.org, with no spaces, ? or #.",
        quoted(typed)
    )]
    NotABaseUrl { typed: String },
    #[error(
        "The address for the end, {}, must begin with https:// or http://, and have no spaces.",
        quoted(typed)
    )]
    NotAFinishUrl { typed: String },
    #[error("The study's information is longer than {max_chars} characters. Shorten it.")]
    InformationTooLong { max_chars: usize },
    #[error(
        "A wooden tower is keyed in at this computer, so it cannot be given on a page. Choose a \
         protocol for the screen."
    )]
    WoodenTower,
    #[error("{} has no link to withdraw.", quoted(code))]
    NoLink { code: String },
    #[error("That link is gone. Its participant has been erased.")]
    LinkGone,
    #[error("No link was made, since nobody in the study {whom}.")]
    NobodyToInvite { whom: String },
    #[error("No link was made. For {}: {cause}", quoted(code))]
    CannotInvite {
        code: String,
        cause: Box<super::Error>,
    },
    #[error("The study has no visits for a link to offer. Add them to its design.")]
    NoVisits,
    #[error(
        "{path}: links are saved as a .csv file for a mail merge, or as a .pdf sheet of QR codes."
    )]
    NotALinksName { path: PathBuf },
    #[error("The link is too long for a QR code. Use a shorter address.")]
    TooLongForQrCode,
    #[error(
        "A session's page has been loaded {limit} times, which is the limit. Withdraw its link."
    )]
    TooManyLoads { limit: usize },
    #[error("The device has not paused yet, or the session has gone on. Pause it, and try again.")]
    NotHeld,
    #[error("That session has just ended. A note can be added on the page of its results.")]
    SessionOver,
    #[error(
        "The picture {} is missing. Put it beside the protocol's file, or in {}.",
        quoted(name),
        folder.display()
    )]
    PictureMissing { name: String, folder: PathBuf },
    #[error(
        "{path}: this picture cannot be used: {cause}. Save it as a PNG or JPEG file of at most \
         {max_side_px} pixels a side."
    )]
    PictureUnusable {
        path: PathBuf,
        cause: String,
        max_side_px: u32,
    },
}
