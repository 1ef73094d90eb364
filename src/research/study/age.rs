//! A participant's age, which is worked out for the day of each session.

use chrono::NaiveDate;

use super::dates::year_first_date;
use crate::error::{Result, StudyError};

const MAX_AGE_YEARS: u8 = 125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Age {
    Born(NaiveDate),
    /// An age in whole years, with the day on which it was stated.
    Stated {
        years: u8,
        on: NaiveDate,
    },
}

impl Age {
    /// Reads an age such as `67`, or a birth date such as `1958-03-27`.
    pub(crate) fn parse(typed: &str, today: NaiveDate) -> Result<Self> {
        let typed = typed.trim();
        let age = if let Ok(years) = typed.parse() {
            Self::Stated { years, on: today }
        } else if let Some(birth_date) = year_first_date(typed) {
            Self::Born(birth_date)
        } else {
            return Err(StudyError::NotAnAge.into());
        };
        age.validated(today)
    }

    /// Refuses a birth date in the future, and an age that nobody reaches.
    pub(crate) fn validated(self, today: NaiveDate) -> Result<Self> {
        match self.years_on(today) {
            Some(years) if years <= MAX_AGE_YEARS => Ok(self),
            _ => Err(StudyError::ImpossibleAge.into()),
        }
    }

    /// The age in whole years. A stated age rises by one for each full year since it was stated.
    pub(crate) fn years_on(self, day: NaiveDate) -> Option<u8> {
        let years = match self {
            Self::Born(birth_date) => day.years_since(birth_date)?,
            Self::Stated { years, on } if day >= on => u32::from(years) + day.years_since(on)?,
            Self::Stated { years, on } => u32::from(years).checked_sub(on.years_since(day)?)?,
        };
        years.try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TODAY: &str = "2026-06-15";

    fn years_on(typed: &str, day: &str) -> Option<u8> {
        let age = Age::parse(typed, TODAY.parse().unwrap()).ok()?;
        age.years_on(day.parse().unwrap())
    }

    #[test]
    fn age_is_worked_out_for_each_day() {
        assert_eq!(years_on("1960/2/29", "2026-02-28"), Some(65));
        assert_eq!(years_on(" 1960-02-29", "2026-03-01"), Some(66));
        assert_eq!(years_on("70", "2025-06-01"), Some(69));
        assert_eq!(years_on("70", "2026-01-01"), Some(70));
        assert_eq!(years_on("70", "2027-06-14"), Some(70));
        assert_eq!(years_on("70", "2027-06-15"), Some(71));
    }

    #[test]
    fn an_ambiguous_date_or_an_impossible_age_is_refused() {
        for typed in [
            "03/04/1960",
            "03-04-05",
            "2030-01-01",
            "1700-01-01",
            "200",
            "old",
        ] {
            assert_eq!(years_on(typed, TODAY), None, "{typed}");
        }
    }
}
