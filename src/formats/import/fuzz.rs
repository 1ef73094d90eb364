//! Mangled tables, dates and workbooks.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::dates::Calendar;
use super::moves::LIMITS;
use super::sessions::sessions_in;
use super::*;
use crate::error::Result;
use crate::research::study::Design;
use crate::testing::{assert_says, at_hour, fuzzing, mangled, mangled_text, refusal};
use hanoi_core::session::Session;

const MOVES: &[&str] = &[
    "participant,visit,trial,start,goal,from,to,pickup_ms,drop_ms,date,end_reason,practice
Zoë,pre,1,AA,CC,A,B,900.5,1250.25,27/02/2026 14:30,unsolved,no
Zoë,pre,1,AA,CC,A,C,2000,2500,,,
007,,2,A,C,A,C,,,2026-01-05T09:00:00Z,solved,1
",
    "Title\nparticipant;trial;start;goal;pegs;routes;costs;rules;from;to;void;outcome;drop_ms
\"P\n1\";1;AB;DD;4;AB,BD,AD,DA;AD=5;;A;D;0;legal;1.250,5
P2;1;AA;CC;3;;;fibonacci;A;;1;unfinished;NA
",
];
const ROSTER: &str = "id,group,dob,age,sex,education,hand,notes,visit,score,pre_seen,side
007,a,27.03.1958,,f,12,r,\"two\nlines\",pre,\"1,234.5\",3 March 2026,l
P2,b,,67.5,male,NA,left,'=1+1,post,-3,2/1/26,none
";
const STUDY: &str = "groups = ['a', 'b']
visits = [{ name = 'pre', protocol = 'quick' }, { name = 'post', protocol = 'quick' }]
fields = [
    { name = 'score', per = 'visit', kind = 'number' },
    { name = 'seen', per = 'visit', kind = 'date' },
    { name = 'side', per = 'participant', kind = 'choice', choices = ['l', 'none'] },
]";
const REFERENCES: &str =
    "source,protocol,input,score,n,mean,sd,age_min,age_max,retest_protocol,retest_days_min,reliability
\"Müller, 2020\",quick,mouse,efficiency_score,28,80.5,8,60,79,,,
B,quick,touch,points,30,20,3.25,,,quick,7,0.75
";
const DATES: &[&str] = &[
    "1958-03-27",
    "27/3/58 2:30 PM",
    "March 27th, 1958",
    "27mar1958",
    "19580327",
    "2026-02-01T23:59:60.5+14:00",
];
const WORDS: &[&str] = &[
    "A",
    "B",
    "AB",
    "NA",
    "1",
    "2",
    "9999",
    "0000",
    "29",
    ":",
    "/",
    "|",
    "févr",
    "1,5",
    "9e12",
    "yes",
    "solved",
    "other_violation",
    "id",
];
const XML_WORDS: &[&str] = &[
    "<",
    ">",
    "/>",
    "&amp;",
    "&#0;",
    "_x000D_",
    "A1",
    "XFD9",
    "ZZZZZZZZZZ1",
    "A99999999999",
    "s",
    "d",
    "b",
    "e",
    "str",
    "inlineStr",
    "14",
    "2958466",
    "1e-9",
];

fn roster(bytes: Vec<u8>) -> Result<Roster> {
    let source = Source::from_bytes("f".into(), bytes)?;
    Roster::read(
        &source,
        &Design::parse("s.toml", STUDY).unwrap(),
        None,
        at_hour(9),
    )
}

fn check_roster(bytes: Vec<u8>) -> Result<(), TestCaseError> {
    match roster(bytes) {
        Err(error) => prop_assert!(error.to_string().starts_with("f:"), "{error}"),
        Ok(Roster { rows, faults, .. }) => {
            prop_assert!(rows.iter().all(|row| !row.code.is_empty()));
            prop_assert!(
                faults
                    .iter()
                    .all(|(line, fault)| fault.starts_with(&format!("f:{line}:"))),
                "{faults:?}"
            );
        }
    }
    Ok(())
}

pub(super) fn workbook() -> Vec<u8> {
    let mut book = Workbook::new();
    let (sheet, format) = (book.add_worksheet(), |pattern| {
        Format::new().set_num_format(pattern)
    });
    sheet
        .write_row(0, 0, ["id", "dob", "notes"])
        .unwrap()
        .write(1, 2, "Zoë")
        .unwrap()
        .write(2, 2, true)
        .unwrap();
    sheet
        .write_with_format(1, 0, 7, &format("\"P\"00"))
        .unwrap()
        .write(2, 0, 1.234)
        .unwrap();
    sheet
        .write_with_format(
            1,
            1,
            ExcelDateTime::from_ymd(1960, 4, 3).unwrap(),
            &format("d/m/yy"),
        )
        .unwrap();
    book.save_to_buffer().unwrap()
}

