//! Pages of marks, with text that flows down them, written as a PDF with its fonts embedded.

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};

use super::chart::{Anchor, Mark};
use crate::error::{Error, Result};
use crate::export::Colour;
use crate::fonts::{REGULAR, STRONG};
use crate::named::named_enum;

pub(super) const MARGIN: f32 = 42.0;
const LINE_SPACING: f32 = 1.36;
/// From halfway up the letters down to their baseline, as a share of their size.
const HALF_HEIGHT: f32 = 0.35;

named_enum! {
    Paper {
        A4 = "a4",
        Letter = "letter",
    }
}

impl Paper {
    fn points(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) size: f32,
    pub(super) strong: bool,
    pub(super) colour: Colour,
}

pub(super) struct Sheets {
    size: [f32; 2],
    /// Regular, then strong.
    faces: [rustybuzz::Face<'static>; 2],
    pub(super) pages: Vec<Vec<Mark>>,
    /// How far down the last page is filled.
    pub(super) y: f32,
    lacked_glyphs: bool,
}

fn unreadable_font() -> Error {
    Error::new("The report's font could not be read. Install Hanoi Lab again.")
}

impl Sheets {
    pub(super) fn new(paper: Paper) -> Result<Self> {
        let face = |bytes| rustybuzz::Face::from_slice(bytes, 0).ok_or_else(unreadable_font);
        Ok(Self {
            size: paper.points(),
            faces: [face(REGULAR)?, face(STRONG)?],
            pages: vec![Vec::new()],
            y: MARGIN,
            lacked_glyphs: false,
        })
    }

    pub(super) fn width(&self) -> f32 {
        self.size[0] - 2.0 * MARGIN
    }

    pub(super) fn bottom(&self) -> f32 {
        self.size[1] - MARGIN - 8.0
    }

    pub(super) fn lacked_glyphs(&self) -> bool {
        self.lacked_glyphs
    }

    /// Starts a new page unless this much fits on the present one.
    pub(super) fn need(&mut self, height: f32) {
        if self.y + height > self.bottom() {
            self.pages.push(Vec::new());
            self.y = MARGIN;
        }
    }

    /// Adds a mark, placed from the left margin and the present height.
    pub(super) fn put(&mut self, mut mark: Mark) {
        if let Mark::Text { text, .. } = &mut mark {
            *text = self.printable(text);
        }
        let mark = mark.shifted([MARGIN, self.y]);
        self.pages.last_mut().into_iter().for_each(|page| page.push(mark.clone()));
    }

    fn printable(&mut self, text: &str) -> String {
        let shown = |letter: char| {
            let is_known = self.faces[0].glyph_index(letter).is_some();
            self.lacked_glyphs |= !is_known && !letter.is_control();
            if letter.is_control() {
                ' '
            } else if is_known {
                letter
            } else {
                '?'
            }
        };
        text.chars().map(shown).collect()
    }

    fn measure(&self, text: &str, size: f32, strong: bool) -> f32 {
        let face = &self.faces[usize::from(strong)];
        let mut letters = rustybuzz::UnicodeBuffer::new();
        letters.push_str(text);
        let units: i32 =
            rustybuzz::shape(face, &[], letters).glyph_positions().iter().map(|glyph| glyph.x_advance).sum();
        units as f32 * size / face.units_per_em() as f32
    }

    /// Breaks at spaces, and within a word only if it is longer than a line.
    pub(super) fn wrap(&mut self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let paragraph = self.printable(paragraph);
            let measured = |piece| (piece, self.measure(piece, style.size, style.strong));
            let (mut line, mut filled) = (String::new(), 0.0);
            for (word, length) in paragraph.split_inclusive(' ').map(measured) {
                let pieces = if length <= width {
                    vec![(word, length)]
                } else {
                    word.split_inclusive(|_| true).map(measured).collect()
                };
                for (piece, length) in pieces {
                    if !line.is_empty() && filled + length > width {
                        lines.push(std::mem::take(&mut line));
                        filled = 0.0;
                    }
                    line += piece;
                    filled += length;
                }
            }
            lines.push(line);
        }
        lines.into_iter().map(|line| line.trim_end().into()).collect()
    }

    pub(super) fn line_height(style: Style) -> f32 {
        style.size * LINE_SPACING
    }

    /// One line of text, `lines_down` from the present height, which stays as it is.
    pub(super) fn text(&mut self, x: f32, lines_down: usize, anchor: Anchor, text: String, style: Style) {
        let at = [x, Self::line_height(style) * (lines_down as f32 + 0.5)];
        self.put(Mark::Text { at, anchor, text, size: style.size, strong: style.strong, colour: style.colour });
    }

    pub(super) fn paragraph(&mut self, text: &str, style: Style, indent: f32) {
        for line in self.wrap(text, style, self.width() - indent) {
            self.need(Self::line_height(style));
            self.text(indent, 0, Anchor::Start, line, style);
            self.y += Self::line_height(style);
        }
    }

    pub(super) fn to_pdf(&self, title: &str) -> Result<Vec<u8>> {
        let font = |bytes: &'static [u8]| Font::new(bytes.into(), 0).ok_or_else(unreadable_font);
        let fonts = [font(REGULAR)?, font(STRONG)?];
        let mut document = krilla::Document::new();
        document.set_metadata(Metadata::new().title(title.into()).language("en".into()));
        for marks in &self.pages {
            let mut page =
                document.start_page_with(PageSettings::from_wh(self.size[0], self.size[1]).unwrap_or_default());
            let mut surface = page.surface();
            marks.iter().for_each(|mark| self.draw(&mut surface, mark, &fonts));
            surface.finish();
            page.finish();
        }
        document
            .finish()
            .map_err(|cause| format!("The report could not be made: {cause:?}. Please report this.").into())
    }

    fn draw(&self, surface: &mut Surface<'_>, mark: &Mark, fonts: &[Font; 2]) {
        let (Mark::Line { colour: [red, green, blue], .. }
        | Mark::Box { colour: [red, green, blue], .. }
        | Mark::Text { colour: [red, green, blue], .. }) = *mark;
        let paint = || rgb::Color::new(red, green, blue).into();
        let stroke = if let Mark::Line { width, .. } = *mark {
            Some(Stroke { paint: paint(), width, ..Stroke::default() })
        } else {
            None
        };
        surface.set_fill(stroke.is_none().then(|| Fill { paint: paint(), ..Fill::default() }));
        surface.set_stroke(stroke);
        let points = match *mark {
            Mark::Line { ends, .. } => ends.to_vec(),
            Mark::Box { corners: [[left, top], [right, bottom]], .. } => {
                vec![[left, top], [right, top], [right, bottom], [left, bottom]]
            }
            Mark::Text { ref text, .. } if text.is_empty() => return,
            Mark::Text { at: [x, y], anchor, ref text, size, strong, .. } => {
                let start =
                    Point::from_xy(x - anchor.share() * self.measure(text, size, strong), y + HALF_HEIGHT * size);
                return surface.draw_text(
                    start,
                    fonts[usize::from(strong)].clone(),
                    size,
                    text,
                    false,
                    TextDirection::LeftToRight,
                );
            }
        };
        let mut path = PathBuilder::new();
        path.move_to(points[0][0], points[0][1]);
        points[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
        path.finish().inspect(|path| surface.draw_path(path));
    }
}
