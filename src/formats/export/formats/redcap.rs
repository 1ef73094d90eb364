//! Records and a data dictionary for REDCap: a participant form, and repeating ones for sessions and trials.

use std::collections::HashSet;
use std::{io, iter};

use super::delimited::FileSheet;
use super::{Dialect, Sheet, Sink};
use crate::formats::export::column::Cell;
use crate::formats::export::folder::Staging;
use crate::formats::export::names::Names;
use crate::formats::export::tables::{Heading, Layout, Table, Values};
use crate::research::study::Participant;

const KEYS: [&str; 3] = [
    "record_id",
    "redcap_repeat_instrument",
    "redcap_repeat_instance",
];
/// Each table's form, and what its names begin with: in REDCap no two forms may share one.
const FORMS: [(Table, &str, &str); 3] = [
    (Table::Wide, "hanoi_participant", ""),
    (Table::Sessions, "hanoi_session", "s_"),
    (Table::Trials, "hanoi_trial", "t_"),
];
const LONGEST_NAME_CHARS: usize = 100;
const IDENTIFYING: [&str; 4] = [
    "birth_date",
    "participant_notes",
    "session_notes",
    "started_at",
];

const DICTIONARY: [&str; 18] = [
    "Variable / Field Name",
    "Form Name",
    "Section Header",
    "Field Type",
    "Field Label",
    "Choices, Calculations, OR Slider Labels",
    "Field Note",
    "Text Validation Type OR Show Slider Number",
    "Text Validation Min",
    "Text Validation Max",
    "Identifier?",
    "Branching Logic (Show field only if...)",
    "Required Field?",
    "Custom Alignment",
    "Question Number (surveys only)",
    "Matrix Group Name",
    "Matrix Ranking?",
    "Field Annotation",
];

pub(super) struct Project<'a> {
    layout: &'a Layout,
    records: FileSheet,
    record_ids: HashSet<String>,
    record_id: String,
    /// In the order of `FORMS`: how many rows the present participant has had.
    instances: [u64; 3],
}

/// REDCap shows labels as HTML, and parts choices at bars and line ends.
fn plain_label(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('|', "&#124;")
        .replace(['\r', '\n'], " ")
}

fn dictionary_row(name: &str, form: &str, heading: &Heading) -> [Cell<'static>; 18] {
    let choices: Vec<String> = heading
        .values
        .labels()
        .iter()
        .map(|(code, label)| format!("{code}, {}", plain_label(label)))
        .collect();
    let (kind, choices, validation) = match heading.values {
        Values::Flag => ("yesno", String::new(), ""),
        Values::Words(_) | Values::Places(_) if !choices.is_empty() => {
            ("dropdown", choices.join(" | "), "")
        }
        Values::Date => ("text", String::new(), "date_ymd"),
        Values::Fraction { .. } => ("text", String::new(), "number"),
        Values::Text => (
            if heading.name.ends_with("_notes") {
                "notes"
            } else {
                "text"
            },
            String::new(),
            "",
        ),
        _ => ("text", String::new(), "integer"),
    };
    let (label, note) = (
        plain_label(&heading.label),
        plain_label(&heading.definition),
    );
    let identifies = if IDENTIFYING.contains(&heading.name.as_str()) {
        "y"
    } else {
        ""
    };
    let filled = [
        name, form, "", kind, &label, &choices, &note, validation, "", "", identifies,
    ];
    std::array::from_fn(|place| {
        Cell::text(
            filled
                .get(place)
                .copied()
                .unwrap_or_default()
                .to_owned()
                .into(),
        )
    })
}

impl<'a> Project<'a> {
    pub(super) fn new(staging: &Staging, layout: &'a Layout) -> io::Result<Self> {
        let mut dictionary = Sheet::new(
            staging.create("data_dictionary.csv")?,
            Dialect::PLAIN,
            DICTIONARY,
        )?;
        let (label, definition) = (
            "Record".into(),
            "The participant's code; with a number added if two studies share it.".into(),
        );
        let record = Heading {
            name: KEYS[0].into(),
            label,
            values: Values::Text,
            unit: "",
            definition,
        };
        dictionary.row(dictionary_row(KEYS[0], FORMS[0].1, &record))?;
        let mut taken = Names::default();
        let mut header: Vec<String> = KEYS
            .iter()
            .map(|key| taken.claim(key, LONGEST_NAME_CHARS))
            .collect();
        FORMS.iter().for_each(|(_, form, _)| {
            drop(taken.claim(&format!("{form}_complete"), LONGEST_NAME_CHARS))
        });
        for (table, form, prefix) in FORMS {
            for heading in layout.headings(table) {
                let name = taken.claim(&format!("{prefix}{}", heading.name), LONGEST_NAME_CHARS);
                dictionary.row(dictionary_row(&name, form, heading))?;
                header.push(name);
            }
        }
        dictionary.finish()?;
        let records = Sheet::new(staging.create("records.csv")?, Dialect::PLAIN, header)?;
        Ok(Self {
            layout,
            records,
            record_ids: HashSet::new(),
            record_id: String::new(),
            instances: [0; 3],
        })
    }
}

impl Sink for Project<'_> {
    fn begin_participant(&mut self, participant: &Participant) {
        let mut ids = iter::once(participant.code.clone())
            .chain((2..).map(|number| format!("{} (namesake {number})", participant.code)));
        self.record_id = ids
            .find(|id| self.record_ids.insert(id.to_lowercase()))
            .unwrap_or_default();
        self.instances = [0; 3];
    }

    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        let Some(place) = FORMS.iter().position(|&(own, ..)| own == table) else {
            return Ok(());
        };
        self.instances[place] += 1;
        let mut line = vec![Cell::Text(self.record_id.as_str().into())];
        line.extend(if table == Table::Wide {
            [Cell::Empty, Cell::Empty]
        } else {
            [
                Cell::Text(FORMS[place].1.into()),
                Cell::Count(self.instances[place]),
            ]
        });
        for (form_table, ..) in FORMS {
            let cell = |(column, heading): (usize, &Heading)| match (
                &heading.values,
                cells.get(column).filter(|_| form_table == table),
            ) {
                (words @ Values::Words(_), Some(Cell::Text(text))) => words
                    .code(text)
                    .map_or(Cell::Text(text.clone()), |code| Cell::Entered(code.into())),
                (_, cell) => cell.cloned().unwrap_or(Cell::Empty),
            };
            line.extend(
                self.layout
                    .headings(form_table)
                    .iter()
                    .enumerate()
                    .map(cell),
            );
        }
        self.records.row(line)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.records.finish()
    }
}
