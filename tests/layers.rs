//! Keeps the layers of `docs/architecture.md` apart, by reading the paths that each file names.

use std::fs;
use std::path::{Path, PathBuf};

struct Layer {
    folder: &'static str,
    /// The other folders of `src` that it may use. Every layer may use the core crate.
    may_use: &'static [&'static str],
    /// Paths that it may not name, although the compiler would allow them.
    may_not_name: &'static [&'static str],
}

/// A door leaves reading and writing files to the actions.
const FILE_ACCESS: &[&str] = &["std::fs", "formats::text::", "formats::toml_files::"];

const LAYERS: &[Layer] = &[
    Layer {
        folder: "error",
        may_use: &[],
        may_not_name: &["std::fs"],
    },
    Layer {
        folder: "files",
        may_use: &["error"],
        may_not_name: &[],
    },
    Layer {
        folder: "research",
        may_use: &["error"],
        may_not_name: &["std::fs", "std::env"],
    },
    Layer {
        folder: "platform",
        may_use: &["error", "files"],
        may_not_name: &[],
    },
    Layer {
        folder: "store",
        may_use: &["error", "files", "research"],
        may_not_name: &[],
    },
    Layer {
        folder: "formats",
        may_use: &["error", "files", "research"],
        may_not_name: &[],
    },
    Layer {
        folder: "look",
        may_use: &["formats"],
        may_not_name: FILE_ACCESS,
    },
    Layer {
        folder: "actions",
        may_use: &["error", "files", "research", "platform", "store", "formats"],
        may_not_name: &[],
    },
    Layer {
        folder: "cli",
        may_use: &["error", "research", "platform", "formats", "actions"],
        may_not_name: FILE_ACCESS,
    },
    Layer {
        folder: "web",
        may_use: &[
            "error", "research", "platform", "formats", "look", "actions",
        ],
        // No examiner's function may be reachable over the network.
        may_not_name: &[
            "std::fs",
            "formats::text::",
            "formats::toml_files::",
            "intervene",
            "ask_to_pause",
            "let_go_on",
            "invite",
            "withdraw_all_of",
            "export",
            "participants::",
        ],
    },
    Layer {
        folder: "window",
        may_use: &[
            "error", "research", "platform", "formats", "look", "actions",
        ],
        may_not_name: FILE_ACCESS,
    },
];

/// Libraries that belong to one layer, each with that layer.
const OWNED_LIBRARIES: &[(&str, &str)] = &[
    ("rusqlite::", "store"),
    ("uuid::", "platform"),
    ("clap::", "cli"),
    ("eframe::", "window"),
    ("hyper::", "web"),
    ("tokio::", "web"),
];

/// What one file names although its layer may not. `depth` is how many `super::` reach the crate's root.
fn violations(layer: &Layer, depth: usize, source: &str) -> Vec<String> {
    let code = without_tests_and_comments(source);
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        // A grouped import, `crate::{a, b}`, gives an empty name, and so is refused too.
        let mut words = rest.split(|c: char| !c.is_alphanumeric() && c != '_');
        let used = words.next().unwrap_or_default();
        if used != layer.folder && !layer.may_use.contains(&used) {
            found.push(format!("crate::{used}"));
        }
    }
    let mut forbidden = layer.may_not_name.to_vec();
    for &(library, owner) in OWNED_LIBRARIES {
        if owner != layer.folder {
            forbidden.push(library);
        }
    }
    let path_to_root = "super::".repeat(depth);
    forbidden.push(&path_to_root);
    for path in forbidden {
        if code.contains(path) {
            found.push(path.to_owned());
        }
    }
    found
}

/// Tests may use any layer to set their scene. Those inside a file come last in it.
fn without_tests_and_comments(source: &str) -> String {
    let source = source.replace("\r\n", "\n");
    let code = source.split("#[cfg(test)]\nmod tests {").next();
    let lines = code.unwrap_or_default().lines();
    let lines: Vec<&str> = lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    lines.join("\n")
}

fn is_test_code(path: &Path) -> bool {
    let name = path.file_stem().unwrap().to_string_lossy();
    name.ends_with("tests") || name == "fuzz" || name == "testing"
}

/// The source files under a folder, without those that hold only tests.
fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if is_test_code(&path) {
            continue;
        }
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn no_layer_uses_one_above_it_or_beside_it() {
    let mut found = Vec::new();
    for layer in LAYERS {
        for path in source_files(&root().join("src").join(layer.folder)) {
            let name = path.strip_prefix(root().join("src")).unwrap();
            let depth = name.components().count() - usize::from(name.ends_with("mod.rs"));
            for path in violations(layer, depth, &fs::read_to_string(&path).unwrap()) {
                found.push(format!("src/{} names {path}", name.display()));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_folder_of_src_is_a_layer_that_the_architecture_page_describes() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    for entry in fs::read_dir(root().join("src")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            let name = path.file_name().unwrap().to_string_lossy();
            assert!(LAYERS.iter().any(|layer| layer.folder == name), "{name}");
            assert!(page.contains(&format!("`src/{name}`")), "{name}");
        }
    }
}

/// The core is `no_std`. Only its `lib.rs` may reach `std`, for the hash tables.
#[test]
fn the_core_has_no_other_way_to_the_standard_library() {
    for path in source_files(&root().join("crates/core/src")) {
        let code = without_tests_and_comments(&fs::read_to_string(&path).unwrap());
        if path.ends_with("src/lib.rs") {
            assert!(code.contains("#![no_std]"));
        } else {
            assert!(!code.contains("extern crate std"), "{}", path.display());
        }
    }
}

#[test]
fn each_way_round_a_layer_is_noticed() {
    let cli = LAYERS.iter().find(|layer| layer.folder == "cli").unwrap();
    for (source, expected) in [
        ("use crate::store::Store;", "crate::store"),
        ("fn f() { crate::window::open() }", "crate::window"),
        ("use crate::{store, window};", "crate::"),
        ("use super::super::store;", "super::super::"),
        ("use rusqlite::Connection;", "rusqlite::"),
        ("use std::fs::File;", "std::fs"),
    ] {
        assert_eq!(violations(cli, 2, source), [expected]);
    }
    assert!(violations(cli, 2, "use crate::actions::export;").is_empty());
}
