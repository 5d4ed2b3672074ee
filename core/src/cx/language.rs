//! The world's language, and looking strings up in it.

use crate::command::{self, Command};
use crate::input::Input;
use crate::strings::{Argument, KEY, Phrase, is_right_to_left};
use crate::world::SharedByScenes;
use crate::{Cx, Entity, Error, Game, Name, Request, Variables, World};

impl<G: Game> SharedByScenes<G> {
    fn language(&self) -> &str {
        let chosen = self.story.language.as_str();
        if chosen.is_empty() { self.content.strings.default_code() } else { chosen }
    }

    fn phrase(&self, key: &str) -> Phrase {
        self.misses.phrase(&self.content.strings, self.language(), key)
    }

    pub(crate) fn report_misses(&mut self) {
        for miss in self.misses.take_unreported() {
            self.warn(miss);
        }
    }
}

fn global_or_of_game<G: Game>(
    name: &str,
    globals: &Variables,
    state: &G,
    input: &Input,
) -> Option<Argument> {
    if let Some(action) = name.strip_prefix(KEY) {
        return Some(input.prompt(action).unwrap_or(action).into());
    }
    match name.strip_prefix(':') {
        Some(global) => Some(globals.get(global).into()),
        None => Some((&super::game_variable(state, name)?).into()),
    }
}

/// Translation.
impl<G: Game> Cx<'_, G> {
    /// The string with this key, in the player's language and with its variables filled in.
    pub fn text(&self, key: &str) -> Phrase {
        self.text_for_entity(key, None)
    }

    /// With `this`, a bare name is a variable of that entity.
    pub(crate) fn text_for_entity(&self, key: &str, this: Option<Entity>) -> Phrase {
        let of_entity = |name: &str| {
            let value = (this.is_some() || name.contains('.')).then(|| self.try_read(name, this));
            Some((&value??).into())
        };
        let find = |name: &str| {
            global_or_of_game(name, self.globals, self.state, self.input)
                .or_else(|| of_entity(name))
        };
        self.shared.phrase(key).filled(find)
    }

    /// The code of the player's language.
    pub fn language(&self) -> &str {
        self.shared.language()
    }

    /// Whether that language is laid out from the right, which takes the feature `shaping`.
    pub fn is_right_to_left(&self) -> bool {
        self.content().fonts.can_shape() && is_right_to_left(self.language())
    }

    /// Changes the language and keeps it in the player's settings, as the `language` command does.
    ///
    /// # Errors
    /// If the game has no such language.
    pub fn set_language(&mut self, code: &str) -> Result<(), Error> {
        let code = Name::from(self.shared.content.strings.nearest(code)?);
        if code != *self.language() {
            self.store_setting("language", &code)?;
            self.shared.story.language = code;
            self.retranslate_line();
        }
        Ok(())
    }

    pub(crate) fn store_setting(&mut self, name: &str, value: &str) -> Result<(), Error> {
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
            .filled(|name| global_or_of_game(name, self.globals(), self.state(), self.input()))
    }

    /// The code of the player's language.
    pub fn language(&self) -> &str {
        self.shared().language()
    }
}
