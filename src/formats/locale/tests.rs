use super::*;
use crate::testing::{Scratch, assert_says, refusal};

#[test]
fn every_language_has_every_message_with_the_same_variables_and_every_glyph() {
    let variables = |text: &'static str| {
        let of_line = |line: &'static str| {
            Some((
                line.split_once(" = ")?.0,
                line.split('$')
                    .skip(1)
                    .filter_map(|rest| rest.split(' ').next())
                    .collect::<BTreeSet<_>>(),
            ))
        };
        text.lines().filter_map(of_line).collect::<Vec<_>>()
    };
    assert_eq!(
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales"))
            .unwrap()
            .count(),
        BUILT_IN.len()
    );
    for &(code, _, text) in BUILT_IN {
        assert!(FluentResource::try_new(text.into()).is_ok(), "{code}");
        assert_eq!(variables(text), variables(BUILT_IN[0].2), "{code}");
        assert_eq!(fonts::missing_letters(text), BTreeSet::new(), "{code}");
        let in_bold = |letter| {
            fonts::typeface_of(letter).is_none_or(|typeface| {
                fonts::face(typeface, true)
                    .unwrap()
                    .glyph_index(letter)
                    .is_some()
            })
        };
        assert!(text.chars().all(in_bold), "{code}");
    }
    assert_eq!(fonts::missing_letters("a ש ع 步 ก"), BTreeSet::from(['ก']));
}

#[test]
fn a_language_is_found_by_its_code_or_either_name() {
    let languages = Languages::find(&Scratch::new().path("locales"));
    let found = [
        "HE",
        "he-IL",
        "Hebrew",
        "עברית",
        "espanol",
        "zh_Hans",
        "简体中文",
    ]
    .map(|name| languages.named(name).unwrap().code.as_str());
    assert_eq!(found, ["he", "he", "he", "he", "es", "zh", "zh"]);
    assert_says(&refusal(languages.named("Dutch")), "Choose from en, es");
    let directions = ["en", "he", "ar", "zh"].map(|code| {
        Texts::load(languages.named(code).unwrap())
            .unwrap()
            .is_right_to_left
    });
    assert_eq!(directions, [false, true, true, false]);
}

#[test]
fn a_site_corrects_a_language_or_adds_one_with_a_file() {
    let scratch = Scratch::new();
    let load = |name: &str, text: &str| {
        scratch.file(name, text);
        Texts::load(Languages::find(&scratch.path("")).named(&name[..2])?)
    };
    let german = load(
        "de.ftl",
        "\u{feff}continue = Los\r\nmoves = { $count ->\r\n [one] Ein Zug\r\n *[other] { $count } Züge\r\n}\r\n",
    )
    .unwrap();
    assert_eq!(
        [
            german.get("continue"),
            german.get("goal"),
            german.with("moves", [("count", 1)])
        ],
        ["Los", "Ziel", "Ein Zug"]
    );
    assert!(german.origin.starts_with("site file") && german.warnings.is_empty());

    let dutch = load("NL.ftl.txt", "continue = Verder\ngaol = Doel\n").unwrap();
    assert_eq!(
        [dutch.get("continue"), dutch.get("goal")],
        ["Verder", "Goal"]
    );
    ["txt:2: no message is called gaol", "will be in English"]
        .into_iter()
        .for_each(|words| assert_says(&dutch.warnings.join(" "), words));
    assert_says(
        &refusal(load("de.ftl", "goal = Ziel\ncontinue Los\n")),
        "de.ftl:2: it cannot be read",
    );
    assert_says(
        &refusal(load("de.ftl", "moves = Züge: { $anzahl }\n")),
        "The English message is: moves = Moves: { $count }",
    );
    assert_says(
        &refusal(load("de.ftl", &format!("goal = {}", "{".repeat(100_000)))),
        "too many brackets",
    );
}
