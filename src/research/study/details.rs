//! What may be known of a participant besides their code. All of it is optional.

use hanoi_core::named_enum;

use super::Age;

pub(crate) const MAX_EDUCATION_YEARS: u8 = 40;
pub(crate) const MAX_NOTES_CHARS: usize = 20_000;

named_enum! {
    Sex {
        Female = "female",
        Male = "male",
        Other = "other",
    }
}

named_enum! {
    /// Someone's handedness, or the hand that they used.
    Hand {
        Right = "right",
        Left = "left",
        Both = "both",
    }
}

/// A detail that is not known is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub(crate) age: Option<Age>,
    pub(crate) sex: Option<Sex>,
    pub(crate) education_years: Option<u8>,
    pub(crate) handedness: Option<Hand>,
    pub(crate) language: String,
    pub(crate) notes: String,
    /// The only site that may allocate them. If it is empty, any may.
    pub(crate) home_site: String,
}

/// Which value to keep when two records disagree about a detail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnConflict {
    KeepOurs,
    TakeTheirs,
}

impl Details {
    /// Fills in from `theirs` what is not known here. Returns the names of the details that both
    /// records have and disagree about.
    pub(crate) fn merge(&mut self, theirs: &Self, on_conflict: OnConflict) -> Vec<&'static str> {
        let mut merger = Merger {
            on_conflict,
            conflicts: Vec::new(),
        };
        merger.merge_age(&mut self.age, theirs.age);
        merger.merge("sex", &mut self.sex, &theirs.sex);
        merger.merge(
            "education_years",
            &mut self.education_years,
            &theirs.education_years,
        );
        merger.merge("handedness", &mut self.handedness, &theirs.handedness);
        merger.merge("language", &mut self.language, &theirs.language);
        merger.merge("notes", &mut self.notes, &theirs.notes);
        merger.merge("home_site", &mut self.home_site, &theirs.home_site);
        merger.conflicts
    }
}

/// Merges details one at a time, and lists those that conflict.
struct Merger {
    on_conflict: OnConflict,
    conflicts: Vec<&'static str>,
}

impl Merger {
    fn merge<T: Clone + Default + PartialEq>(
        &mut self,
        name: &'static str,
        ours: &mut T,
        theirs: &T,
    ) {
        let unknown = T::default();
        if *ours == unknown {
            ours.clone_from(theirs);
        } else if *theirs != unknown && ours != theirs {
            self.conflicts.push(name);
            if self.on_conflict == OnConflict::TakeTheirs {
                ours.clone_from(theirs);
            }
        }
    }

    /// The same age, stated on another day or beside a birth date, is not a conflict.
    fn merge_age(&mut self, ours: &mut Option<Age>, theirs: Option<Age>) {
        match (*ours, theirs) {
            (
                Some(Age::Stated {
                    years: our_years, ..
                }),
                Some(Age::Stated { years, .. }),
            ) if our_years == years => {}
            (Some(our_age), Some(Age::Stated { years, on }))
                if our_age.years_on(on) == Some(years) => {}
            (Some(Age::Stated { years, on }), Some(born @ Age::Born(_)))
                if born.years_on(on) == Some(years) =>
            {
                // A birth date that agrees with the stated age is the more exact of the two.
                *ours = Some(born);
            }
            _ => self.merge("age", ours, &theirs),
        }
    }
}
