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
use crate::formats::export::Colour;
use crate::formats::fonts::{self, TYPEFACES};
use crate::formats::typeset;
use hanoi_core::named_enum;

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
    pub(super) pages: Vec<Vec<Mark>>,
    /// How far down the last page is filled.
    pub(super) y: f32,
    lacked_glyphs: bool,
}

fn unreadable_font() -> Error {
    Error::new("The report's font could not be read. Install Hanoi Lab again.")
}

/// A stretch of a line that one typeface can shape alone.
struct Run {
    text: String,
    typeface: usize,
    width: f32,
}

/// A printable line, from left to right.
fn runs(line: &str, size: f32, strong: bool) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for piece in typeset::pieces(line, typeset::runs_right_to_left(line)) {
        let first = runs.len();
        for letter in piece.chars() {
            let has_it = |run: &&mut Run| {
                run.typeface > 0
                    && !letter.is_ascii()
                    && fonts::face(run.typeface, strong)
                        .is_some_and(|face| face.glyph_index(letter).is_some())
            };
            let typeface = runs[first..]
                .last_mut()
                .filter(has_it)
                .map_or(fonts::typeface_of(letter).unwrap_or(0), |run| run.typeface);
            match runs[first..]
                .last_mut()
                .filter(|run| run.typeface == typeface)
            {
                Some(run) => run.text.push(letter),
                None => runs.push(Run {
                    text: letter.into(),
                    typeface,
                    width: 0.0,
                }),
            }
        }
    }
    for run in &mut runs {
        let Some(face) = fonts::face(run.typeface, strong) else {
            continue;
        };
        let mut letters = rustybuzz::UnicodeBuffer::new();
        letters.push_str(&run.text);
        let units: i32 = rustybuzz::shape(face, &[], letters)
            .glyph_positions()
            .iter()
            .map(|glyph| glyph.x_advance)
            .sum();
        run.width = units as f32 * size / face.units_per_em() as f32;
    }
    runs
}

fn width_of(runs: &[Run]) -> f32 {
    runs.iter().map(|run| run.width).sum()
}

impl Sheets {
    pub(super) fn new(paper: Paper) -> Self {
        Self {
            size: paper.points(),
            pages: vec![Vec::new()],
            y: MARGIN,
            lacked_glyphs: false,
        }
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
        self.pages
            .last_mut()
            .into_iter()
            .for_each(|page| page.push(mark.clone()));
    }

    fn printable(&mut self, text: &str) -> String {
        let missing = fonts::missing_letters(text);
        self.lacked_glyphs |= !missing.is_empty();
        text.replace(char::is_control, " ")
            .replace(|letter| missing.contains(&letter), "?")
    }

    /// Each line starts with a mark that keeps its paragraph's direction.
    pub(super) fn wrap(&mut self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let paragraph = self.printable(paragraph);
            let mark = if typeset::runs_right_to_left(&paragraph) {
                typeset::RIGHT_TO_LEFT_MARK
            } else {
                typeset::LEFT_TO_RIGHT_MARK
            };
            let wrapped = typeset::wrap(&paragraph, width, |piece| {
                width_of(&runs(piece, style.size, style.strong))
            });
            lines.extend(wrapped.into_iter().map(|line| format!("{mark}{line}")));
        }
        lines
    }

    pub(super) fn line_height(style: Style) -> f32 {
        style.size * LINE_SPACING
    }

    /// One line of text, `lines_down` from the present height, which stays as it is.
    pub(super) fn text(
        &mut self,
        x: f32,
        lines_down: usize,
        anchor: Anchor,
        text: String,
        style: Style,
    ) {
        let at = [x, Self::line_height(style) * (lines_down as f32 + 0.5)];
        self.put(Mark::Text {
            at,
            anchor,
            text,
            size: style.size,
            strong: style.strong,
            colour: style.colour,
        });
    }

    pub(super) fn paragraph(&mut self, text: &str, style: Style, indent: f32) {
        for line in self.wrap(text, style, self.width() - indent) {
            self.need(Self::line_height(style));
            let is_flush_right = indent > 0.0 && line.starts_with(typeset::RIGHT_TO_LEFT_MARK);
            let (x, anchor) = if is_flush_right {
                (self.width(), Anchor::End)
            } else {
                (indent, Anchor::Start)
            };
            self.text(x, 0, anchor, line, style);
            self.y += Self::line_height(style);
        }
    }

    pub(super) fn to_pdf(&self, title: &str) -> Result<Vec<u8>> {
        let font = |bytes: &'static [u8]| Font::new(bytes.into(), 0).ok_or_else(unreadable_font);
        let fonts = TYPEFACES
            .iter()
            .map(|typeface| Ok([font(typeface.weights[0])?, font(typeface.weights[1])?]))
            .collect::<Result<Vec<_>>>()?;
        let mut document = krilla::Document::new();
        document.set_metadata(Metadata::new().title(title.into()).language("en".into()));
        for marks in &self.pages {
            let mut page = document.start_page_with(
                PageSettings::from_wh(self.size[0], self.size[1]).unwrap_or_default(),
            );
            let mut surface = page.surface();
            marks
                .iter()
                .for_each(|mark| self.draw(&mut surface, mark, &fonts));
            surface.finish();
            page.finish();
        }
        document.finish().map_err(|cause| {
            format!("The report could not be made: {cause:?}. Please report this.").into()
        })
    }

    fn draw(&self, surface: &mut Surface<'_>, mark: &Mark, fonts: &[[Font; 2]]) {
        let (Mark::Line {
            colour: [red, green, blue],
            ..
        }
        | Mark::Box {
            colour: [red, green, blue],
            ..
        }
        | Mark::Text {
            colour: [red, green, blue],
            ..
        }) = *mark;
        let paint = || rgb::Color::new(red, green, blue).into();
        let stroke = if let Mark::Line { width, .. } = *mark {
            Some(Stroke {
                paint: paint(),
                width,
                ..Stroke::default()
            })
        } else {
            None
        };
        surface.set_fill(stroke.is_none().then(|| Fill {
            paint: paint(),
            ..Fill::default()
        }));
        surface.set_stroke(stroke);
        let points = match *mark {
            Mark::Line { ends, .. } => ends.to_vec(),
            Mark::Box {
                corners: [[left, top], [right, bottom]],
                ..
            } => {
                vec![[left, top], [right, top], [right, bottom], [left, bottom]]
            }
            Mark::Text {
                at: [x, y],
                anchor,
                ref text,
                size,
                strong,
                ..
            } => {
                let runs = runs(text, size, strong);
                let mut left = x - anchor.share() * width_of(&runs);
                for Run {
                    text,
                    typeface,
                    width,
                } in runs
                {
                    let direction = if typeset::runs_right_to_left(&text) {
                        TextDirection::RightToLeft
                    } else {
                        TextDirection::LeftToRight
                    };
                    let font = fonts[typeface][usize::from(strong)].clone();
                    surface.draw_text(
                        Point::from_xy(left, y + HALF_HEIGHT * size),
                        font,
                        size,
                        &text,
                        false,
                        direction,
                    );
                    left += width;
                }
                return;
            }
        };
        let mut path = PathBuilder::new();
        path.move_to(points[0][0], points[0][1]);
        points[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
        path.finish().inspect(|path| surface.draw_path(path));
    }
}
