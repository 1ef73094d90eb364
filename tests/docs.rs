//! The manual's links and pictures lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn manual_pages() -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join("docs")).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// The targets of a page's links to other files.
fn links(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
        .filter(|target| !target.starts_with("https://"))
        .map(String::from)
        .collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings
        .map(|line| line.trim_start_matches('#').trim().to_lowercase())
        .map(|heading| heading.replace(' ', "-").replace([',', '\''], ""))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_in_it() {
    let mut pages = manual_pages();
    pages.push(root().join("README.md"));
    for page in pages {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let exists =
                target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into()));
            assert!(exists, "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&root().join("README.md"));
    for page in manual_pages() {
        let link = format!("docs/{}", page.file_name().unwrap().display());
        assert!(listed.contains(&link), "{link}");
    }
}
