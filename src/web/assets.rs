//! The page's files, which are compiled into the program.

use super::reply::Reply;

pub(super) const PAGE: &str = include_str!("../../assets/page/index.html");

macro_rules! assets {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/page/", $name)))),+]
    };
}

/// Each file's name, and its text.
const FILES: &[(&str, &str)] = assets![
    "board.js",
    "clock.js",
    "connection.js",
    "dom.js",
    "film.js",
    "gestures.js",
    "main.js",
    "message.js",
    "outbox.js",
    "pictures.js",
    "reaction.js",
    "sound.js",
    "trial.js",
    "trial_picture.js",
    "session.js",
    "stage.js",
    "page.css",
];

pub(super) fn named(name: &str) -> Option<Reply> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let content_type = if name.ends_with(".css") {
        "text/css; charset=utf-8"
    } else {
        "text/javascript; charset=utf-8"
    };
    Some(Reply::ok(content_type, text.as_bytes().into()))
}
