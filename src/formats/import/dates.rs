//! Dates in their usual spellings. The file as a whole decides whether the day or the month is first.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveTime};

use hanoi_core::named_enum;
use hanoi_core::text::{plain_words, quoted};

named_enum! {
    DateOrder {
        DayFirst = "day-first",
        MonthFirst = "month-first",
    }
}

/// How each month's name starts in English, Spanish, French, German and Portuguese, without accents.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fev"],
    &["mar", "mrz"],
    &["apr", "abr", "avr"],
    &["may", "mai"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "ago", "aou"],
    &["sep", "set"],
    &["oct", "okt", "out"],
    &["nov"],
    &["dec", "dic", "dez"],
];

enum Spelling {
    /// Year, month, day.
    Plain([u32; 3]),
    /// Two numbers in a doubtful order, and the year.
    YearLast([u32; 3]),
}

/// The date's words, and what follows them from the hour on.
fn split_time(text: &str) -> (&str, &str) {
    let hour = text.find(':').map(|colon| {
        text[..colon]
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .len()
    });
    hour.map_or((text, ""), |hour| {
        (
            text[..hour].trim_end_matches(['T', ' ', ',']),
            &text[hour..],
        )
    })
}

fn spelling(text: &str) -> Option<Spelling> {
    let (mut numbers, mut month) = (Vec::new(), None);
    for word in plain_words(&split_time(text).0.to_lowercase()) {
        // As in 27th, and in Stata's 27mar1958.
        for part in word
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .flat_map(str::from_utf8)
        {
            match MONTHS
                .iter()
                .position(|names| names.iter().any(|name| part.starts_with(name)))
            {
                Some(found) if month.is_none() => month = Some(found as u32 + 1),
                _ if ["st", "nd", "rd", "th", "er", "de", "of"].contains(&part) => {}
                _ => numbers.push((part.len(), part.parse::<u32>().ok()?)),
            }
        }
    }
    Some(match (&numbers[..], month) {
        (&[(4, year), (..=2, month), (..=2, day)], None) => Spelling::Plain([year, month, day]),
        (&[(8, digits)], None) => {
            Spelling::Plain([digits / 10_000, digits / 100 % 100, digits % 100])
        }
        (&[(..=2, first), (..=2, second), (2 | 4, year)], None) => {
            Spelling::YearLast([first, second, year])
        }
        (&[(4, year), (..=2, day)] | &[(..=2, day), (2 | 4, year)], Some(month)) => {
            Spelling::Plain([year, month, day])
        }
        _ => return None,
    })
}

/// What is known of the order in a file's dates.
pub(super) struct Calendar {
    stated: Option<DateOrder>,
    day_first: bool,
    month_first: bool,
    now: DateTime<FixedOffset>,
}

impl Calendar {
    pub(super) fn new(stated: Option<DateOrder>, now: DateTime<FixedOffset>) -> Self {
        Self {
            stated,
            day_first: false,
            month_first: false,
            now,
        }
    }

    pub(super) fn note(&mut self, text: &str) {
        if let Some(Spelling::YearLast([first, second, _])) = spelling(text) {
            // Only a day that exists proves anything; 2000 was a leap year.
            let exists = |month, day| NaiveDate::from_ymd_opt(2000, month, day).is_some();
            self.day_first |= first > 12 && exists(second, first);
            self.month_first |= second > 12 && exists(first, second);
        }
    }

    /// A year of two digits is taken only if just one such lies within `reach_years` of this year.
    pub(super) fn date(
        &self,
        text: &str,
        reach_years: RangeInclusive<i32>,
    ) -> Result<NaiveDate, String> {
        let name = quoted(text);
        let not_a_date = || format!("{name} is not a date. Write it like 1958-03-27.");
        let proved = (self.day_first != self.month_first).then_some(if self.day_first {
            DateOrder::DayFirst
        } else {
            DateOrder::MonthFirst
        });
        let [year, month, day] = match (
            spelling(text).ok_or_else(not_a_date)?,
            self.stated.or(proved),
        ) {
            (Spelling::Plain(parts), _) => parts,
            (Spelling::YearLast([day, month, year]), Some(DateOrder::DayFirst))
            | (Spelling::YearLast([month, day, year]), Some(DateOrder::MonthFirst)) => {
                [year, month, day]
            }
            (Spelling::YearLast([first, second, year]), None)
                if first == second || first.min(second) > 12 =>
            {
                [year, first, second]
            }
            _ if self.day_first => {
                return Err(format!(
                    "the file has both day-first and month-first dates, so {name} cannot be trusted. Write them all like 1958-03-27."
                ));
            }
            _ => {
                return Err(format!(
                    "is {name} day-first or month-first? The date is ambiguous, and the file does not settle it. \
                     Choose in the window, add --dates day-first or --dates month-first, or write it like 1958-03-27."
                ));
            }
        };
        let today = self.now.date_naive();
        let in_year = |year: u32| NaiveDate::from_ymd_opt(year as i32, month, day);
        if year >= 100 {
            return in_year(year)
                .filter(|_| year >= 1800)
                .ok_or_else(not_a_date);
        }
        let century = today.year() as u32 / 100 * 100;
        let dates = [century, century.saturating_sub(100)].map(|century| in_year(century + year));
        match dates
            .into_iter()
            .flatten()
            .filter(|&date| reach_years.contains(&(date.year() - today.year())))
            .collect::<Vec<_>>()[..]
        {
            [only] => Ok(only),
            _ if dates == [None, None] => Err(not_a_date()),
            _ => Err(format!(
                "the century of {name} is not clear. Write the year with four digits."
            )),
        }
    }

    /// Without a time it is midnight, and without an offset it has this computer's present one.
    pub(super) fn moment(&self, text: &str) -> Result<DateTime<FixedOffset>, String> {
        let moment = DateTime::parse_from_rfc3339(text).or_else(|_| self.local_moment(text))?;
        let has_passed = (moment - self.now).num_days() <= 1;
        has_passed.then_some(moment).ok_or_else(|| {
            format!(
                "{} is in the future. Check it, and this computer's clock.",
                quoted(text)
            )
        })
    }

    fn local_moment(&self, text: &str) -> Result<DateTime<FixedOffset>, String> {
        let (date, time) = (self.date(text, -60..=0)?, split_time(text).1);
        let spelt = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
            .into_iter()
            .find_map(|pattern| NaiveTime::parse_from_str(time, pattern).ok());
        let time = if time.is_empty() {
            Some(NaiveTime::MIN)
        } else {
            spelt
        };
        time.and_then(|time| {
            date.and_time(time)
                .and_local_timezone(*self.now.offset())
                .single()
        })
        .ok_or_else(|| {
            format!(
                "the time in {} is not understood. Write it like 2026-03-27 14:30.",
                quoted(text)
            )
        })
    }
}
