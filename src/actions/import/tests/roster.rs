//! Importing rosters.

use chrono::TimeDelta;
use hanoi_core::progress::Progress;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use super::participants;
use crate::actions::import::{ImportRequest, RowEffect, TableKind, import_roster, preview};
use crate::error::Result;
use crate::formats::import::DateOrder;
use crate::platform::wall_time;
use crate::testing::assert_audited;
use crate::testing::{PRE_POST, Scratch, assert_says, column, refusal};

const NUMBER_AND_DATE_FIELDS: &str = "fields = [\
    { name = 'n', per = 'participant', kind = 'number' }, \
    { name = 'd', per = 'participant', kind = 'date' }]";

fn request(scratch: &Scratch, text: &str) -> ImportRequest {
    ImportRequest::of_file(&scratch.file("roster.csv", text))
}

fn study_request(scratch: &Scratch, text: &str) -> ImportRequest {
    let mut request = request(scratch, text);
    request.study = Some("trial".into());
    request
}

fn run(scratch: &Scratch, request: &ImportRequest) -> Result<String> {
    Ok(import_roster(&scratch.database(), request, &Progress::default())?.to_string())
}

fn import(scratch: &Scratch, text: &str) -> Result<String> {
    run(scratch, &request(scratch, text))
}

fn import_into_study(scratch: &Scratch, text: &str) -> Result<String> {
    run(scratch, &study_request(scratch, text))
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved_and_adds_nothing_when_repeated() {
    let clean = "participant,group,birth_date,sex,education_years\n\
                 007,é,1958-03-27,female,12\nP2,b,1990-11-02,male,\n";
    let variants = [
        clean,
        "Our study\r\n\r\n ID ;Group;Date of birth;Gender;Education;Name\r\n \
         007 ;é;27.03.1958;F;12,0;x\r\n;;;;;\r\nP2;b;02.11.1990;m;NA;y\r\n",
        "\u{feff}CODE\tARM\tDOB\tSEX\tyears of education\n\
         007\té\t3/27/1958 0:00\tFemale\t12\nP2\tb\t11/2/90\tM\t\n",
        "id,group,born,sex,education\n007,é,\"March 27th, 1958\",f,12\nP2,b,2-Nov-90,m,\n",
        "id,group,born,sex,education\n007,é,27 de marzo de 1958,f,12\nP2,b,19901102,m,\n",
    ];
    let exports = variants.map(|text| {
        let scratch = Scratch::new();
        assert_says(&import(&scratch, text).unwrap(), "Added 2 participants");
        assert_says(
            &import(&scratch, clean).unwrap(),
            "Added 0 participants; 0 rows added to or changed a known one; 2 rows had nothing new",
        );
        participants(&scratch)
    });
    assert_eq!(column(&exports[0], "participant"), ["007", "P2"]);
    assert_eq!(
        column(&exports[0], "birth_date"),
        ["1958-03-27", "1990-11-02"]
    );
    for export in &exports {
        assert_eq!(export, &exports[0]);
    }
}

#[test]
fn a_date_that_the_file_does_not_settle_is_a_question() {
    let scratch = Scratch::new();
    let ambiguous = "id,dob\nP1,03/04/1960\nP2,05/05/1960\n";
    for (text, expected) in [
        (
            ambiguous,
            "roster.csv:2: line 2, column 2 (birth_date): is \"03/04/1960\" day-first or month-first?",
        ),
        (
            "id,dob\nP1,13/04/1960\nP2,04/13/1960\n",
            "both day-first and month-first",
        ),
        ("id,dob\nP1,13/04/20\n", "century"),
        (
            "id,dob\nP1,03/04/1960\nP2,31/02/1960\n",
            "day-first or month-first?",
        ),
    ] {
        assert_says(&refusal(import(&scratch, text)), expected);
    }
    assert!(participants(&scratch).is_empty());

    let mut answered = request(&scratch, ambiguous);
    answered.mapping.dates = Some(DateOrder::MonthFirst);
    run(&scratch, &answered).unwrap();
    assert_eq!(
        column(&participants(&scratch), "birth_date"),
        ["1960-03-04", "1960-05-05"]
    );
}

#[test]
fn a_roster_with_bad_rows_lists_them_all_and_stores_nothing() {
    let scratch = Scratch::new();
    import(&scratch, "id,age\nP1,60\n").unwrap();
    let text = "id,age,sex\nP1,61,\nnew,5,f\n,5,f\nP3,old,2\np1,60,\nnew,6,f\n";
    let message = refusal(import(&scratch, text));
    let expected_lines = [
        "2: \"P1\" is stored with another age",
        "4, column 1",
        "5, column 2 (age)",
        "5, column 3 (sex)",
        "6: There is already a participant \"P1\"",
        "7: \"new\" is on an earlier line too",
        "Nothing was imported",
    ];
    assert_eq!(message.lines().count(), expected_lines.len());
    for (line, expected) in message.lines().zip(expected_lines) {
        assert_says(line, expected);
    }
    assert_eq!(column(&participants(&scratch), "age_years"), ["60"]);
}

#[test]
fn a_roster_that_may_overwrite_does_so_with_an_audit_entry() {
    let scratch = Scratch::new();
    import(&scratch, "id,age,group\nP1,60,a\n").unwrap();
    let mut overwriting = request(&scratch, "id,age,group\nP1,61,b\n");
    overwriting.can_overwrite = true;
    assert_says(
        &run(&scratch, &overwriting).unwrap(),
        "1 row added to or changed",
    );
    assert_eq!(column(&participants(&scratch), "age_years"), ["61"]);
    assert_audited(&scratch.database(), "Updated the age of \"P1\" from a file");
}

#[test]
fn two_columns_that_could_both_be_the_code_are_refused() {
    let message = refusal(import(&Scratch::new(), "id,code\n1,P9\n"));
    assert_says(&message, "could both be participant");
}

#[test]
fn a_studys_own_fields_go_from_the_roster_to_the_last_columns() {
    let scratch = Scratch::new();
    let stroop = "{ name = 'stroop', label = 'Stroop score', per = 'visit', kind = 'number' }";
    scratch.study(&format!("{PRE_POST};groups = ['a'];fields = [{stroop}]"));
    let message = refusal(import_into_study(&scratch, "id,group\nP1,b\n"));
    assert_says(&message, "The study has no group \"b\"");

    let text = "id;group;Stroop score pre;post_stroop;Moca;Name\nP1;A;-1,5;1.234,5;27;Kim\n";
    let mut request = study_request(&scratch, text);
    let preview = preview(
        &scratch.database(),
        TableKind::Roster,
        &request,
        &Progress::default(),
    )
    .unwrap();
    assert_eq!(preview.roster_rows[0].1, RowEffect::Added);
    assert_says(
        &preview.to_string(),
        "columns not read: \"Moca\", \"Name\".",
    );
    assert!(participants(&scratch).is_empty());

    request.mapping.keep = vec!["Moca".into()];
    assert_says(
        &run(&scratch, &request).unwrap(),
        "columns not read: \"Name\"",
    );
    import_into_study(&scratch, "id,visit,stroop\nP2,pre,3\nP2,POST,4\n").unwrap();
    let exported = participants(&scratch);
    assert_eq!(column(&exported, "group"), ["a", ""]);
    assert_eq!(column(&exported, "moca"), ["27", ""]);
    assert_eq!(column(&exported, "pre_stroop"), ["-1.5", "3"]);
    assert_eq!(column(&exported, "post_stroop"), ["1234.5", "4"]);
}

/// A roster on the second sheet, under a title, with an empty row and formatted cells.
fn formatted_workbook() -> Result<Workbook, XlsxError> {
    let format = |code| Format::new().set_num_format(code);
    let birth_date = ExcelDateTime::from_ymd(1960, 4, 3)?;
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "About this file")?;
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Roster")?;
    sheet.write_row(2, 1, ["ID", "DOB", "Notes", "Weight"])?;
    sheet.write_with_format(3, 1, 7, &format("000"))?;
    sheet.write_with_format(3, 2, birth_date, &format("mm/dd/yy"))?;
    sheet.write(3, 3, "=1+1\nsecond line")?;
    sheet.write(3, 4, 1.234)?;
    sheet.write(5, 1, "08")?;
    sheet.write(5, 4, "2,5")?;
    sheet.write_with_format(6, 1, 9, &format("\"P\"00"))?;
    Ok(workbook)
}

