//! Parallel forms: different problems with the same structure, place by place.

use crate::collections::{HashMap, HashSet};
use crate::prelude::*;

use super::{Entry, EntryKind, Protocol, rewrite};
use crate::error::Result;
use crate::progress::Progress;
use crate::puzzle::{Ending, Goal, Problem, Profile, Solver, State};
use crate::random::Random;
use crate::text::{counted, quoted};

pub const MAX_FORMS: u8 = 26;
/// The states looked at for one problem. Up to seven disks on three pegs, that is every problem.
const MOST_STATES_SEEN: usize = 5_000_000;
const MOST_STARTS_PROFILED: usize = 100_000;

#[derive(Clone)]
pub struct FormRequest {
    /// The forms are named this, a hyphen and a letter.
    pub name: String,
    pub count: u8,
    pub seed: u32,
    /// Use the model's own problems with their pegs renamed, where that can be done.
    pub rename_pegs: bool,
}

pub struct Forms {
    pub protocols: Vec<Protocol>,
    /// Wherever a compromise was needed.
    pub notes: Vec<String>,
}

pub fn generate_forms(
    model: &Protocol,
    request: &FormRequest,
    progress: &Progress,
) -> Result<Forms> {
    if request.name.trim().is_empty() {
        return Err("The forms need a name. Give one, such as my-form."
            .to_owned()
            .into());
    }
    progress.set_total(model.entries().len() as u64);
    let of_model = model
        .entries()
        .iter()
        .map(|entry| entry.problem.clone())
        .collect();
    let (used, used_shapes, notes) = Default::default();
    let mut chooser = Chooser {
        request,
        random: Random::new(request.seed.into()),
        of_model,
        used,
        used_shapes,
        notes,
    };
    // A problem that the model repeats is repeated in each form.
    let mut chosen: HashMap<&Problem, Vec<Problem>> = HashMap::new();
    let (scored, practice): (Vec<&Entry>, Vec<&Entry>) =
        model.entries().iter().partition(|entry| entry.is_scored());
    for entry in scored.into_iter().chain(practice) {
        if !chosen.contains_key(&entry.problem) {
            let same = || Ok(vec![entry.problem.clone(); request.count.into()]);
            // A check is made for the rule that it tempts someone to break.
            let stays = matches!(entry.manner.kind, EntryKind::Check | EntryKind::Reaction);
            chosen.insert(
                &entry.problem,
                if stays {
                    same()
                } else {
                    chooser.choose(entry, progress)
                }?,
            );
        }
        progress.advance(1)?;
    }
    let form = |(place, letter): (usize, char)| {
        let problems: Vec<&Problem> = model
            .entries()
            .iter()
            .map(|entry| &chosen[&entry.problem][place])
            .collect();
        let (count, seed, capital) = (request.count, request.seed, letter.to_ascii_uppercase());
        let purpose = format!(
            "Form {capital} of {count}, matched problem by problem to {}. Give a different form at each visit.",
            model.name
        );
        let source = format!(
            "Generated from {} with seed {seed}. The forms are matched in structure, and not shown to be equal in people. They have no norms.",
            model.name
        );
        let name = format!("{}-{letter}", request.name);
        Protocol::parse(
            &name,
            &rewrite::with_problems(
                &model.text,
                [("name", &name), ("purpose", &purpose), ("source", &source)],
                &problems,
            )?,
        )
    };
    let protocols = ('a'..='z')
        .take(request.count.into())
        .enumerate()
        .map(form)
        .collect::<Result<_>>()?;
    Ok(Forms {
        protocols,
        notes: chooser.notes,
    })
}

struct Chooser<'a> {
    request: &'a FormRequest,
    random: Random,
    of_model: HashSet<Problem>,
    used: HashSet<Problem>,
    used_shapes: HashSet<Vec<u8>>,
    notes: Vec<String>,
}

/// Likenesses beyond the matched ones, kept where there is a choice: how many pegs the goal uses,
/// and the largest disk that must move.
fn finer_structure(problem: &Problem) -> Option<(usize, Option<u8>)> {
    let Goal::State(goal) = problem.goal else {
        return None;
    };
    Some((
        goal.pegs().collect::<HashSet<_>>().len(),
        problem.start.differences(goal).last(),
    ))
}

