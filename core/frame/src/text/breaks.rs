//! Where a line of text that needs no shaping may break.
//!
//! These are Unicode's rules (UAX #14), tailored: a break after a slash or the like is a last
//! resort, and Korean breaks at spaces. They need no tables, and are the same in every build.

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// Chinese and Japanese punctuation that closes.
const CLOSING: &str = "、。，．！？：；」』）］｝〉》】〕〗〙〛〞〟｡､｣";
/// What belongs to the character before it: small kana, and marks of length and repetition.
const DEPENDENT: &str = "ー…‥・々〻ゝゞヽヾ゛゜゠〜％%’”'\"-‐–ぁぃぅぇぉっゃゅょゎゕゖ\
    ァィゥェォッャュョヮヵヶ･ｧｨｩｪｫｬｭｮｯｰﾞﾟ";
const OPENING: &str = "([{¿¡「『（［｛〈《【〔〖〘〚〝｢";

/// A space at which a line may break.
#[inline]
pub(super) fn is_gap(character: char) -> bool {
    (character.is_whitespace() && !is_glue(character)) || character == '\u{200b}'
}

fn is_glue(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{2060}' | '\u{feff}')
}

#[inline]
pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\u{2028}' | '\u{2029}')
}

fn is_ideograph(character: char) -> bool {
    matches!(
        u32::from(character),
        0x2e80..=0x9fff | 0xf900..=0xfaff | 0xff00..=0xffef | 0x20000..=0x3ffff
    )
}

/// How good a place is for a break.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    Never,
    /// Only in a line that has no other.
    LastResort,
    Allowed,
}

/// The characters that have been passed in a line.
#[derive(Default)]
pub(super) struct Breaker {
    last: char,
    /// Whether the last one that is no gap opens something, and so cannot end a line.
    has_opened: bool,
    has_closed: bool,
}

impl Breaker {
    /// Moves past a character, and says whether a line may begin with it. `rest` begins with it.
    #[inline]
    pub(super) fn pass(&mut self, character: char, rest: &str) -> Break {
        let before = core::mem::replace(&mut self.last, character);
        // Nearly all of a text is letters and spaces.
        let is_letter = |it: char| it.is_ascii_alphanumeric() || ('À'..='ԯ').contains(&it);
        match (before, character) {
            (_, ' ') => Break::Never,
            _ if !is_letter(character) => self.between(before, character, rest),
            (' ', _) => {
                self.has_closed = false;
                if core::mem::take(&mut self.has_opened) { Break::Never } else { Break::Allowed }
            }
            _ if is_letter(before) => Break::Never,
            _ => self.between(before, character, rest),
        }
    }

    fn between(&mut self, before: char, after: char, rest: &str) -> Break {
        if is_gap(after) {
            return Break::Never;
        }
        let is_spaced = is_gap(before);
        let opens = !after.is_alphanumeric() && OPENING.contains(after)
            || after == '«' && (is_spaced || before == '\0');
        let has_opened = core::mem::replace(&mut self.has_opened, opens);
        let next = || rest.chars().nth(1).unwrap_or(' ');
        let closes = match after {
            '!' | '?' | ')' | ']' | '}' | '/' => true,
            '.' | ',' | ':' | ';' => !(is_spaced && next().is_ascii_digit()),
            '»' => !next().is_alphanumeric(),
            _ => !after.is_ascii() && CLOSING.contains(after),
        };
        let has_closed = core::mem::replace(&mut self.has_closed, closes);
        let is_joined = || is_glue(before) || is_glue(after) || DEPENDENT.contains(after);
        match before {
            '\u{200b}' => Break::Allowed,
            _ if closes || has_opened => Break::Never,
            _ if has_closed && is_ideograph(after) && is_joined() => Break::Never,
            _ if is_spaced => Break::Allowed,
            '-' | '‐' | '–' | '—' | SOFT_HYPHEN if after.is_alphabetic() => Break::Allowed,
            '“' | '‘' | '"' | '\'' | '$' | '£' | '¥' | '￥' | '＄' => Break::Never,
            _ if (is_ideograph(before) || is_ideograph(after)) && !is_joined() => Break::Allowed,
            '/' | '!' | '?' | '|' | '…' | '–' | '—' if after.is_alphabetic() => {
                Break::LastResort
            }
            _ => Break::Never,
        }
    }
}
