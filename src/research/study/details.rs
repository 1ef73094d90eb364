//! What may be known of a participant besides their code. All of it is optional.

use chrono::NaiveDate;

use hanoi_core::named_enum;

pub(crate) const MOST_EDUCATION_YEARS: u8 = 40;
pub(crate) const LONGEST_NOTES_CHARS: usize = 20_000;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Age {
    Born(NaiveDate),
    Stated { years: u8, on: NaiveDate },
}

pub(super) fn year_first_date(text: &str) -> Option<NaiveDate> {
    let is_year_first = text
        .split(['-', '/', '.'])
        .next()
        .is_some_and(|year| year.len() == 4);
    NaiveDate::parse_from_str(&text.replace(['/', '.'], "-"), "%Y-%m-%d")
        .ok()
        .filter(|_| is_year_first)
}

pub(crate) fn typed_date(text: &str) -> Result<NaiveDate, String> {
    year_first_date(text.trim()).ok_or_else(|| {
        format!(
            "{} is not a date with the year first. Write it like 2026-03-27.",
            hanoi_core::text::quoted(text)
        )
    })
}

impl Age {
    const OLDEST_YEARS: u8 = 125;

    /// From `1958-03-27` or `67`. Any other spelling of a date could be read two ways.
    pub(crate) fn parse(text: &str, today: NaiveDate) -> Result<Self, String> {
        let text = text.trim();
        let born = || year_first_date(text).map(Self::Born);
        let age = text
            .parse()
            .ok()
            .map(|years| Self::Stated { years, on: today })
            .or_else(born);
        let age = age.ok_or(
            "Type the age in whole years, such as 67, or the birth date with the year first, such as 1958-03-27.",
        )?;
        age.checked(today)
    }

    pub(crate) fn checked(self, today: NaiveDate) -> Result<Self, String> {
        let possible = self
            .years_on(today)
            .filter(|&years| years <= Self::OLDEST_YEARS);
        possible
            .map(|_| self)
            .ok_or_else(|| "That birth date or age is not possible. Check the year.".into())
    }

    /// Whole years. A stated age rises by one for each full year since it was stated.
    pub(crate) fn years_on(self, day: NaiveDate) -> Option<u8> {
        let years = match self {
            Self::Born(birth) => day.years_since(birth)?,
            Self::Stated { years, on } if day >= on => u32::from(years) + day.years_since(on)?,
            Self::Stated { years, on } => u32::from(years).checked_sub(on.years_since(day)?)?,
        };
        years.try_into().ok()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub(crate) age: Option<Age>,
    pub(crate) sex: Option<Sex>,
    pub(crate) education_years: Option<u8>,
    pub(crate) handedness: Option<Hand>,
    pub(crate) language: String,
    pub(crate) notes: String,
}

impl Details {
    /// Takes from `other` what is not known here. Where both know and differ, takes it only if
    /// `overwrite`, and gives the detail's name.
    pub(crate) fn absorb(&mut self, other: &Self, overwrite: bool) -> Vec<&'static str> {
        fn absorb<T: Clone + Default + PartialEq>(
            ours: &mut T,
            theirs: &T,
            overwrite: bool,
        ) -> bool {
            let differs = *ours != T::default() && *theirs != T::default() && ours != theirs;
            if *ours == T::default() || differs && overwrite {
                ours.clone_from(theirs);
            }
            differs
        }
        let their_age = match (self.age, other.age) {
            // The same age, stated on another day or beside a birth date, is no news.
            (Some(Age::Stated { years: ours, .. }), Some(Age::Stated { years, .. }))
                if ours == years =>
            {
                None
            }
            (Some(ours), Some(Age::Stated { years, on })) if ours.years_on(on) == Some(years) => {
                None
            }
            (Some(Age::Stated { years, on }), Some(born @ Age::Born(_)))
                if born.years_on(on) == Some(years) =>
            {
                self.age.replace(born).and(None)
            }
            (_, theirs) => theirs,
        };
        let differences = [
            ("age", absorb(&mut self.age, &their_age, overwrite)),
            ("sex", absorb(&mut self.sex, &other.sex, overwrite)),
            (
                "education_years",
                absorb(&mut self.education_years, &other.education_years, overwrite),
            ),
            (
                "handedness",
                absorb(&mut self.handedness, &other.handedness, overwrite),
            ),
            (
                "language",
                absorb(&mut self.language, &other.language, overwrite),
            ),
            ("notes", absorb(&mut self.notes, &other.notes, overwrite)),
        ];
        differences
            .into_iter()
            .filter(|(_, differs)| *differs)
            .map(|(name, _)| name)
            .collect()
    }
}

/// Who gave a session, where, and which hand was used.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setting {
    pub(crate) examiner: String,
    pub(crate) site: String,
    pub(crate) hand: Option<Hand>,
}

#[cfg(test)]
#[test]
fn age_is_worked_out_for_each_day_and_a_doubtful_date_is_refused() {
    let day = |text: &str| text.parse::<NaiveDate>().unwrap();
    let years = |typed, on| {
        Age::parse(typed, day("2026-06-15"))
            .ok()
            .and_then(|age| age.years_on(day(on)))
    };
    assert_eq!(
        [
            years("1960/2/29", "2026-02-28"),
            years(" 1960-02-29", "2026-03-01")
        ],
        [Some(65), Some(66)]
    );
    assert_eq!(
        ["2025-06-01", "2026-01-01", "2027-06-14", "2027-06-15"].map(|on| years("70", on)),
        [69, 70, 70, 71].map(Some)
    );
    assert_eq!(
        [
            "03/04/1960",
            "03-04-05",
            "2030-01-01",
            "1700-01-01",
            "200",
            "old"
        ]
        .map(|typed| years(typed, "2026-06-15")),
        [None; 6]
    );
}