impl Chooser<'_> {
    /// One problem for each form.
    fn choose(&mut self, entry: &Entry, progress: &Progress) -> Result<Vec<Problem>> {
        let (count, id) = (usize::from(self.request.count), quoted(&entry.id));
        let mut candidates = self.candidates(entry, progress)?;
        self.random.shuffle(&mut candidates);
        let (mut chosen, mut renamings) = (Vec::new(), 0);
        while chosen.len() < count {
            let unused = candidates
                .iter()
                .filter(|problem| !self.used.contains(problem));
            let Some(best) = unused.min_by_key(|problem| self.drawbacks(problem, &entry.problem))
            else {
                break;
            };
            renamings += usize::from(!self.used_shapes.insert(best.shape()));
            self.used.insert(best.clone());
            chosen.push(best.clone());
        }
        if chosen.len() < count && entry.is_scored() {
            let found = counted(chosen.len(), "problem");
            return Err(format!("Only {found} could be found with the structure of {id}, and {count} are needed. Ask for fewer forms, or use a problem with more disks.").into());
        }
        if chosen.len() < count {
            self.notes.push(format!(
                "The practice problem {id} has too few matches, so some forms share one."
            ));
            chosen.resize(count, entry.problem.clone());
        } else if self.request.rename_pegs
            && chosen
                .iter()
                .any(|problem| problem.shape() != entry.problem.shape())
        {
            self.notes.push(format!(
                "The problem {id} has too few renamings, so some forms have another of the same structure."
            ));
        } else if renamings > 0 && !self.request.rename_pegs {
            let kind = if entry.practice {
                "practice problem"
            } else {
                "problem"
            };
            self.notes.push(format!(
                "Nothing else fits the {kind} {id}, so in {} it is another form's problem with the pegs renamed.",
                counted(renamings, "form")
            ));
        }
        // The best matches were taken first, and should not all go to the first form.
        self.random.shuffle(&mut chosen);
        Ok(chosen)
    }

    /// The worst first. A candidate with none is as good as any can be.
    fn drawbacks(&self, candidate: &Problem, model: &Problem) -> [bool; 4] {
        let (shape, is_in_model) = (candidate.shape(), self.of_model.contains(candidate));
        if self.request.rename_pegs {
            return [shape != model.shape(), is_in_model, false, false];
        }
        [
            self.used_shapes.contains(&shape),
            is_in_model,
            finer_structure(candidate) != finer_structure(model),
            shape == model.shape(),
        ]
    }

    /// Problems with this one's profile, from goals in random order, until there are enough good ones.
    fn candidates(&mut self, entry: &Entry, progress: &Progress) -> Result<Vec<Problem>> {
        let model = &entry.problem;
        let wanted = Profile::of(model, &Solver::new(model)?);
        let (pegs, disks) = (model.puzzle.pegs, model.disks());
        let state_count = usize::from(pegs).pow(disks.into());
        let states = || (0..state_count).map(|index| State::from_index(index, pegs, disks));
        let mut goals: Vec<Goal> = match model.goal {
            Goal::ColoursApart => vec![model.goal],
            Goal::State(_) => states()
                .map(Goal::State)
                .filter(|&goal| Ending::of(goal) == Ending::of(model.goal))
                .collect(),
        };
        self.random.shuffle(&mut goals);
        // The model's own goal, renamed, is sure to have a match, so a search that is cut short starts there.
        let goal_shape = |goal| {
            Problem {
                goal,
                start: State::from_pegs([]),
                ..model.clone()
            }
            .shape()
        };
        if self.request.rename_pegs || goals.len() * state_count > MOST_STATES_SEEN {
            goals.sort_by_cached_key(|&goal| goal_shape(goal) != goal_shape(model.goal));
        }
        let (mut found, mut good, mut profiled) = (Vec::new(), HashSet::new(), 0);
        for goal in goals
            .into_iter()
            .take((MOST_STATES_SEEN / state_count).max(3))
        {
            progress.advance(0)?;
            let solver = Solver::new(&Problem {
                goal,
                ..model.clone()
            })?;
            for start in states()
                .filter(|&start| solver.distance(start) == Some(entry.optimum))
                .take(MOST_STARTS_PROFILED)
            {
                let problem = Problem {
                    start,
                    goal,
                    puzzle: model.puzzle.clone(),
                };
                profiled += 1;
                if Profile::of(&problem, &solver) == wanted
                    && super::read::playable_optimum(&problem, entry.limits, &solver).is_ok()
                {
                    // Counted by goal, so that the forms do not all share one.
                    good.extend(
                        (self.drawbacks(&problem, model) == [false; 4])
                            .then(|| (problem.shape(), goal)),
                    );
                    found.push(problem);
                }
            }
            let (shapes, goals): (HashSet<&Vec<u8>>, HashSet<&Goal>) =
                good.iter().map(|(shape, goal)| (shape, goal)).unzip();
            if shapes.len().min(goals.len()) >= 4 * usize::from(self.request.count)
                || profiled > MOST_STARTS_PROFILED
            {
                break;
            }
        }
        Ok(found)
    }
}
