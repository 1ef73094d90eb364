//! A sheet of cards to cut apart, each with one participant's code and the QR code of their link.

use super::marks::{Anchor, INK, MUTED, Mark, RULE, TextStyle};
use super::pages::{Pages, Paper};
use super::{pdf, words};
use crate::error::Result;
use crate::files;
use crate::formats::export::LinkRow;
use crate::formats::qr_code::QrCode;

const CARDS_PER_ROW: usize = 3;
/// Four rows fit on a page of either paper.
const CARD_HEIGHT_PT: f32 = 172.0;
const QR_SIDE_PT: f32 = 122.0;
const QR_TOP_PT: f32 = 6.0;
/// Neighbouring rows overlap by this much, so that no viewer shows a hairline between them.
const OVERLAP_PT: f32 = 0.1;
const CODE: TextStyle = TextStyle::strong(12.0, INK);
const NOTE: TextStyle = TextStyle::regular(8.0, MUTED);

pub(crate) fn link_sheet(study_name: &str, links: &[LinkRow], paper: Paper) -> Result<Vec<u8>> {
    let mut pages = Pages::new(paper);
    let card_width = pages.text_width() / CARDS_PER_ROW as f32;
    for row in links.chunks(CARDS_PER_ROW) {
        pages.ensure_room(CARD_HEIGHT_PT);
        for (column, link) in row.iter().enumerate() {
            add_card(&mut pages, link, column as f32 * card_width, card_width)?;
        }
        pages.move_down(CARD_HEIGHT_PT);
    }
    let footer =
        format!("Hanoi Lab · {study_name} · Cut apart, and give each person only their own");
    pages.add_footers(&footer, NOTE);
    Ok(pdf::write(&pages, &format!("{} links", files::SIGNATURE))?)
}

fn add_card(pages: &mut Pages, link: &LinkRow, left: f32, width: f32) -> Result<()> {
    let right = left + width;
    let corners = [
        [left, 0.0],
        [right, 0.0],
        [right, CARD_HEIGHT_PT],
        [left, CARD_HEIGHT_PT],
    ];
    for index in 0..corners.len() {
        pages.add_mark(Mark::Line {
            ends: [corners[index], corners[(index + 1) % corners.len()]],
            width: 0.5,
            colour: RULE,
        });
    }

    let middle = left + width / 2.0;
    let qr_code = QrCode::of(&link.url)?;
    let module = QR_SIDE_PT / qr_code.side as f32;
    for run in qr_code.dark_runs {
        let mut corners = run.map(|corner| corner.map(|modules| modules as f32 * module));
        corners[1][1] += OVERLAP_PT;
        let colour = [0, 0, 0];
        let mark = Mark::Box { corners, colour };
        pages.add_mark(mark.shifted(middle - QR_SIDE_PT / 2.0, QR_TOP_PT));
    }

    let code_y = QR_TOP_PT + QR_SIDE_PT + 0.5 * CODE.line_height();
    let lines = pages.wrap(&link.code, CODE, width - 12.0);
    // A long code takes the place of the date.
    if lines.len() == 1 {
        let validity = format!("Valid until {}", words::day(link.expires_on));
        let at = [middle, code_y + CODE.line_height()];
        pages.add_mark(Mark::text(at, Anchor::Middle, validity, NOTE));
    }
    for (index, line) in lines.into_iter().take(2).enumerate() {
        let at = [middle, code_y + index as f32 * CODE.line_height()];
        pages.add_mark(Mark::text(at, Anchor::Middle, line, CODE));
    }
    Ok(())
}
