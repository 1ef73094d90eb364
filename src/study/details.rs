//! What may be known of a participant besides their code. All of it is optional.

use chrono::NaiveDate;

use crate::named::named_enum;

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

impl Age {
    const OLDEST_YEARS: u8 = 125;

    /// From `1958-03-27` or `67`. Any other spelling of a date could be read two ways.
    pub(crate) fn parse(text: &str, today: NaiveDate) -> Result<Self, String> {
        let text = text.trim();
        let is_year_first = text.split(['-', '/', '.']).next().is_some_and(|year| year.len() == 4);
        let born = || {
            NaiveDate::parse_from_str(&text.replace(['/', '.'], "-"), "%Y-%m-%d")
                .ok()
                .filter(|_| is_year_first)
                .map(Self::Born)
        };
        let age = text.parse().ok().map(|years| Self::Stated { years, on: today }).or_else(born);
        let age = age.ok_or(
            "Type the age in whole years, such as 67, or the birth date with the year first, such as 1958-03-27.",
        )?;
        age.years_on(today)
            .filter(|&years| years <= Self::OLDEST_YEARS)
            .map(|_| age)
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
    let years = |typed, on| Age::parse(typed, day("2026-06-15")).ok().and_then(|age| age.years_on(day(on)));
    assert_eq!([years("1960/2/29", "2026-02-28"), years(" 1960-02-29", "2026-03-01")], [Some(65), Some(66)]);
    assert_eq!(
        ["2025-06-01", "2026-01-01", "2027-06-14", "2027-06-15"].map(|on| years("70", on)),
        [69, 70, 70, 71].map(Some)
    );
    assert_eq!(
        ["03/04/1960", "03-04-05", "2030-01-01", "1700-01-01", "200", "old"].map(|typed| years(typed, "2026-06-15")),
        [None; 6]
    );
}
