//! Conditions and effects in dialogue and tables, and running them.

use super::resolve_path;
use super::shorthand::{self, SEEN};
use crate::command::Command;
use crate::condition::{self, Branch, Condition, Effect, Variable};
use crate::data::{Assign, Hasher, Note};
use crate::world::maps::is_outside;
use crate::{Cx, Data, Entity, Error, Game, Name, Value};
use alloc::{borrow::Cow, string::String, string::ToString, vec::Vec};

/// Conditions, each with its place in the tables.
pub(super) type Placed = Vec<(String, Condition)>;

macro_rules! written_as_nodes {
    ($(#[$doc:meta])* $name:ident, $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            source: Value,
            condition: Condition,
        }

        impl $name {
            /// Whether it was left out.
            pub fn is_empty(&self) -> bool {
                self.source == Value::Null
            }
        }

        impl Data for $name {
            fn hash_into(&self, hasher: &mut Hasher) {
                self.source.hash_into(hasher);
            }

            fn to_value(&self) -> Value {
                self.source.clone()
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                *self = Self { condition: $read(value)?, source: value.clone() };
                assign.note(Note::$name(value.clone()));
                Ok(())
            }
        }
    };
}

written_as_nodes! {
    /// A condition in a table, written as a dialogue's `if`, for [`Cx::holds`].
    When, |value| shorthand::test(value, "")
}

written_as_nodes! {
    /// Effects and commands in a table, written as a dialogue's `do`, for [`Cx::apply`].
    Effects, shorthand::effects
}

/// Fails if a condition names a command that the game lacks, or a node that `find_node` does not find.
pub(crate) fn check(
    condition: &Condition,
    check_command: fn(&Command) -> Result<(), Error>,
    find_node: impl Fn(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    for variable in condition.reads() {
        if let Variable::Global(name) = variable {
            name.strip_prefix(SEEN).map_or(Ok(()), &find_node)?;
        }
    }
    condition.all_effects().try_for_each(|effect| match effect {
        Effect::SetTile(_) => Err(Error::new("set_tile works only in a map")),
        Effect::Run(command) if command.name() == "talk" => {
            find_node(&crate::dialogue::full_name(command.text(0)?))
        }
        Effect::Run(command)
            if command.name() == "level" && is_outside(&resolve_path("", command.text(0)?)) =>
        {
            Err(Error::new(
                "this map is outside the game's data; write a path such as levels/inn.tmj",
            ))
        }
        Effect::Run(command) => check_command(command),
        _ => Ok(()),
    })
}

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
                cx.read(&Name::concat(&[entity, ".", name]), this).ok().map(Cow::Owned)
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
        self.carry_out(&effects.condition, None, |error| error);
    }

    pub(crate) fn passes(&self, condition: &Condition, this: Option<Entity>) -> bool {
        condition.holds(&Scope(self, this))
    }

    pub(crate) fn carry_out(
        &mut self,
        condition: &Condition,
        this: Option<Entity>,
        blame: impl Fn(Error) -> Error,
    ) {
        /// A command may apply effects in its turn. Deeper than this they go round in a circle.
        const DEEPEST: u32 = 8;
        if self.shared.story.effects_running == DEEPEST {
            return self.warn(blame(Error::new("effects cause each other without end; stopped")));
        }
        self.shared.story.effects_running += 1;
        for effect in condition.effects(Branch::default(), condition.branch(&Scope(self, this))) {
            if let Err(error) = self.take_effect(effect, this) {
                self.warn(blame(error));
            }
        }
        self.shared.story.effects_running -= 1;
    }

    fn take_effect(&mut self, effect: &Effect, this: Option<Entity>) -> Result<(), Error> {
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
