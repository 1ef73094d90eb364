//! `hanoi solve`.

use std::collections::HashMap;
use std::io::{self, Write};

use clap::Args;
use hanoi_core::puzzle::{Leg, Proof, Puzzle, Solution, Tower};

use super::output;
use super::problem_args::ProblemArgs;
use crate::error::{CommandError, Result};
use crate::platform::process;

/// The moves of a tower up to this high are formatted once and then reused. Each is about 100 kB.
const HIGHEST_CACHED_TOWER: u8 = 12;

#[derive(Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Print only the least number of moves, or the least cost
    #[arg(long)]
    count: bool,
}

pub(super) fn execute(args: SolveArgs) -> Result<()> {
    let problem = args.problem.into_problem()?;
    let solution = Solution::of(&problem).map_err(|cause| CommandError::CannotSolve { cause })?;
    if args.count {
        output::result_line(solution.optimum)?;
    } else {
        process::widen_stdout_pipe();
        output::results(|out| write_moves(out, &problem.puzzle, &solution))?;
    }
    match solution.proof {
        Proof::Exact if problem.puzzle.is_weighted() && !args.count => {
            output::message(format!("The least cost is {}.", solution.optimum));
        }
        Proof::Exact => {}
        Proof::FrameStewartProven => {
            output::message("Frame-Stewart's solution, which is proven shortest on four pegs.");
        }
        Proof::BestKnown => output::message(
            "Frame-Stewart's solution: the best known on five or more pegs. A shorter one has not \
             been ruled out.",
        ),
    }
    Ok(())
}

/// Writes the moves as it finds them, because a solution may be far too long to hold.
fn write_moves(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
    let mut writer = MoveWriter {
        out,
        puzzle,
        cached_towers: HashMap::new(),
    };
    for &leg in &solution.legs {
        writer.write_leg(leg)?;
    }
    writeln!(out, "{} moves", solution.move_count())
}

struct MoveWriter<'a> {
    out: &'a mut dyn Write,
    puzzle: &'a Puzzle,
    cached_towers: HashMap<Tower, String>,
}

impl MoveWriter<'_> {
    fn write_leg(&mut self, leg: Leg) -> io::Result<()> {
        match leg {
            Leg::Move(played) => writeln!(self.out, "{}", self.puzzle.describe_move(played)),
            Leg::Tower(tower) if tower.height <= HIGHEST_CACHED_TOWER => {
                let cached = self.cached_towers.entry(tower);
                let lines = cached.or_insert_with(|| format_moves(self.puzzle, leg));
                self.out.write_all(lines.as_bytes())
            }
            Leg::Tower(tower) => {
                for part in tower.split().into_iter().flatten() {
                    self.write_leg(part)?;
                }
                Ok(())
            }
        }
    }
}

fn format_moves(puzzle: &Puzzle, leg: Leg) -> String {
    leg.moves()
        .map(|played| format!("{}\n", puzzle.describe_move(played)))
        .collect()
}
