//! What goes where on the report. Lengths are in typographic points.

use hanoi_core::scoring::ScoredSession;

use super::marks::{Anchor, INK, MUTED, Mark, RULE, TextStyle};
use super::pages::{Pages, Paper};
use super::{SessionReport, history_chart, history_warning, moves_chart, thinking_chart, words};
use crate::formats::export::Colour;
use crate::formats::typeset;
use crate::research::assessment::{
    Assessment, MEASURES, SessionWithScores, Statement, limits_on_validity, remark_line,
};
use crate::research::study::SessionInfo;

const USUAL_PAGE_COUNT: usize = 2;
/// These sizes are tried in turn, until the report fits on the usual number of pages.
const TEXT_SIZES: [f32; 3] = [9.0, 8.2, 7.4];
/// The size for a report that needs more pages at any size.
const LONG_REPORT_TEXT_SIZE: f32 = 8.2;
const CHART_HEIGHT: f32 = 128.0;
const UNCOUNTED_TRIAL_COLOUR: Colour = [104, 111, 121];
const CLOSING_NOTE: &str = "This report describes performance on one task. It is not a diagnosis, \
    and Hanoi Lab has no norms of its own. With several scores, one may stand out by chance. \
    Efficiency score: the fewest possible moves as a percentage of the moves made, averaged over \
    all planned problems, a failure counting 0. Planning time: the median time to the end of the \
    first move. A slip is a press on an empty peg, or a disk put back.";

/// Smaller type is tried before a third page. Nothing is ever cut to fit.
pub(super) fn lay_out(report: &SessionReport, paper: Paper) -> Pages {
    for text_size in TEXT_SIZES {
        let pages = lay_out_at_size(report, paper, text_size);
        if pages.count() <= USUAL_PAGE_COUNT {
            return pages;
        }
    }
    lay_out_at_size(report, paper, LONG_REPORT_TEXT_SIZE)
}

fn lay_out_at_size(report: &SessionReport, paper: Paper, text_size: f32) -> Pages {
    let case = &report.current;
    let assessment = &report.assessment;
    let mut layout = Layout {
        pages: Pages::new(paper),
        text_size,
    };
    layout.add_title(case);
    layout.add_list("Limits on validity", &limits_on_validity(case));
    layout.add_scores(assessment);
    layout.add_session_charts(&case.scored);
    layout.add_statements("Has it changed?", &assessment.change);
    layout.add_history_chart(&report.history);
    layout.add_statements("Is it unusual?", &assessment.comparison);
    layout.add_list("Notes", &notes(case));
    layout.add_trials(&case.scored);
    layout.add_closing_note();
    layout.add_footers(&case.info);
    layout.pages
}

fn notes(case: &SessionWithScores) -> Vec<String> {
    let mut notes = Vec::new();
    let about_participant = &case.info.participant.details.notes;
    if !about_participant.is_empty() {
        // Right-to-left text starts a paragraph of its own, so that it has its own direction.
        let separator = if typeset::needs_reordering(about_participant) {
            '\n'
        } else {
            ' '
        };
        notes.push(format!(
            "About the participant:{separator}{about_participant}"
        ));
    }
    notes.extend(case.scored.examiner_notes.iter().map(remark_line));
    notes
}

struct Column {
    title: &'static str,
    /// The columns share the page's width in these proportions.
    relative_width: f32,
    anchor: Anchor,
}

impl Column {
    fn text(title: &'static str, relative_width: f32) -> Self {
        Self {
            title,
            relative_width,
            anchor: Anchor::Start,
        }
    }

    fn number(title: &'static str, relative_width: f32) -> Self {
        Self {
            title,
            relative_width,
            anchor: Anchor::End,
        }
    }
}

struct Row {
    cells: Vec<String>,
    colour: Colour,
}

struct Layout {
    pages: Pages,
    text_size: f32,
}

/// The sections of the report.
impl Layout {
    fn add_title(&mut self, case: &SessionWithScores) {
        let participant = words::participant(&case.info.participant);
        let pages = &mut self.pages;
        pages.add_paragraph("Tower of Hanoi", TextStyle::strong(18.0, INK));
        pages.add_paragraph(&participant, TextStyle::strong(12.0, INK));
        pages.move_down(3.0);
        let style = TextStyle::regular(self.text_size, INK);
        let participant_facts =
            words::participant_facts(&case.info.participant, case.info.age_years());
        pages.add_paragraph(&participant_facts, style);
        pages.add_paragraph(&words::session_facts(case), style);
        pages.add_paragraph(&words::further_facts(&case.scored), style);
    }

    fn add_scores(&mut self, assessment: &Assessment) {
        self.add_heading("Scores");
        let columns = [
            Column::text("Score", 2.2),
            Column::number("This session", 1.2),
            Column::number("Previous", 1.0),
            Column::number("Change", 1.0),
            // This one says which way is better.
            Column::number("", 1.5),
        ];
        let rows = assessment.score_rows.iter().map(|row| Row {
            cells: row.cells().to_vec(),
            colour: INK,
        });
        self.add_table(&columns, rows);
    }

    /// The two charts stand side by side.
    fn add_session_charts(&mut self, session: &ScoredSession) {
        const GAP: f32 = 16.0;
        let left_width = self.pages.text_width() * 0.42;
        let right_width = self.pages.text_width() - left_width - GAP;
        let mut marks = moves_chart(session, [left_width, CHART_HEIGHT]).marks;
        for mark in thinking_chart(session, [right_width, CHART_HEIGHT]).marks {
            marks.push(mark.shifted(left_width + GAP, 0.0));
        }
        self.add_figure(marks);
    }

