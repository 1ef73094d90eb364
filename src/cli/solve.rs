//! `hanoi solve`.

use std::collections::HashMap;
use std::io::{self, Write};

use clap::Args;

use super::output;
use crate::error::{Error, Result};
use hanoi_core::puzzle::{Leg, MAX_DISKS, Problem, ProblemText, Proof, Solution, Tower};

/// A problem, as `solve` and `graph` take one.
#[derive(Args)]
pub(super) struct ProblemArgs {
    /// Move a tower of N disks from the first peg to the last
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DISKS)), required_unless_present = "start", conflicts_with = "start")]
    disks: Option<u8>,
    /// One peg letter per disk, smallest first, such as BBA
    #[arg(long, value_name = "STATE", requires = "goal")]
    start: Option<String>,
    /// A state, or colours-apart
    #[arg(long)]
    goal: Option<String>,
    /// The number of pegs, from 3 to 8 [default: 3]
    #[arg(long, value_name = "P")]
    pegs: Option<i64>,
    /// any, adjacent, cyclic, or a list such as AB,BC,CA [default: any]
    #[arg(long, value_name = "R")]
    routes: Option<String>,
    /// Costs of routes, such as AC=5,CA=5; any other costs 1
    #[arg(long, value_name = "C")]
    costs: Option<String>,
    /// classic or fibonacci [default: classic]
    #[arg(long)]
    rules: Option<String>,
}

impl ProblemArgs {
    pub(super) fn parse(self) -> Result<Problem> {
        let [start, goal, routes, costs, rules] =
            [self.start, self.goal, self.routes, self.costs, self.rules]
                .map(Option::unwrap_or_default);
        let text = ProblemText {
            start,
            goal,
            pegs: self.pegs,
            routes,
            costs,
            rules,
        };
        text.parse_or_tower(self.disks)
            .map_err(|(field, why)| Error::new(format!("--{}: {why}", field.name())))
    }
}

#[derive(Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Print only the least number of moves, or the least cost
    #[arg(long)]
    count: bool,
}

pub(super) fn run(args: SolveArgs) -> Result<()> {
    let problem = args.problem.parse()?;
    let solution = Solution::find(&problem).map_err(|why| format!("Cannot solve this: {why}"))?;
    output::results(|out| {
        if args.count {
            writeln!(out, "{}", solution.optimum)
        } else {
            write_moves(out, &solution)
        }
    })?;
    match solution.proof {
        Proof::Exact if problem.puzzle.is_weighted() && !args.count => {
            output::message(format!("The least cost is {}.", solution.optimum))
        }
        Proof::Exact => {}
        Proof::FrameStewartProven => {
            output::message("Frame-Stewart's solution, which is proven shortest on four pegs.")
        }
        Proof::BestKnown => output::message(
            "Frame-Stewart's solution: the best known on five or more pegs. A shorter one has not been ruled out.",
        ),
    }
    Ok(())
}

/// Towers up to this high are written out once and then reused; each is about 100 kB.
const HIGHEST_KEPT_TOWER: u8 = 12;

fn write_moves(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    output::widen_pipe();
    let mut texts = HashMap::new();
    solution
        .legs
        .iter()
        .try_for_each(|&leg| write_leg(out, leg, &mut texts))?;
    writeln!(out, "{} moves", solution.move_count())
}

fn write_leg(out: &mut dyn Write, leg: Leg, texts: &mut HashMap<Tower, String>) -> io::Result<()> {
    match leg {
        Leg::Move(played) => writeln!(out, "{played}"),
        Leg::Tower(tower) if tower.height <= HIGHEST_KEPT_TOWER => out.write_all(
            texts
                .entry(tower)
                .or_insert_with(|| leg.moves().map(|played| format!("{played}\n")).collect())
                .as_bytes(),
        ),
        Leg::Tower(tower) => tower
            .split()
            .into_iter()
            .flatten()
            .try_for_each(|part| write_leg(out, part, texts)),
    }
}
