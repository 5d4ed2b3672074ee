//! What conditions do to a map.

use super::PLAYER;
use super::layout::Layout;
use super::rules::{Rule, Subject};
use super::watch::View;
use crate::condition::{Effect, Operand, Variable, Variables as _, sum};
use crate::level::Cell;
use crate::table::status;
use crate::{Cx, Error, Game, Value, Variables};
use alloc::string::ToString;

impl<G: Game> Cx<'_, G> {
    pub(super) fn apply_to(
        &mut self,
        layout: &Layout,
        rule: usize,
        effect: &Effect,
        at_load: bool,
    ) -> Result<(), Error> {
        let Rule { subject, program } = layout.rules.all[rule];
        let view = View { cx: self, layout, rule };
        let value = |operand: &Operand| operand.value(&view).into_owned();
        match (effect, subject) {
            (Effect::Set(variable, to), _) => self.assign(layout, rule, variable, value(to))?,
            (Effect::Add(variable, amount), _) => {
                let old = view.get(variable).map_or(Value::Int(0), |it| it.into_owned());
                self.assign(layout, rule, variable, sum(&old, &value(amount))?)?;
            }
            (Effect::Run(command), _) => {
                let commands = &layout.rules.programs[program].commands;
                let meant = commands.iter().find(|(written, _)| written == command);
                self.run(meant.map_or(command, |(_, meant)| meant).clone());
            }
            _ if self.storage.map.state.rules.rules[rule].is_deleted => {}
            (_, Subject::Tile { layer, x, y, .. }) => {
                self.change_tile(layout, rule, effect, layer, [x, y])?
            }
            (_, Subject::Layer(layer)) => self.change_layer(layout, effect, layer, at_load),
            (Effect::DeleteSelf, Subject::Object(index)) => self.delete(layout, index, at_load),
            (Effect::SetTile(tile), Subject::Object(index)) => self.retile(layout, index, tile)?,
            (_, Subject::Object(index)) => {
                self.set_object_shown(layout, index, *effect == Effect::Show)
            }
            (_, Subject::Map) => {}
        }
        self.storage.map.state.rules.rules[rule].is_deleted |= *effect == Effect::DeleteSelf;
        Ok(())
    }

    fn assign(
        &mut self,
        layout: &Layout,
        rule: usize,
        variable: &Variable,
        value: Value,
    ) -> Result<(), Error> {
        let this = layout.rules.all[rule].subject.entity(layout);
        match (variable, this.and_then(|this| self.body(this))) {
            (Variable::Global(name), _) => self.globals.set(name, value),
            (Variable::Of { .. }, _) => self.write(&variable.to_string(), this, value)?,
            (Variable::Own(name), Some(me)) => self.set_variable(me, name, value)?,
            (Variable::Own(name), None) => {
                let state = &mut self.storage.map.state.rules;
                let all = &mut state.variables;
                let place = all.binary_search_by_key(&rule, |it| it.0).unwrap_or_else(|place| {
                    all.insert(place, (rule, Variables::default()));
                    place
                });
                all[place].1.set(name, value);
                state.due.push(rule);
            }
        }
        Ok(())
    }

    /// What is deleted as the map loads was never in play, so its `destroy` hook does not run.
    fn delete(&mut self, layout: &Layout, index: usize, at_load: bool) {
        if let Some(me) = self.body(layout.objects[index].entity) {
            me.destroy();
            if at_load {
                me.set_status(status::DESTROY_HOOK_RAN, true);
            }
        }
    }

    fn change_layer(&mut self, layout: &Layout, effect: &Effect, layer: usize, at_load: bool) {
        self.walls().set_layer_visible(layer, *effect == Effect::Show);
        let members = layout.level.layer_with_members(layer);
        self.follow_layers(layout, members.clone());
        if *effect != Effect::DeleteSelf {
            return;
        }
        for index in members.flat_map(|member| layout.objects_of(member)) {
            if layout.object(index).1.class != PLAYER {
                self.delete(layout, index, at_load);
            }
        }
    }

    fn change_tile(
        &mut self,
        layout: &Layout,
        rule: usize,
        effect: &Effect,
        layer: usize,
        [x, y]: [i32; 2],
    ) -> Result<(), Error> {
        let (walls, state) = (&mut self.storage.walls, &mut self.storage.map.state.rules);
        let hidden = &mut state.rules[rule].hidden_cell;
        let mut cell = hidden.map_or(walls.cell(layer, x, y), Cell);
        let is_hidden = match effect {
            Effect::SetTile(tile) => {
                cell = tile.replace(cell, &layout.level)?;
                hidden.is_some()
            }
            _ => *effect != Effect::Show,
        };
        *hidden = is_hidden.then_some(cell.0);
        walls.set_cell(layer, x, y, if is_hidden { Cell::EMPTY } else { cell });
        Ok(())
    }
}
