//! Filters, and what stays out unless it is asked for.

use super::*;
use crate::actions::amendments::Amendment;
use crate::actions::export::filter_choices;
use crate::actions::import::{ImportRequest, import_moves};
use crate::actions::{amendments, audit};
use crate::error::ExportError;
use crate::research::study::{Age, Details, Inclusion};
use crate::testing::{assert_says, refusal, set_details};

fn score_at_pre(scratch: &Scratch) -> String {
    read_table(scratch, Table::Wide)[0]["pre_efficiency_score"].clone()
}

#[test]
fn marked_sessions_are_left_out_and_counted_and_the_examiner_can_overrule_the_rule() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let first = store_played(&scratch, "AB BA AB BC", "P1", "pre", 9);
    let second = store_played(&scratch, "AB BC", "P1", "pre", 10);
    let third = store_played(&scratch, "AC", "P1", "pre", 11);
    let amend = |session: &SessionInfo, amendment| {
        amendments::amend(&database, &session.uid, &amendment, "because").unwrap();
    };

    amend(&first, Amendment::Mark(Inclusion::Pilot));
    let left_out = export_as(&scratch, Format::Csv).left_out;
    assert_eq!(left_out.sentence().unwrap(), "Left out 1 pilot session.");
    assert_eq!(score_at_pre(&scratch), "50.0");

    amend(&third, Amendment::Choose);
    assert_eq!(export_as(&scratch, Format::Csv).left_out, left_out);
    assert_eq!(score_at_pre(&scratch), "100.0");

    amend(&third, Amendment::Mark(Inclusion::Excluded));
    let with_excluded = Selection {
        include_excluded: true,
        ..Selection::default()
    };
    assert_eq!(
        export_selected(&scratch, &with_excluded)
            .left_out
            .sentence(),
        None
    );
    assert_eq!(score_at_pre(&scratch), "50.0");
    let sessions = read_table(&scratch, Table::Sessions);
    assert_eq!(
        column(&sessions, "standing"),
        ["pilot", "included", "excluded"]
    );

    let without_reason = amendments::amend(&database, &second.uid, &Amendment::Choose, " ");
    assert_says(&refusal(without_reason), "needs a reason");
    let mut trail = audit::trail(&database).unwrap();
    trail.retain(|entry| entry.kind == audit::AuditKind::Filing);
    let reasons: Vec<&String> = trail.iter().map(|entry| &entry.reason).collect();
    assert_eq!(reasons, ["because"; 3]);
}

#[test]
fn filters_narrow_every_table_and_the_manifest_says_so() {
    let scratch = Scratch::new();
    simulate(&scratch, 4, 1);
    let filtered = Selection {
        groups: vec!["B".into()],
        from: "2026-03-01".parse().ok(),
        ..with_simulated()
    };
    assert_eq!(export_selected(&scratch, &filtered).left_out.by_filters, 6);
    let sessions = read_table(&scratch, Table::Sessions);
    assert_eq!(column(&sessions, "group_number"), ["2"; 2]);
    assert_eq!(column(&sessions, "visit"), ["post"; 2]);
    assert_eq!(column(&sessions, "hours_since_previous"), ["168.0"; 2]);

    let manifest = read_manifest(&scratch);
    assert_eq!(
        manifest["row_counts"]["moves"],
        read_table(&scratch, Table::Moves).len()
    );
    assert_eq!(manifest["filters"]["from"], "2026-03-01");
    assert_eq!(
        manifest["protocols"][0]["sha256"],
        sessions[0]["protocol_sha256"]
    );

    let methods = read_file(&scratch, "methods.txt");
    assert_says(&methods, "SIMULATED");
    assert_says(&methods, "in 2 sessions of 2 participants");
    assert_says(&methods, "The protocol \"standard\" (2 sessions");
}

