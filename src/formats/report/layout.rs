//! What goes where on the report.

use super::chart::{Anchor, Chart, INK, MUTED, Mark, RULE};
use super::pdf::{MARGIN, Paper, Sheets, Style};
use super::{Dossier, history_chart, history_warning, moves_chart, thinking_chart, words};
use crate::research::assessment::{MEASURES, Statement, limits_on_validity, remark_line};

const USUAL_PAGES: usize = 2;
const CHART_HEIGHT: f32 = 128.0;
const CLOSING: &str = "This report describes performance on one task. It is not a diagnosis, and Hanoi Lab has no norms of its own. With several scores, one may stand out by chance. \
    Efficiency score: the fewest possible moves as a percentage of the moves made, averaged over all planned problems, a failure counting 0. \
    Planning time: the median time to the end of the first move. A slip is a press on an empty peg, or a disk put back.";

/// Smaller type is tried before a third page. Nothing is ever cut to fit.
pub(super) fn lay_out(dossier: &Dossier, paper: Paper) -> Sheets {
    let at_size = |size| {
        Layout {
            sheets: Sheets::new(paper),
            size,
        }
        .report(dossier)
    };
    [9.0, 8.2, 7.4]
        .into_iter()
        .map(at_size)
        .find(|sheets| sheets.pages.len() <= USUAL_PAGES)
        .unwrap_or_else(|| at_size(8.2))
}

struct Layout {
    sheets: Sheets,
    size: f32,
}

impl Layout {
    fn style(&self, strong: bool, colour: [u8; 3]) -> Style {
        Style {
            size: self.size,
            strong,
            colour,
        }
    }

    fn report(mut self, dossier: &Dossier) -> Sheets {
        let Dossier {
            history,
            current,
            assessment,
        } = dossier;
        let (info, scored) = (&current.info, &current.scored);
        self.sheets.paragraph(
            "Tower of Hanoi",
            Style {
                size: 18.0,
                strong: true,
                colour: INK,
            },
            0.0,
        );
        self.sheets.paragraph(
            &words::participant(&info.participant),
            Style {
                size: 12.0,
                strong: true,
                colour: INK,
            },
            0.0,
        );
        self.sheets.y += 3.0;
        for facts in [
            words::person_facts(info),
            words::session_facts(current),
            words::further_facts(scored),
        ]
        .iter()
        .filter(|facts| !facts.is_empty())
        {
            self.sheets.paragraph(facts, self.style(false, INK), 0.0);
        }
        self.list("Limits on validity", limits_on_validity(current));

        self.heading("Scores");
        let columns = [
            ("Score", 2.2, Anchor::Start),
            ("This session", 1.2, Anchor::End),
            ("Previous", 1.0, Anchor::End),
            ("Change", 1.0, Anchor::End),
            ("", 1.5, Anchor::End),
        ];
        self.table(
            &columns,
            assessment.rows.iter().map(|row| (row.to_vec(), INK)),
        );
        let (width, half) = (self.sheets.width(), self.sheets.width() * 0.42);
        self.charts([
            (0.0, moves_chart(scored, [half, CHART_HEIGHT])),
            (
                half + 16.0,
                thinking_chart(scored, [width - half - 16.0, CHART_HEIGHT]),
            ),
        ]);

        self.statements("Has it changed?", &assessment.change);
        if history.iter().filter(|case| case.is_sound()).count() > 1 {
            self.charts([(
                0.0,
                history_chart(history, &MEASURES[0], [width, CHART_HEIGHT - 30.0]),
            )]);
            self.sheets.paragraph(
                &history_warning(history).unwrap_or_default(),
                self.style(false, MUTED),
                0.0,
            );
        }
        self.statements("Is it unusual?", &assessment.comparison);

        let notes = Some(&info.participant.details.notes)
            .filter(|notes| !notes.is_empty())
            .map(|notes| {
                format!(
                    "About the participant:{}{notes}",
                    if crate::formats::typeset::needs_reordering(notes) {
                        '\n'
                    } else {
                        ' '
                    }
                )
            });
        self.list(
            "Notes",
            notes
                .into_iter()
                .chain(scored.remarks.iter().map(remark_line))
                .collect(),
        );

        self.heading("Trials (grey ones are not in the scores)");
        let columns = words::TRIAL_COLUMNS.map(|(title, weight, column)| {
            (
                title,
                weight,
                if column.is_some() {
                    Anchor::End
                } else {
                    Anchor::Start
                },
            )
        });
        self.table(
            &columns,
            scored.trials.iter().map(|trial| {
                (
                    words::trial_cells(trial).to_vec(),
                    if trial.counts_in_score {
                        INK
                    } else {
                        [104, 111, 121]
                    },
                )
            }),
        );
        self.sheets.y += 8.0;
        self.sheets.need(30.0);
        self.sheets.paragraph(
            CLOSING,
            Style {
                size: 7.2,
                strong: false,
                colour: MUTED,
            },
            0.0,
        );
        self.footers(&format!(
            "{} · {} · Hanoi Lab {} · session {}",
            words::participant(&info.participant),
            words::started(info),
            info.app_version,
            info.uid
        ));
        self.sheets
    }

