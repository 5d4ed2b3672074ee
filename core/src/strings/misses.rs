//! Missing strings, each of which is reported once.

use super::{Phrase, Strings};
use crate::Error;
use alloc::{collections::BTreeMap, collections::BTreeSet, string::String, vec::Vec};
use core::cell::RefCell;

/// A game that makes keys up as it goes must not fill the memory with them.
const MAX_MISSES: usize = 1000;

/// The strings that were asked for and missing. Drawing finds them too, and changes no state.
#[derive(Default)]
pub(crate) struct Misses {
    /// Keys by language.
    known: RefCell<BTreeMap<String, BTreeSet<String>>>,
    unreported: RefCell<Vec<Error>>,
}

impl Misses {
    /// Looks a string up, and notes it if it is missing.
    pub(crate) fn phrase(&self, strings: &Strings, language: &str, key: &str) -> Phrase {
        let (phrase, is_found) = strings.phrase(language, key);
        if is_found || key.is_empty() {
            return phrase;
        }
        let mut known = self.known.borrow_mut();
        if known.get(language).is_none_or(|keys| keys.len() < MAX_MISSES && !keys.contains(key)) {
            known.entry(language.into()).or_default().insert(key.into());
            self.unreported.borrow_mut().push(match strings.has(key) {
                true => Error::new(format_args!("the language {language} has no string {key:?}")),
                false => Error::unknown("string", key, strings.keys()),
            });
        }
        phrase
    }

    pub(crate) fn take_unreported(&mut self) -> Vec<Error> {
        core::mem::take(self.unreported.get_mut())
    }
}
