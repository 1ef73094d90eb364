//! Gives the program a fingerprint of everything that its scores depend on. Scores that were
//! stored under another fingerprint are worked out again, so nobody has to remember to ask for that.
#![expect(clippy::disallowed_macros, reason = "Cargo reads what is printed")]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 4] = ["Cargo.lock", "crates/core/src", "src/research", "src/store"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A packaged copy has no `crates`. Its lock file names the core's version.
    for path in SOURCES.iter().filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
        hash_files(Path::new(path), &mut hasher)?;
    }
    // Hashes and the last digits of a number can differ with the compiler and the system.
    let compiler = env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(compiler).arg("--version").output()?.stdout;
    version.hash(&mut hasher);
    env::var_os("TARGET").hash(&mut hasher);
    println!(
        "cargo::rustc-env=SCORER_FINGERPRINT={:016x}",
        hasher.finish()
    );
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(path)? {
        paths.push(entry?.path());
    }
    paths.sort();
    paths.iter().try_for_each(|path| hash_files(path, hasher))
}
