//! Which plural form a number takes, after the cardinal rules of the Unicode CLDR, version 49.

/// The names of the forms.
pub(super) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// A family of languages that count alike, named after one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rules {
    Japanese,
    #[default]
    English,
    Hindi,
    Danish,
    Icelandic,
    Filipino,
    French,
    Spanish,
    Latvian,
    Lithuanian,
    Romanian,
    Croatian,
    Slovenian,
    Czech,
    Polish,
    Russian,
    Hebrew,
    Irish,
    Welsh,
    Arabic,
}

const LANGUAGES: [(Rules, &str); 20] = [
    (Rules::Japanese, "ja zh yue ko th id ms my km lo"),
    (
        Rules::English,
        "en de nl sv nb nn no fi et el hu tr bg eu eo af sq az ka kk uz sw ur ta te ml mr ne ps yi",
    ),
    (Rules::Hindi, "hi bn fa gu kn am zu vi as tg"),
    (Rules::Danish, "da"),
    (Rules::Icelandic, "is mk"),
    (Rules::Filipino, "fil tl"),
    (Rules::French, "fr pt"),
    (Rules::Spanish, "es it ca gl pt-pt"),
    (Rules::Latvian, "lv"),
    (Rules::Lithuanian, "lt"),
    (Rules::Romanian, "ro"),
    (Rules::Croatian, "hr sr bs"),
    (Rules::Slovenian, "sl"),
    (Rules::Czech, "cs sk"),
    (Rules::Polish, "pl"),
    (Rules::Russian, "ru uk be"),
    (Rules::Hebrew, "he"),
    (Rules::Irish, "ga"),
    (Rules::Welsh, "cy"),
    (Rules::Arabic, "ar"),
];

impl Rules {
    /// Those of a language, whose code is in its plain form.
    pub(super) fn of(code: &str) -> Option<Self> {
        super::fallback_codes(code).find_map(|code| {
            let family = LANGUAGES.iter().find(|(_, all)| all.split(' ').any(|it| it == code));
            family.map(|(rules, _)| *rules)
        })
    }

    /// The code of a language that has these rules.
    pub(super) fn code(self) -> &'static str {
        let family = LANGUAGES.iter().find(|(rules, _)| *rules == self);
        family.and_then(|(_, all)| all.split(' ').next()).unwrap_or_default()
    }

    /// The form for a whole number.
    pub(super) fn whole(self, n: u64) -> &'static str {
        let (last, last_two) = (n % 10, n % 100);
        let is_teen = (11..=19).contains(&last_two);
        match (self, n) {
            (Self::Arabic | Self::Welsh, 0) => "zero",
            (Self::Hindi | Self::French, 0) => "one",
            (Self::Japanese, _) => "other",
            (_, 1) => "one",
            (Self::Hebrew | Self::Irish | Self::Welsh | Self::Arabic, 2) => "two",
            (Self::Czech, 2..=4) | (Self::Irish, 3..=6) | (Self::Welsh, 3) => "few",
            (Self::Irish, 7..=10) | (Self::Welsh, 6) => "many",
            (Self::French | Self::Spanish, 1..) if n.is_multiple_of(1_000_000) => "many",
            (Self::Filipino, _) if !matches!(last, 4 | 6 | 9) => "one",
            (Self::Latvian, _) if last == 0 || is_teen => "zero",
            (Self::Romanian, _) if n == 0 || (1..=19).contains(&last_two) => "few",
            (Self::Slovenian, _) => match last_two {
                1 => "one",
                2 => "two",
                3 | 4 => "few",
                _ => "other",
            },
            (Self::Arabic, _) => match last_two {
                3..=10 => "few",
                11.. => "many",
                _ => "other",
            },
            _ => match (self, if is_teen { 0 } else { last }) {
                (Self::Icelandic | Self::Latvian | Self::Lithuanian, 1) => "one",
                (Self::Croatian | Self::Russian, 1) => "one",
                (Self::Lithuanian, 2..) => "few",
                (Self::Croatian | Self::Polish | Self::Russian, 2..=4) => "few",
                (Self::Polish | Self::Russian, _) => "many",
                _ => "other",
            },
        }
    }

    /// The form for a number with a fraction. Rules that look at the fraction's digits are left out.
    pub(super) fn fraction(self, whole_part: u64) -> &'static str {
        match (self, whole_part) {
            (Self::French | Self::Danish, 0 | 1) | (Self::Hindi | Self::Hebrew, 0) => "one",
            (Self::Romanian | Self::Slovenian, _) => "few",
            (Self::Czech | Self::Lithuanian, _) => "many",
            _ => "other",
        }
    }
}