#[test]
fn a_workbook_is_read_as_excel_shows_it() {
    let scratch = Scratch::new();
    let mut request = ImportRequest {
        file: scratch.path("roster.xlsx"),
        study: Some("trial".into()),
        ..ImportRequest::default()
    };
    request.mapping.keep.push("Weight".into());
    formatted_workbook().unwrap().save(&request.file).unwrap();
    let preview = preview(
        &scratch.database(),
        TableKind::Roster,
        &request,
        &Progress::default(),
    )
    .unwrap();
    let lines: Vec<u64> = preview
        .roster_rows
        .iter()
        .map(|(row, _)| row.line)
        .collect();
    assert_eq!(lines, [4, 6, 7]);

    assert_says(
        &run(&scratch, &request).unwrap(),
        "Started the study \"trial\". Added 3",
    );
    let exported = participants(&scratch);
    assert_eq!(column(&exported, "participant"), ["007", "08", "P09"]);
    assert_eq!(column(&exported, "birth_date"), ["1960-04-03", "", ""]);
    assert_eq!(
        column(&exported, "participant_notes"),
        ["'=1+1\nsecond line", "", ""]
    );
    assert_eq!(column(&exported, "weight"), ["1.234", "2.5", ""]);
}

#[test]
fn what_only_looks_like_a_value_is_refused() {
    let scratch = Scratch::new();
    scratch.study(&format!("{PRE_POST};{NUMBER_AND_DATE_FIELDS}"));
    let next_year = (wall_time() + TimeDelta::days(366)).format("%y");
    let text = format!("id,n,d\nP1,12 13,\nP2,5'9,\nP3,,27.03.{next_year}\n#REF!,,\n");
    let message = refusal(import_into_study(&scratch, &text));
    assert_says(&message, "\"12 13\" is not a number");
    assert_says(&message, "\"5'9\" is not a number");
    assert_says(&message, "century");
    assert_says(&message, "not a code");
}

