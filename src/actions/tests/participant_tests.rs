//! Enrolling, finding and editing participants.

use super::{enrol, enrol_in};
use crate::actions::import::{ImportRequest, import_roster};
use crate::actions::participant_entry::{self, ParticipantEntry, TypedAnswer};
use crate::actions::{Database, audit, database, enrolment, participants, session_lookup};
use crate::research::study::{Participant, Study};
use crate::testing::{PRE_POST, Scratch, assert_says, refusal};
use hanoi_core::progress::Progress;

#[test]
fn a_doubtful_code_or_group_is_refused() {
    let database = database::in_memory().unwrap();
    let known = enrolment::enrol(&database, None, " P01 ", Some("control")).unwrap();
    enrolment::add_simulated(&database, None, "SIM001").unwrap();
    assert_eq!(enrol(&database, "P01"), known);
    for (code, group, expected) in [
        ("p01", None, "already a participant"),
        ("P01", Some("patient"), "in the group"),
        ("SIM001", None, "simulated"),
        (" ", None, "empty"),
    ] {
        assert_says(
            &refusal(enrolment::enrol(&database, None, code, group)),
            expected,
        );
    }
}

#[test]
fn a_group_is_the_same_however_its_accent_was_typed() {
    let database = database::in_memory().unwrap();
    let composed = enrolment::enrol(&database, None, "P1", Some("t\u{e9}moin")).unwrap();
    let decomposed = enrolment::enrol(&database, None, "P2", Some("te\u{301}moin")).unwrap();
    assert_eq!(composed.group, decomposed.group);
}

#[test]
fn a_search_takes_its_text_literally() {
    let database = database::in_memory().unwrap();
    let searches = [
        ("%", "100%"),
        ("éL", "Élan"),
        ("';", "x'; DROP TABLE events; --"),
    ];
    for (_, code) in searches {
        enrol(&database, code);
    }
    for (part, code) in searches {
        let expected = [enrol(&database, code)];
        assert_eq!(participants::search(&database, part, 9).unwrap(), expected);
        assert_eq!(
            session_lookup::look_up(&database, None, part)
                .unwrap()
                .suggestions,
            expected
        );
    }
}

const JOB_FIELD: &str = "fields = [{ name = 'job', kind = 'text', per = 'participant' }]";

fn entry(study: &Study, education_years: &str, group: &str, job: &str) -> ParticipantEntry {
    let field = study.design.fields[0].clone();
    ParticipantEntry {
        code: "P1".into(),
        group: group.into(),
        education_years: education_years.into(),
        answers: vec![TypedAnswer {
            field,
            seen: None,
            text: job.into(),
        }],
        ..ParticipantEntry::default()
    }
}

fn save_changes(database: &Database, participant: &Participant, entry: &ParticipantEntry) {
    let record = participant_entry::load_record(database, participant.id).unwrap();
    let mut entry = entry.clone();
    for answer in &mut entry.answers {
        answer.seen = record.answers.get("", &answer.field.name).map(String::from);
    }
    participant_entry::save_changes(database, &record, &entry).unwrap();
}

/// Each entry about an edit, with the value before.
fn audited_edits(database: &Database) -> Vec<String> {
    let mut trail = audit::trail(database).unwrap();
    trail.retain(|entry| entry.participants[0].is_some() && !entry.before.is_empty());
    let edits = trail.iter();
    edits
        .map(|entry| format!("{} [{}]", entry.change, entry.before))
        .collect()
}

#[test]
fn replacing_a_value_is_audited_from_a_form_as_it_is_from_a_file() {
    let scratch = Scratch::new();
    let study = scratch.study(JOB_FIELD);
    let database = scratch.database();
    let first = entry(&study, "12", "a", "baker");
    let participant = participant_entry::save_new(&database, Some(study.id), &first).unwrap();

    let roster = ImportRequest {
        file: scratch.file(
            "roster.csv",
            "participant,education_years,group,job\nP1,13,b,nurse\n",
        ),
        study: Some("trial".into()),
        can_overwrite: true,
        ..ImportRequest::default()
    };
    import_roster(&database, &roster, &Progress::default()).unwrap();
    save_changes(&database, &participant, &first);
    assert_eq!(
        audited_edits(&database),
        [
            "Updated the education_years, job of \"P1\" from a file [education_years: 12; job: baker]",
            "Updated the group of \"P1\" from a file [a]",
            "Changed the education_years, job of \"P1\" [education_years: 13; job: nurse]",
            "Changed the group of \"P1\" [b]",
        ]
    );
}

#[test]
fn filling_in_emptying_and_a_new_code_are_audited_but_saving_the_same_again_is_not() {
    let scratch = Scratch::new();
    let study = scratch.study(JOB_FIELD);
    let database = scratch.database();
    let participant = enrol_in(&database, &study, "P1");
    let filled_in = entry(&study, "12", "a", "baker");
    save_changes(&database, &participant, &filled_in);
    save_changes(&database, &participant, &filled_in);

    let emptied = ParticipantEntry {
        code: "P2".into(),
        ..entry(&study, "", "", "")
    };
    save_changes(&database, &participant, &emptied);
    assert_eq!(
        audited_edits(&database),
        [
            "Changed the education_years, job of \"P1\" [education_years: (blank); job: (blank)]",
            "Changed the group of \"P1\" [(blank)]",
            "Changed the code \"P1\" to \"P2\" [P1]",
            "Changed the education_years, job of \"P2\" [education_years: 12; job: baker]",
            "Changed the group of \"P2\" [a]",
        ]
    );
}

#[test]
fn replacing_an_answer_of_a_visit_is_audited() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!(
        "{PRE_POST};fields = [{{ name = 'mood', kind = 'text', per = 'visit' }}]"
    ));
    let database = scratch.database();
    let participant = enrol_in(&database, &study, "P1");
    for (seen, mood) in [(None, "calm"), (Some("calm"), "tired")] {
        let answer = TypedAnswer {
            field: study.design.fields[0].clone(),
            seen: seen.map(String::from),
            text: mood.into(),
        };
        participant_entry::save_visit(
            &database,
            &participant,
            "pre",
            &[answer],
            &Default::default(),
        )
        .unwrap();
    }
    let answers = participants::answers(&database, participant.id).unwrap();
    assert_eq!(answers.get("pre", "mood"), Some("tired"));
    assert_eq!(
        audited_edits(&database),
        [
            "Changed the pre mood of \"P1\" [pre mood: (blank)]",
            "Changed the pre mood of \"P1\" [pre mood: calm]"
        ]
    );
}
