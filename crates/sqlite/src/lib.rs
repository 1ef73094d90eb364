//! Links SQLite3 Multiple Ciphers into the program, for rusqlite to call. `build.rs` compiles it.
//!
//! rusqlite's own SQLCipher needs OpenSSL, which must be installed, or built with Perl and make.
#![no_std]
