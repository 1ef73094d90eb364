//! Compiles the unchanged source of SQLite3 Multiple Ciphers.

const OPTIONS: &[&str] = &[
    // A key always means the format of SQLCipher 4. No other cipher is compiled.
    "CODEC_TYPE=CODEC_TYPE_SQLCIPHER",
    "SQLITE3MC_USE_SQLCIPHER_LEGACY",
    "HAVE_CIPHER_AEGIS=0",
    "HAVE_CIPHER_AES_128_CBC=0",
    "HAVE_CIPHER_AES_256_CBC=0",
    "HAVE_CIPHER_ASCON128=0",
    "HAVE_CIPHER_CHACHA20=0",
    "HAVE_CIPHER_RC4=0",
    // Temporary tables are files, unless a connection asks otherwise, as a protected one does.
    "SQLITE_TEMP_STORE=1",
    "SQLITE_DEFAULT_FOREIGN_KEYS=1",
    "SQLITE_DEFAULT_MEMSTATUS=0",
    "SQLITE_ENABLE_API_ARMOR",
    "SQLITE_OMIT_LOAD_EXTENSION",
    "SQLITE_OMIT_SHARED_CACHE",
    "SQLITE_THREADSAFE=1",
    "SQLITE_USE_URI",
    "HAVE_ISNAN",
    "HAVE_USLEEP",
];

fn main() {
    let mut build = cc::Build::new();
    build.file(sqlite3mc_src::source_dir().join(sqlite3mc_src::SOURCE_FILE));
    for option in OPTIONS {
        build.flag(format!("-D{option}"));
    }
    // The flags in `.cargo/config.toml` are meant for Rust, and gcc does not know them.
    build.inherit_rustflags(false);
    build.warnings(false).compile("sqlite3mc");
}