#[test]
fn a_filter_by_visit_narrows_the_wide_table_and_an_unknown_visit_is_refused() {
    let scratch = Scratch::new();
    simulate(&scratch, 1, 1);
    let only = |visit: &str| Selection {
        visits: vec![visit.into()],
        ..with_simulated()
    };
    export_selected(&scratch, &only("pre"));
    let wide = read_table(&scratch, Table::Wide);
    assert!(wide[0].contains_key("pre_complete"));
    assert!(!wide[0].contains_key("post_complete"));
    let refused = try_export(&scratch, Format::Csv, &only("psot"));
    assert_says(&refusal(refused), "Choose from pre, post");
}

#[test]
fn a_filter_by_date_never_changes_which_session_counts() {
    let scratch = Scratch::new();
    let moves = "session_id,participant,date,trial,start,goal,from,to\n\
                 1,P1,2026-01-01,1,A,C,A,B\n\
                 2,P1,2026-02-01,1,A,C,A,C\n";
    let import = ImportRequest {
        file: scratch.file("m.csv", moves),
        ..Default::default()
    };
    import_moves(&scratch.database(), &import, &Progress::default()).unwrap();
    let after_first = Selection {
        from: "2026-01-15".parse().ok(),
        ..Selection::default()
    };
    export_selected(&scratch, &after_first);
    assert_eq!(
        read_table(&scratch, Table::Sessions)[0]["in_wide_table"],
        "0"
    );
    assert_eq!(
        read_table(&scratch, Table::Wide)[0]["visit1_efficiency_score"],
        ""
    );
}

#[test]
fn typed_days_may_be_blank_but_not_misspelt_or_reversed() {
    let mut selection = Selection::default();
    selection.set_typed_days(" ", "2026-03-01").unwrap();
    assert_eq!(selection.from, None);
    assert_eq!(selection.to, "2026-03-01".parse().ok());
    assert_says(
        &refusal(selection.set_typed_days("1/3/26", "")),
        "not a date",
    );

    selection
        .set_typed_days("2026-03-02", "2026-03-01")
        .unwrap();
    let refused = try_export(&Scratch::new(), Format::Csv, &selection);
    assert_eq!(refused, Err(ExportError::DaysReversed.into()));
}

#[test]
fn birth_dates_and_notes_stay_out_of_every_format_unless_asked_for() {
    let scratch = Scratch::new();
    let session = store_aborted(&scratch, "P1", "pre", 9);
    let details = Details {
        age: Some(Age::Born("1958-03-27".parse().unwrap())),
        notes: "a secret".into(),
        ..Details::default()
    };
    set_details(&scratch.database(), &session.participant, details);
    // Stata stores a date as a number, so there only the column's name shows.
    for (format, file, sign_of_birth_date) in [
        (Format::Csv, "sessions.csv", "1958-03-27"),
        (Format::Dta, "sessions.dta", "birth_date"),
        (Format::Redcap, "records.csv", "1958-03-27"),
        (Format::Bids, "sub-P1/sub-P1_sessions.tsv", "1958-03-27"),
    ] {
        for is_asked_for in [false, true] {
            let selection = Selection {
                include_birth_dates: is_asked_for,
                include_notes: is_asked_for,
                ..Selection::default()
            };
            try_export(&scratch, format, &selection).unwrap();
            let text = read_file(&scratch, file);
            for private in [sign_of_birth_date, "a secret", "a reason"] {
                assert_eq!(text.contains(private), is_asked_for, "{file}: {private}");
            }
        }
    }
}

#[test]
fn a_blinded_studys_groups_are_offered_only_when_asked_for_and_a_lost_study_is_dropped() {
    let scratch = Scratch::new();
    scratch.study("groups = ['drug', 'placebo']; blinded = true");
    let mut selection = Selection {
        study: Some("renamed since".into()),
        groups: vec!["drug".into()],
        ..Selection::default()
    };
    let choices = filter_choices(&scratch.database(), &selection).unwrap();
    assert_eq!(choices.studies, ["trial"]);
    assert!(choices.has_blinded_study);
    selection.keep_within(&choices);
    assert_eq!(selection, Selection::default());

    selection.include_groups = true;
    let choices = filter_choices(&scratch.database(), &selection).unwrap();
    assert_eq!(choices.groups, ["drug", "placebo"]);
}
