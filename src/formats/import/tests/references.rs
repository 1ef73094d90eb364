//! Reading a site's file of reference values.

use crate::formats::import::read_references;
use crate::research::assessment::tests::REFERENCES;
use crate::testing::{assert_says, refusal};

#[test]
fn a_bad_reference_row_is_reported_with_its_line_and_column() {
    for (original, replacement, expected) in [
        (
            "efficiency_score,28",
            "eficiency_score,28",
            "line 2, column 4 (score): \"eficiency_score\" is not one of",
        ),
        (",28,80,8,", ",28,80,0,", "line 2, column 7 (sd)"),
        (
            "practice_gain",
            "practise_gain",
            "Did you mean practice_gain?",
        ),
        ("0.75", "1.5", "line 3, column 11 (reliability)"),
        (",0,10,", ",,,", "line 3, column 9 (retest_days_min)"),
        (",test,0,10", ",,0,10", "line 3, column 8 (retest_protocol)"),
    ] {
        let file = REFERENCES.replace(original, replacement);
        assert_says(&refusal(read_references("r.csv", &file)), expected);
    }
}

#[test]
fn semicolons_and_decimal_commas_give_the_same_references() {
    let european = REFERENCES.replace(',', ";").replace('.', ",");
    assert_eq!(
        read_references("r.csv", &european).unwrap(),
        read_references("r.csv", REFERENCES).unwrap()
    );
}
