//! The protocols that are compiled into the program.

use super::Protocol;
use crate::error::Result;
use crate::prelude::*;

pub const DEFAULT_PROTOCOL: &str = "standard";

macro_rules! texts {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../../../protocols/", $name, ".toml")))),+] };
}

const TEXTS: &[(&str, &str)] = texts![
    "standard",
    "quick",
    "classic",
    "learning",
    "pentad",
    "children",
    "thinking",
    "standard-a",
    "standard-b",
    "standard-c"
];

pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
    TEXTS.iter().map(|(name, _)| *name)
}

/// Its name and its text.
fn find(name: &str) -> Option<(&'static str, String)> {
    let (name, text) = TEXTS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    // A checkout on Windows may have changed the line ends, which must not change the hash.
    Some((name, text.replace("\r\n", "\n")))
}

pub fn built_in(name: &str) -> Option<Result<Protocol>> {
    find(name).map(|(name, text)| Protocol::parse(name, &text))
}

pub fn built_in_sha256(name: &str) -> Option<String> {
    find(name).map(|(_, text)| super::sha256(&text))
}

pub fn built_in_text(name: &str) -> Option<String> {
    find(name).map(|(_, text)| text)
}
