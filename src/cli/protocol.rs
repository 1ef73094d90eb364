//! `hanoi protocol`.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::output;
use crate::actions::protocols::write_forms;
use crate::error::Result;
use crate::formats::toml_files::load_protocol;
use hanoi_core::protocol::{
    DEFAULT_PROTOCOL, FormRequest, MAX_FORMS, STRUCTURE_HEADINGS, built_in_names,
};

#[derive(Subcommand)]
pub(super) enum ProtocolCommand {
    /// List the built-in protocols
    List,
    /// Print a protocol as TOML, with each problem's structure in a comment
    Show {
        #[arg(value_name = "NAME|FILE")]
        protocol: PathBuf,
    },
    /// Check a protocol file, and report every fault with its line
    Check {
        #[arg(value_name = "FILE")]
        protocol: PathBuf,
    },
    /// Write parallel forms of a protocol, matched problem by problem
    Generate {
        /// The protocol to match
        #[arg(long, value_name = "NAME|FILE", default_value = DEFAULT_PROTOCOL)]
        from: PathBuf,
        /// How many forms to write
        #[arg(long, value_name = "K", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_FORMS)))]
        forms: u8,
        /// The same seed gives the same forms
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u32,
        /// The forms are called NAME-a, NAME-b... [default: the protocol's name and -form]
        #[arg(long)]
        name: Option<String>,
        /// Use the protocol's own problems with their pegs renamed
        #[arg(long)]
        rename_pegs: bool,
        /// The folder for the forms
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

pub(super) fn run(command: ProtocolCommand) -> Result<()> {
    match command {
        ProtocolCommand::List => {
            let protocols = built_in_names()
                .map(|name| load_protocol(Path::new(name)))
                .collect::<Result<Vec<_>>>()?;
            output::results(|out| {
                protocols.iter().try_for_each(|one| {
                    writeln!(out, "{:<12}{:<19}{}", one.name, one.length, one.purpose)
                })
            })
        }
        ProtocolCommand::Show { protocol } => {
            let protocol = load_protocol(&protocol)?;
            let structure = structure_comment(protocol.structure()?);
            output::results(|out| {
                write!(out, "{}\n\n{structure}", without_structure(&protocol.text))
            })
        }
        ProtocolCommand::Generate {
            from,
            forms,
            seed,
            name,
            rename_pegs,
            out,
        } => {
            let model = load_protocol(&from)?;
            let request = FormRequest {
                name: name.unwrap_or_else(|| format!("{}-form", model.name)),
                count: forms,
                seed,
                rename_pegs,
            };
            output::with_progress(|progress| write_forms(&model, &request, &out, progress))
                .map(output::message)
        }
        ProtocolCommand::Check { protocol } => {
            let protocol = load_protocol(&protocol)?;
            output::results(|out| {
                writeln!(out, "{} is valid: {}.", protocol.name, protocol.outline())
            })
        }
    }
}

const STRUCTURE_TITLE: &str = "# The problems above, as they were when this was printed:";

/// A file made from an earlier printing ends with a table that may be out of date.
fn without_structure(text: &str) -> &str {
    let earlier = text.rsplit_once(STRUCTURE_TITLE).filter(|(_, table)| {
        table
            .lines()
            .all(|line| line.is_empty() || line.starts_with('#'))
    });
    earlier.map_or(text, |(protocol, _)| protocol).trim_end()
}

/// A comment, so that the whole output is still a protocol file.
fn structure_comment(mut rows: Vec<[String; 8]>) -> String {
    rows.insert(0, STRUCTURE_HEADINGS.map(String::from));
    let widths: [usize; 8] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    let line = |row: &[String; 8]| {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!(" {cell:<width$} "))
            .collect();
        format!("#{}\n", cells.trim_end())
    };
    format!(
        "{STRUCTURE_TITLE}\n{}",
        rows.iter().map(line).collect::<String>()
    )
}
