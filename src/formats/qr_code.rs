//! A link as a QR code, for the window and the PDF to draw.

use qrcodegen::QrCodeEcc;

use crate::error::WebError;

/// The blank modules that the standard asks for on each side.
const MARGIN: i32 = 4;

pub(crate) struct QrCode {
    /// In modules, with the margins.
    pub(crate) side: i32,
    /// Each has the top left and the bottom right corner of a run of dark modules in one row.
    pub(crate) dark_runs: Vec<[[i32; 2]; 2]>,
}

impl QrCode {
    pub(crate) fn of(link: &str) -> Result<Self, WebError> {
        let code = qrcodegen::QrCode::encode_text(link, QrCodeEcc::Medium)
            .map_err(|_| WebError::TooLongForQrCode)?;
        let mut dark_runs = Vec::new();
        for y in 0..code.size() {
            // A module outside the code reads as light.
            let is_dark = |x: &i32| code.get_module(*x, y);
            for start in (0..code.size()).filter(|x| is_dark(x) && !is_dark(&(x - 1))) {
                let length = (start..).take_while(is_dark).count() as i32;
                let [left, top] = [start + MARGIN, y + MARGIN];
                dark_runs.push([[left, top], [left + length, top + 1]]);
            }
        }
        Ok(Self {
            side: code.size() + 2 * MARGIN,
            dark_runs,
        })
    }
}