pub(super) const PARTS: [&str; 4] = [
    "xl/worksheets/sheet1.xml",
    "xl/styles.xml",
    "xl/sharedStrings.xml",
    "xl/workbook.xml",
];

pub(super) fn part_of(book: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(book))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

/// A sound archive, so that the damage is met by the reader of that part.
pub(super) fn with_part(book: &[u8], name: &str, content: &[u8]) -> Vec<u8> {
    let (mut old, mut new) = (
        zip::ZipArchive::new(Cursor::new(book)).unwrap(),
        zip::ZipWriter::new(Cursor::new(Vec::new())),
    );
    for index in 0..old.len() {
        let part = old.by_index(index).unwrap();
        if part.name_raw() != name.as_bytes() {
            new.raw_copy_file(part).unwrap();
        }
    }
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    new.start_file(name, stored).unwrap();
    new.write_all(content).unwrap();
    new.finish().unwrap().into_inner()
}

fn any_workbook() -> impl Strategy<Value = Vec<u8>> {
    let book = workbook();
    let damaged = PARTS.map(|name| {
        let book = book.clone();
        mangled(vec![part_of(&book, name).into()], XML_WORDS)
            .prop_map(move |part| with_part(&book, name, &part))
            .boxed()
    });
    prop_oneof![1 => mangled(vec![book], WORDS), 5 => prop::strategy::Union::new(damaged)]
}

#[test]
fn the_samples_are_sound() {
    for text in MOVES {
        assert_eq!(
            sessions_in(Source::text("f", text), None, at_hour(9), LIMITS)
                .unwrap()
                .0
                .len(),
            2
        );
    }
    for bytes in [
        ROSTER.into(),
        with_part(
            &workbook(),
            PARTS[0],
            part_of(&workbook(), PARTS[0]).as_bytes(),
        ),
    ] {
        let Roster { rows, faults, .. } = roster(bytes).unwrap();
        assert_eq!((rows.len(), faults), (2, Vec::new()));
    }
    assert_eq!(read_references("f", REFERENCES).unwrap().len(), 2);
}

#[test]
fn a_cell_address_that_overflows_is_damage() {
    for address in ["ZZZZZZZZZZ1", "A99999999999"] {
        let sheet = part_of(&workbook(), PARTS[0]).replace("\"B2\"", &format!("\"{address}\""));
        assert_says(
            &refusal(roster(with_part(&workbook(), PARTS[0], sheet.as_bytes()))),
            "is damaged",
        );
    }
}

proptest! {
    #![proptest_config(fuzzing(250))]

    #[test]
    fn mangled_moves_replay_or_are_refused_by_name(bytes in mangled(MOVES.iter().map(|&text| text.into()).collect(), WORDS)) {
        match Source::from_bytes("f".into(), bytes).and_then(|source| sessions_in(source, None, at_hour(9), LIMITS)) {
            Err(error) => prop_assert!(error.to_string().lines().all(|line| line.starts_with("f:")), "{error}"),
            Ok((sessions, _)) => for recorded in sessions {
                let mut session = Session::default();
                prop_assert!(recorded.log.iter().all(|event| session.apply(event).is_ok()));
                prop_assert!(hanoi_core::scoring::ScoredSession::new(&session, &mut Default::default()).is_ok());
            },
        }
    }

    #[test]
    fn a_mangled_roster_is_read_or_refused_by_line(bytes in mangled(vec![ROSTER.into()], WORDS)) {
        check_roster(bytes)?;
    }

    #[test]
    fn a_mangled_workbook_is_read_or_refused_by_name(bytes in any_workbook()) {
        check_roster(bytes)?;
    }

    #[test]
    fn mangled_references_can_be_used_or_are_refused_by_name(text in mangled_text(&[REFERENCES], WORDS)) {
        match read_references("f", &text) {
            Err(error) => prop_assert!(error.to_string().lines().all(|line| line.starts_with("f:")), "{error}"),
            Ok(all) => prop_assert!(all.iter().all(|one| one.sample.sd > 0.0 && one.sample.mean.is_finite())),
        }
    }

    #[test]
    fn a_mangled_date_is_refused_or_reads_the_same_in_full(text in mangled_text(DATES, WORDS)) {
        let mut calendar = Calendar::new(None, at_hour(9));
        calendar.note(&text);
        if let Ok(date) = calendar.date(&text, -99..=0) {
            prop_assert_eq!(calendar.date(&date.to_string(), 0..=0), Ok(date));
        }
        if let Ok(moment) = calendar.moment(&text) {
            prop_assert_eq!(calendar.moment(&moment.to_rfc3339()), Ok(moment));
        }
    }
}
