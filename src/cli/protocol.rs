//! `hanoi protocol`.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::output;
use crate::error::Result;
use crate::files::load_protocol;
use crate::protocol::built_in_names;

#[derive(Subcommand)]
pub(super) enum ProtocolCommand {
    /// List the built-in protocols
    List,
    /// Print a protocol as TOML, to read or to copy and change
    Show {
        #[arg(value_name = "NAME|FILE")]
        protocol: PathBuf,
    },
    /// Check a protocol file, and report every fault with its line
    Check {
        #[arg(value_name = "FILE")]
        protocol: PathBuf,
    },
}

pub(super) fn run(command: ProtocolCommand) -> Result<()> {
    match command {
        ProtocolCommand::List => {
            let protocols = built_in_names().map(|name| load_protocol(Path::new(name))).collect::<Result<Vec<_>>>()?;
            output::results(|out| {
                protocols.iter().try_for_each(|one| writeln!(out, "{:<12}{:<19}{}", one.name, one.length, one.purpose))
            })
        }
        ProtocolCommand::Show { protocol } => {
            let protocol = load_protocol(&protocol)?;
            output::results(|out| write!(out, "{}", protocol.text))
        }
        ProtocolCommand::Check { protocol } => {
            let protocol = load_protocol(&protocol)?;
            output::results(|out| writeln!(out, "{} is valid: {}.", protocol.name, protocol.outline()))
        }
    }
}
