//! The addresses that links begin with, and that a study sends people on to.

use crate::error::WebError;

const MAX_ADDRESS_CHARS: usize = 2000;

/// Any other scheme, such as `javascript:`, could run in the participant's page.
pub(super) fn is_web_address(text: &str) -> bool {
    let rest = ["https://", "http://"]
        .iter()
        .find_map(|scheme| text.strip_prefix(scheme));
    let has_host = rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with('/'));
    let is_one_word = !text.contains(|c: char| c.is_whitespace() || c.is_control());
    has_host && is_one_word && text.chars().count() <= MAX_ADDRESS_CHARS
}

/// The address at which participants reach the server.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BaseUrl(String);

impl BaseUrl {
    /// Every path of the server lies in this folder.
    pub(crate) const FOLDER: &str = "/t/";

    pub(crate) fn parse(typed: &str) -> Result<Self, WebError> {
        let address = typed.trim().trim_end_matches('/');
        if !is_web_address(address) || address.contains(['?', '#']) {
            let typed = typed.into();
            return Err(WebError::NotABaseUrl { typed });
        }
        Ok(Self(address.into()))
    }

    pub(crate) fn link(&self, secret: &str) -> String {
        format!("{}{}{secret}", self.0, Self::FOLDER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_the_same_however_its_base_was_typed() {
        for typed in ["https://lab.example/a", " https://lab.example/a/ "] {
            let link = BaseUrl::parse(typed).unwrap().link("xyz");
            assert_eq!(link, "https://lab.example/a/t/xyz");
        }
    }

    #[test]
    fn only_a_web_address_can_begin_a_link() {
        for typed in [
            "",
            "lab.example",
            "http://",
            "javascript:x",
            "http://a b",
            "http://a?b",
        ] {
            assert!(BaseUrl::parse(typed).is_err(), "{typed}");
        }
    }
}