    fn heading(&mut self, title: &str) {
        self.sheets.y += 9.0;
        // Never alone at the foot of a page.
        self.sheets.need(6.0 * self.size);
        self.sheets.paragraph(
            title,
            Style {
                size: self.size + 1.5,
                strong: true,
                colour: INK,
            },
            0.0,
        );
        self.sheets.y += 2.0;
    }

    fn list(&mut self, title: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.heading(title);
        }
        for item in items {
            self.sheets
                .need(Sheets::line_height(self.style(false, INK)));
            self.sheets
                .text(0.0, 0, Anchor::Start, "•".into(), self.style(false, INK));
            self.sheets.paragraph(&item, self.style(false, INK), 10.0);
        }
    }

    fn statements(&mut self, title: &str, statements: &[Statement]) {
        self.heading(title);
        for Statement { headline, detail } in statements {
            self.sheets.need(3.0 * self.size);
            self.sheets.paragraph(headline, self.style(true, INK), 0.0);
            self.sheets.paragraph(
                detail,
                self.style(false, if headline.is_empty() { INK } else { MUTED }),
                0.0,
            );
            self.sheets.y += 2.0;
        }
    }

    fn charts<const COUNT: usize>(&mut self, charts: [(f32, Chart); COUNT]) {
        let marks: Vec<Mark> = charts
            .into_iter()
            .flat_map(|(x, chart)| {
                chart
                    .marks
                    .into_iter()
                    .map(move |mark| mark.shifted([x, 0.0]))
            })
            .collect();
        let lowest = marks
            .iter()
            .map(|mark| {
                if let Mark::Text { at, .. } = mark {
                    at[1]
                } else {
                    0.0
                }
            })
            .fold(0.0, f32::max)
            + 8.0;
        self.sheets.y += 10.0;
        self.sheets.need(lowest);
        marks.into_iter().for_each(|mark| self.sheets.put(mark));
        self.sheets.y += lowest;
    }

    /// The header is repeated on each page.
    fn table(
        &mut self,
        columns: &[(&str, f32, Anchor)],
        rows: impl Iterator<Item = (Vec<String>, [u8; 3])>,
    ) {
        let header: Vec<String> = columns.iter().map(|(title, ..)| (*title).into()).collect();
        let mut header_page = 0;
        for (cells, colour) in rows {
            self.sheets.need(4.0 * self.size);
            if std::mem::replace(&mut header_page, self.sheets.pages.len())
                != self.sheets.pages.len()
            {
                self.row(
                    columns,
                    &header,
                    Style {
                        size: self.size - 1.0,
                        strong: true,
                        colour: MUTED,
                    },
                );
            }
            self.row(columns, &cells, self.style(false, colour));
        }
    }

    fn row(&mut self, columns: &[(&str, f32, Anchor)], cells: &[String], style: Style) {
        let per_weight =
            self.sheets.width() / columns.iter().map(|(_, weight, _)| weight).sum::<f32>();
        let (mut left, mut most_lines) = (0.0, 1);
        for (&(_, weight, anchor), cell) in columns.iter().zip(cells) {
            let width = weight * per_weight;
            for (down, line) in self
                .sheets
                .wrap(cell, style, width - 4.0)
                .into_iter()
                .enumerate()
            {
                self.sheets
                    .text(left + anchor.share() * width, down, anchor, line, style);
                most_lines = most_lines.max(down + 1);
            }
            left += width;
        }
        self.sheets.y += Sheets::line_height(style) * most_lines as f32 + 1.0;
        self.sheets.put(Mark::Line {
            ends: [[0.0, 0.0], [left, 0.0]],
            width: 0.4,
            colour: RULE,
        });
        self.sheets.y += 1.0;
    }

    fn footers(&mut self, identity: &str) {
        let (width, count, y) = (
            self.sheets.width(),
            self.sheets.pages.len(),
            self.sheets.bottom() + 16.0,
        );
        let style = Style {
            size: 7.0,
            strong: false,
            colour: MUTED,
        };
        let identity = self
            .sheets
            .wrap(identity, style, width - 60.0)
            .into_iter()
            .next()
            .unwrap_or_default();
        for (page, number) in self.sheets.pages.iter_mut().zip(1..) {
            for (x, anchor, text) in [
                (0.0, Anchor::Start, identity.clone()),
                (width, Anchor::End, format!("Page {number} of {count}")),
            ] {
                page.push(Mark::Text {
                    at: [MARGIN + x, y],
                    anchor,
                    text,
                    size: style.size,
                    strong: false,
                    colour: MUTED,
                });
            }
        }
    }
}
