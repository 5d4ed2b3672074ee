//! The world's language, and looking strings up in it.

use super::{Argument, Phrase};
use crate::command::{self, Command};
use crate::world::Shared;
use crate::{Cx, Entity, Error, Game, Name, Request, Variables, World};
use alloc::{collections::BTreeMap, collections::BTreeSet, string::String, vec::Vec};
use core::cell::RefCell;

/// The strings that were asked for and missing. Drawing finds them too, and changes no state.
#[derive(Default)]
pub(crate) struct Misses {
    /// Keys by language.
    known: RefCell<BTreeMap<String, BTreeSet<String>>>,
    unreported: RefCell<Vec<Error>>,
}

/// Whether a placeholder names a variable of the world, and not an argument.
pub(super) fn is_variable(name: &Name) -> bool {
    name.contains([':', '.'])
}

impl<G: Game> Shared<G> {
    fn language(&self) -> &str {
        let strings = &self.content.strings;
        let chosen = self.story.language.as_str();
        if chosen.is_empty() { &strings.languages[0].code } else { chosen }
    }

    fn phrase(&self, key: &str) -> Phrase {
        /// A game that makes keys up as it goes must not fill the memory with them.
        const MOST_MISSES: usize = 1000;
        let (strings, language) = (&self.content.strings, self.language());
        let (phrase, is_found) = strings.phrase(language, key);
        if is_found || key.is_empty() {
            return phrase;
        }
        let mut known = self.misses.known.borrow_mut();
        if known.get(language).is_none_or(|keys| keys.len() < MOST_MISSES && !keys.contains(key)) {
            known.entry(language.into()).or_default().insert(key.into());
            self.misses.unreported.borrow_mut().push(match strings.has(key) {
                true => Error::new(format_args!("the language {language} has no string {key:?}")),
                false => Error::unknown("string", key, strings.keys()),
            });
        }
        phrase
    }

    pub(crate) fn report_misses(&mut self) {
        for miss in core::mem::take(self.misses.unreported.get_mut()) {
            self.warn(miss);
        }
    }
}

fn global_or_of_game<G: Game>(name: &str, globals: &Variables, state: &G) -> Option<Argument> {
    match name.strip_prefix(':') {
        Some(global) => Some(globals.get(global).into()),
        None => Some((&crate::content::game_variable(state, name)?).into()),
    }
}

/// Translation.
impl<G: Game> Cx<'_, G> {
    /// The string with this key, in the player's language and with its variables filled in.
    pub fn text(&self, key: &str) -> Phrase {
        self.text_about(key, None)
    }

    /// With `this`, a bare name is a variable of that entity.
    pub(crate) fn text_about(&self, key: &str, this: Option<Entity>) -> Phrase {
        let of_entity = |name: &str| {
            let value = (this.is_some() || name.contains('.')).then(|| self.read(name, this).ok());
            Some((&value??).into())
        };
        let find = |name: &str| {
            global_or_of_game(name, self.globals, self.state).or_else(|| of_entity(name))
        };
        self.shared.phrase(key).filled(find)
    }

    /// The code of the player's language.
    pub fn language(&self) -> &str {
        self.shared.language()
    }

    /// Changes the language and keeps it in the player's settings, as the `language` command does.
    ///
    /// # Errors
    /// If the game has no such language.
    pub fn set_language(&mut self, code: &str) -> Result<(), Error> {
        let code = Name::from(self.shared.content.strings.nearest(code)?);
        if code != *self.language() {
            self.keep_setting("language", &code)?;
            self.shared.story.language = code;
            self.word_line_again();
        }
        Ok(())
    }

    pub(crate) fn keep_setting(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let command = Command::new("setting", [name, value].map(command::Argument::Bare))?;
        self.shared.requests.push(Request::Command(command));
        Ok(())
    }
}

/// Translation.
impl<G: Game> World<G> {
    /// As [`Cx::text`], except that the variables of entities are not filled in.
    pub fn text(&self, key: &str) -> Phrase {
        self.shared()
            .phrase(key)
            .filled(|name| global_or_of_game(name, self.globals(), self.state()))
    }

    /// The code of the player's language.
    pub fn language(&self) -> &str {
        self.shared().language()
    }
}
