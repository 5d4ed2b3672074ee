//! Runs the conditions and effects of dialogue and tables.

use crate::command::Command;
use crate::condition::{self, Branch, Condition, Effect, Variable};
use crate::content::{Effects, When};
use crate::{Cx, Entity, Error, Game, Name, Value};
use alloc::{borrow::Cow, string::ToString};

/// `game.FIELD`, or whatever [`Game::lookup`] answers for.
pub(crate) fn game_variable<G: Game>(state: &G, name: &str) -> Option<Value> {
    let field = name.strip_prefix("game.").and_then(|field| state.variable(field));
    field.or_else(|| name.contains('.').then(|| state.lookup(name))?)
}

/// The world's variables, with bare names for those of one entity.
struct Scope<'s, 'a, G: Game>(&'s Cx<'a, G>, Option<Entity>);

impl<G: Game> condition::Variables for Scope<'_, '_, G> {
    fn get(&self, variable: &Variable) -> Option<Cow<'_, Value>> {
        let Self(cx, this) = *self;
        match variable {
            Variable::Global(name) => cx.globals.find(name).map(Cow::Borrowed),
            Variable::Own(name) => cx.variable(cx.body(this?)?, name).map(Cow::Owned),
            Variable::Of { entity, name } => {
                cx.try_read(&Name::concat(&[entity, ".", name]), this).map(Cow::Owned)
            }
        }
    }
}

/// The conditions and effects of tables.
impl<G: Game> Cx<'_, G> {
    /// Whether a condition holds now.
    pub fn holds(&self, when: &When) -> bool {
        self.passes(&when.condition, None)
    }

    /// Runs effects and commands, at once. One that fails is a warning.
    pub fn apply(&mut self, effects: &Effects) {
        self.run_effects(&effects.condition, None, |error| error);
    }

    pub(crate) fn passes(&self, condition: &Condition, this: Option<Entity>) -> bool {
        condition.holds(&Scope(self, this))
    }

    pub(crate) fn run_effects(
        &mut self,
        condition: &Condition,
        this: Option<Entity>,
        add_context: impl Fn(Error) -> Error,
    ) {
        /// A command may apply effects in its turn. Deeper than this they form a cycle.
        const MAX_DEPTH: u32 = 8;
        if self.shared.story.effects_running == MAX_DEPTH {
            return self
                .warn(add_context(Error::new("effects cause each other without end; stopped")));
        }
        self.shared.story.effects_running += 1;
        for effect in condition.effects(Branch::default(), condition.branch(&Scope(self, this))) {
            if let Err(error) = self.apply_effect(effect, this) {
                self.warn(add_context(error));
            }
        }
        self.shared.story.effects_running -= 1;
    }

    fn apply_effect(&mut self, effect: &Effect, this: Option<Entity>) -> Result<(), Error> {
        let me = || {
            this.and_then(|it| self.body(it))
                .ok_or_else(|| Error::new("there is no entity to act on"))
        };
        let value = |operand: &condition::Operand| operand.value(&Scope(self, this)).into_owned();
        match effect {
            Effect::DeleteSelf => me()?.destroy(),
            Effect::Hide | Effect::Show => me()?.set_visible(*effect == Effect::Show),
            Effect::Set(variable, operand) => {
                self.write(&variable.to_string(), this, value(operand))?
            }
            Effect::Add(variable, amount) => {
                let name = variable.to_string();
                self.write(&name, this, condition::sum(&self.read(&name, this)?, &value(amount))?)?;
            }
            Effect::Run(command) => self.run_now(command, this)?,
            // Refused when the content is read.
            Effect::SetTile(_) => {}
        }
        Ok(())
    }

    fn run_now(&mut self, command: &Command, this: Option<Entity>) -> Result<(), Error> {
        match command.name() {
            "set" => self.write(command.text(0)?, this, command.value(1)?),
            _ => self.interpret(command).map(drop),
        }
    }
}