    fn add_history_chart(&mut self, history: &[SessionWithScores]) {
        let point_count = history.iter().filter(|case| case.is_comparable()).count();
        if point_count < 2 {
            return;
        }
        let headline_measure = &MEASURES[0];
        let size = [self.pages.text_width(), CHART_HEIGHT - 30.0];
        self.add_figure(history_chart(history, headline_measure, size).marks);
        if let Some(warning) = history_warning(history) {
            let style = TextStyle::regular(self.text_size, MUTED);
            self.pages.add_paragraph(&warning, style);
        }
    }

    fn add_trials(&mut self, session: &ScoredSession) {
        self.add_heading("Trials (grey ones are not in the scores)");
        let columns = words::TRIAL_TABLE.map(|column| match column.score {
            Some(_) => Column::number(column.title, column.relative_width),
            None => Column::text(column.title, column.relative_width),
        });
        let rows = session.trials.iter().map(|trial| Row {
            cells: words::trial_cells(trial).into(),
            colour: if trial.counts_in_score {
                INK
            } else {
                UNCOUNTED_TRIAL_COLOUR
            },
        });
        self.add_table(&columns, rows);
    }

    fn add_closing_note(&mut self) {
        self.pages.move_down(8.0);
        self.pages.ensure_room(30.0);
        let style = TextStyle::regular(7.2, MUTED);
        self.pages.add_paragraph(CLOSING_NOTE, style);
    }

    fn add_footers(&mut self, info: &SessionInfo) {
        let text = format!(
            "{} · {} · Hanoi Lab {} · session {}",
            words::participant(&info.participant),
            words::start_time(info),
            info.app_version,
            info.uid
        );
        let style = TextStyle::regular(7.0, MUTED);
        self.pages.add_footers(&text, style);
    }
}

/// The parts that the sections are built from.
impl Layout {
    fn add_heading(&mut self, title: &str) {
        self.pages.move_down(9.0);
        // A heading must not stand alone at the foot of a page.
        self.pages.ensure_room(6.0 * self.text_size);
        let style = TextStyle::strong(self.text_size + 1.5, INK);
        self.pages.add_paragraph(title, style);
        self.pages.move_down(2.0);
    }

    /// An empty list is left out, with its heading.
    fn add_list(&mut self, title: &str, items: &[String]) {
        if items.is_empty() {
            return;
        }
        self.add_heading(title);
        let style = TextStyle::regular(self.text_size, INK);
        for item in items {
            self.pages.add_list_item(item, style);
        }
    }

    fn add_statements(&mut self, title: &str, statements: &[Statement]) {
        self.add_heading(title);
        for Statement { headline, detail } in statements {
            let detail_colour = if headline.is_empty() { INK } else { MUTED };
            let pages = &mut self.pages;
            pages.ensure_room(3.0 * self.text_size);
            pages.add_paragraph(headline, TextStyle::strong(self.text_size, INK));
            pages.add_paragraph(detail, TextStyle::regular(self.text_size, detail_colour));
            pages.move_down(2.0);
        }
    }

    /// Keeps the marks of one or more charts together on a page.
    fn add_figure(&mut self, marks: Vec<Mark>) {
        let mut lowest_text_y: f32 = 0.0;
        for mark in &marks {
            if let Mark::Text { at: [_, y], .. } = mark {
                lowest_text_y = lowest_text_y.max(*y);
            }
        }
        let height = lowest_text_y + 8.0;
        self.pages.move_down(10.0);
        self.pages.ensure_room(height);
        for mark in marks {
            self.pages.add_mark(mark);
        }
        self.pages.move_down(height);
    }

    /// The header is repeated on each page.
    fn add_table(&mut self, columns: &[Column], rows: impl Iterator<Item = Row>) {
        let header: Vec<String> = columns.iter().map(|column| column.title.into()).collect();
        let header_style = TextStyle::strong(self.text_size - 1.0, MUTED);
        let mut last_page_with_header = None;
        for row in rows {
            self.pages.ensure_room(4.0 * self.text_size);
            let page = self.pages.count();
            if last_page_with_header != Some(page) {
                self.add_row(columns, &header, header_style);
                last_page_with_header = Some(page);
            }
            let style = TextStyle::regular(self.text_size, row.colour);
            self.add_row(columns, &row.cells, style);
        }
    }

    fn add_row(&mut self, columns: &[Column], cells: &[String], style: TextStyle) {
        const COLUMN_GAP: f32 = 4.0;
        let pages = &mut self.pages;
        let relative_total: f32 = columns.iter().map(|column| column.relative_width).sum();
        let unit_width = pages.text_width() / relative_total;
        let mut left = 0.0;
        let mut line_count = 1;
        for (column, cell) in columns.iter().zip(cells) {
            let width = column.relative_width * unit_width;
            let x = left + column.anchor.share_on_left() * width;
            let lines = pages.wrap(cell, style, width - COLUMN_GAP);
            line_count = line_count.max(lines.len());
            for (lines_down, line) in lines.into_iter().enumerate() {
                pages.add_text(x, lines_down, column.anchor, line, style);
            }
            left += width;
        }
        pages.move_down(style.line_height() * line_count as f32 + 1.0);
        pages.add_mark(Mark::Line {
            ends: [[0.0, 0.0], [left, 0.0]],
            width: 0.4,
            colour: RULE,
        });
        pages.move_down(1.0);
    }
}
