//! The examiner's PIN.

use std::fs;

use crate::actions::pin;
use crate::testing::{Scratch, assert_says, refusal};

#[test]
fn a_pin_is_typed_twice_and_is_needed_to_change_or_remove_it() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let set = |present, new, again| pin::set(&database, present, new, again);
    assert_says(&refusal(set("", "1234", "1235")), "The two differ");
    assert_says(&refusal(set("", "123", "123")), "4 to 12 digits");
    assert!(!pin::is_set(&database));

    set("", "1234", "1234").unwrap();
    assert_says(&refusal(set("", "5678", "5678")), "not the PIN");
    assert_says(&refusal(pin::remove(&database, "1235")), "not the PIN");
    assert!(pin::accepts(&scratch.database(), "1234"));

    pin::remove(&database, "1234").unwrap();
    assert!(pin::accepts(&database, ""));
}

/// The hashes are those of Python's `hashlib.pbkdf2_hmac`.
#[test]
fn a_pin_of_the_first_release_is_checked_with_its_own_rounds_and_then_strengthened() {
    for line in [
        "pbkdf2-sha256 20000 salt t8jJKVmO9kIiePbsB497scTsBwIqsqhI/2mq4V5roJo=",
        "pbkdf2-sha256 7 salt cCmod5G+jtN6T+MlSMgCpvvCHyv8LmpGUBBaTvKONnw=",
    ] {
        let scratch = Scratch::new();
        let database = scratch.database();
        let file = scratch.file("hanoi.db-pin", line);
        assert!(!pin::accepts(&database, "1235"));
        assert!(pin::accepts(&database, "1234"));
        assert_says(&fs::read_to_string(file).unwrap(), "argon2id");
        assert!(pin::accepts(&database, "1234"));
    }
}

#[test]
fn a_damaged_pin_file_lets_nobody_in() {
    let scratch = Scratch::new();
    let database = scratch.database();
    for text in ["", "{}", "pbkdf2-sha256 4000000000 salt hash"] {
        scratch.file("hanoi.db-pin", text);
        assert!(!pin::accepts(&database, ""));
    }
}

/// The hash is that of the Argon2 reference library.
#[test]
fn a_stored_pin_keeps_working() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let stored = r#"{
        "argon2id": {"memory_kib": 65536, "passes": 3, "lanes": 4, "salt": "000102030405060708090a0b0c0d0e0f"},
        "hash": "d2221e82df0c40a2f408223203110cbc752c6934e4fdda16b69f8fc424fa4507"
    }"#;
    scratch.file("hanoi.db-pin", stored);
    assert!(pin::accepts(&database, "1234"));
}
