//! Charts as plain marks, which the window and the PDF both know how to draw.

use crate::formats::export::Colour;

pub(super) const INK: Colour = [28, 35, 45];
pub(super) const MUTED: Colour = [84, 93, 106];
pub(super) const RULE: Colour = [216, 215, 210];
pub(super) const TEXT_SIZE: f32 = 7.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of a text's width that lies to the left of its point.
    pub(crate) fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// In points, from the top left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line {
        ends: [[f32; 2]; 2],
        width: f32,
        colour: Colour,
    },
    Box {
        corners: [[f32; 2]; 2],
        colour: Colour,
    },
    /// `at` is halfway up the letters.
    Text {
        at: [f32; 2],
        anchor: Anchor,
        text: String,
        size: f32,
        strong: bool,
        colour: Colour,
    },
}

impl Mark {
    pub(super) fn shifted(mut self, by: [f32; 2]) -> Self {
        let points = match &mut self {
            Self::Line { ends: points, .. }
            | Self::Box {
                corners: points, ..
            } => &mut points[..],
            Self::Text { at, .. } => std::slice::from_mut(at),
        };
        points
            .iter_mut()
            .for_each(|point| *point = [point[0] + by[0], point[1] + by[1]]);
        self
    }
}

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) marks: Vec<Mark>,
    /// The plotting area: left, right, top and bottom.
    area: [f32; 4],
    highest: f64,
    slots: usize,
}

/// The least of 1, 2, 5, 10, 20… that is at least this.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

impl Chart {
    /// With a title, a key, and a scale from 0 to at least `highest`, for `slots` things side by side.
    pub(super) fn new(
        title: &str,
        key: &[(&str, Colour)],
        [width, height]: [f32; 2],
        highest: f64,
        slots: usize,
    ) -> Self {
        let mut chart = Self::blank(
            title,
            if key.is_empty() { 22.0 } else { 32.0 },
            [width, height],
            highest,
            slots,
        );
        let mut x = 0.0;
        for &(name, colour) in key {
            chart.marks.push(Mark::Box {
                corners: [[x, 16.0], [x + 6.0, 22.0]],
                colour,
            });
            chart.label([x + 9.0, 19.0], Anchor::Start, name);
            x += 19.0 + 0.52 * TEXT_SIZE * name.len() as f32;
        }
        chart
    }

    pub(super) fn with_room_for_key(
        title: &str,
        size: [f32; 2],
        highest: f64,
        slots: usize,
    ) -> Self {
        Self::blank(title, 32.0, size, highest, slots)
    }

    fn blank(title: &str, top: f32, [width, height]: [f32; 2], highest: f64, slots: usize) -> Self {
        let step = round_step(highest.max(0.5) / 5.0).max(if highest >= 2.0 { 1.0 } else { 0.1 });
        let steps = (highest / step).ceil().max(1.0);
        let area = [24.0, width - 2.0, top, height - 14.0];
        let mut chart = Self {
            title: title.into(),
            marks: Vec::new(),
            area,
            highest: steps * step,
            slots: slots.max(1),
        };
        chart.marks.push(Mark::Text {
            at: [0.0, 6.0],
            anchor: Anchor::Start,
            text: title.into(),
            size: 9.0,
            strong: true,
            colour: INK,
        });
        for value in (0..=steps as u32).map(|count| f64::from(count) * step) {
            let y = chart.y(value);
            chart.marks.push(Mark::Line {
                ends: [[area[0], y], [area[1], y]],
                width: 0.5,
                colour: if value == 0.0 { MUTED } else { RULE },
            });
            chart.label(
                [area[0] - 4.0, y],
                Anchor::End,
                &format!("{value:.*}", usize::from(step < 1.0)),
            );
        }
        chart
    }

    /// The top of the scale.
    pub(super) fn highest(&self) -> f64 {
        self.highest
    }

    /// Slot 0 runs from 0 to 1.
    pub(super) fn x(&self, slot: f32) -> f32 {
        self.area[0] + (self.area[1] - self.area[0]) * slot / self.slots as f32
    }

    pub(super) fn y(&self, value: f64) -> f32 {
        self.area[3] - (self.area[3] - self.area[2]) * (value / self.highest) as f32
    }

    pub(super) fn label(&mut self, at: [f32; 2], anchor: Anchor, text: &str) {
        self.marks.push(Mark::Text {
            at,
            anchor,
            text: text.into(),
            size: TEXT_SIZE,
            strong: false,
            colour: MUTED,
        });
    }

    /// Under the axis, cut to the width of these slots. Left out if not even a letter fits.
    pub(super) fn name_slots(&mut self, [from, to]: [f32; 2], name: &str) {
        let room = ((self.x(to) - self.x(from)) / (0.58 * TEXT_SIZE)) as usize;
        let shown = match name.chars().count() {
            length if length <= room => name.into(),
            _ if room > 3 => name.chars().take(room - 1).chain(['…']).collect::<String>(),
            _ => return,
        };
        self.label(
            [self.x(f32::midpoint(from, to)), self.area[3] + 8.0],
            Anchor::Middle,
            &shown,
        );
    }

    pub(super) fn bar(&mut self, [from, to]: [f32; 2], value: f64, colour: Colour) {
        self.marks.push(Mark::Box {
            corners: [[self.x(from), self.y(value)], [self.x(to), self.y(0.0)]],
            colour,
        });
    }
}