#[test]
fn numbers_and_groups_are_stored_in_one_spelling() {
    let scratch = Scratch::new();
    scratch.study(&format!("{PRE_POST};{NUMBER_AND_DATE_FIELDS}"));
    import_into_study(&scratch, "id,n,group\nP1,1 234.5,a\nP2,−3,A\nP3,,NA\n").unwrap();
    let exported = participants(&scratch);
    assert_eq!(column(&exported, "n"), ["1234.5", "-3", ""]);
    assert_eq!(column(&exported, "group"), ["a", "a", ""]);
}

#[test]
fn a_code_that_a_study_has_is_refused_when_no_study_is_named() {
    let scratch = Scratch::new();
    import_into_study(&scratch, "id\nP1\n").unwrap();
    assert_says(
        &refusal(import(&scratch, "id\nP1\n")),
        "\"P1\" is in the study \"trial\"",
    );
}

#[test]
fn a_roster_cannot_be_used_to_guess_a_blinded_group() {
    let scratch = Scratch::new();
    scratch.study("blinded = true");
    import_into_study(&scratch, "id,group\nP1,a\n").unwrap();
    let right_guess = import_into_study(&scratch, "id,group\nP1,a\n");
    let wrong_guess = import_into_study(&scratch, "id,group\nP1,b\n");
    assert_eq!(right_guess, wrong_guess);
}

#[test]
fn the_preview_of_a_roster_hides_the_groups_of_a_blinded_study() {
    for (blinding, shown) in [("blinded = true", "hidden"), ("blinded = false", "a")] {
        let scratch = Scratch::new();
        scratch.study(blinding);
        let request = study_request(&scratch, "id,group\nP1,a\n");
        let preview = preview(
            &scratch.database(),
            TableKind::Roster,
            &request,
            &Progress::default(),
        )
        .unwrap();
        let (row, _) = &preview.roster_rows[0];
        assert_eq!(row.group.as_deref(), Some(shown));
    }
}

#[test]
fn a_ruled_line_in_a_roster_is_not_a_participant() {
    let message = import(&Scratch::new(), "id\n-----\nP1\n").unwrap();
    assert_says(&message, "Added 1 participant");
    assert_says(&message, "left out line 2");
}
