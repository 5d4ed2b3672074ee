//! What Wren carries and wears.

use crate::Cx;
use crate::events::{self, GameEvent};
use crate::tables::{Category, Item, Tables};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// All that Wren owns.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Satchel {
    /// In coins.
    pub gold: u32,
    /// None is empty, and no two are of one item.
    pub stacks: Vec<Stack>,
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Stack {
    pub item: Name,
    pub count: u32,
    /// Wren wears one of these. She wears one item of a category at most.
    pub worn: bool,
}

impl Stack {
    /// The key of the reason why one of these cannot be sold or thrown away, if there is one.
    pub fn keep_reason(&self, item: &Item) -> Option<&'static str> {
        match item.category {
            Category::Quest => Some("satchel.keep_quest"),
            _ => (self.worn && self.count == 1).then_some("satchel.keep_worn"),
        }
    }
}

impl Satchel {
    /// The stack of an item, if she has any.
    pub fn stack(&self, item: &str) -> Option<&Stack> {
        self.stacks.iter().find(|stack| stack.item == *item)
    }

    /// How many of an item she has.
    pub fn count(&self, item: &str) -> u32 {
        self.stack(item).map_or(0, |stack| stack.count)
    }

    /// Each stack with what the table says of it.
    pub fn contents<'s, 't>(
        &'s self,
        tables: &'t Tables,
    ) -> impl Iterator<Item = (&'s Stack, &'t Item)> + Clone {
        self.stacks.iter().filter_map(|stack| Some((stack, tables.items.get(&stack.item)?)))
    }

    /// The part of [`contents`](Self::contents) that she wears.
    pub fn worn<'s, 't>(
        &'s self,
        tables: &'t Tables,
    ) -> impl Iterator<Item = (&'s Stack, &'t Item)> {
        self.contents(tables).filter(|(stack, _)| stack.worn)
    }

    /// The part of [`contents`](Self::contents) that she can eat, drink or throw.
    pub fn usable<'s, 't>(
        &'s self,
        tables: &'t Tables,
    ) -> impl Iterator<Item = (&'s Stack, &'t Item)> + Clone {
        self.contents(tables).filter(|(_, item)| item.category.is_usable())
    }

    /// Puts in so many.
    pub fn add(&mut self, item: &str, count: u32) {
        match self.stacks.iter_mut().find(|stack| stack.item == *item) {
            Some(stack) => stack.count = stack.count.saturating_add(count),
            None if count > 0 => self.stacks.push(Stack { item: item.into(), count, worn: false }),
            None => {}
        }
    }

    /// Takes out so many, or as many as there are.
    pub fn remove(&mut self, item: &str, count: u32) {
        for stack in self.stacks.iter_mut().filter(|stack| stack.item == *item) {
            stack.count = stack.count.saturating_sub(count);
        }
        self.stacks.retain(|stack| stack.count > 0);
    }

    /// Puts an item on in place of the last of its category, or takes it off.
    pub fn set_worn(&mut self, item: &str, worn: bool, tables: &Tables) {
        let category = |item: &str| tables.items.get(item).map(|it| it.category);
        for stack in self.stacks.iter_mut().filter(|it| category(&it.item) == category(item)) {
            stack.worn = worn && stack.item == *item;
        }
    }

    /// Whether an item is gear that beats what she wears in its place. Charms are a matter of
    /// taste, and beat only nothing.
    fn is_upgrade(&self, item: &Item, tables: &Tables) -> bool {
        let worth = |it: &Item| i32::from(it.stats.attack) + i32::from(it.stats.defense);
        let is_better = |old| item.category != Category::Charm && worth(item) > worth(old);
        let mut same_slot = self.worn(tables).filter(|(_, old)| old.category == item.category);
        item.category.is_worn() && same_slot.all(|(_, old)| is_better(old))
    }

    /// By category, and then as the table has them.
    pub fn sort(&mut self, tables: &Tables) {
        let items = &tables.items;
        self.stacks.sort_by_key(|it| {
            (items.get(&it.item).map(|it| it.category), items.position(&it.item))
        });
    }
}

/// Gives Wren an item. She puts it on if it is better than what she wears.
#[command(cheat)]
pub fn give(cx: &mut Cx, id: Name, count: Option<u32>) -> Result<(), Error> {
    let (tables, count) = (cx.catalog(), count.unwrap_or(1));
    let item = tables.items.find(&id)?;
    let is_equipped = cx.state.satchel.is_upgrade(item, tables);
    cx.state.satchel.add(&id, count);
    if is_equipped {
        cx.state.satchel.set_worn(&id, true, tables);
    }
    cx.play(if is_equipped { "equip" } else { "item" });
    events::send(cx, GameEvent::ItemGained { item, count, is_equipped });
    Ok(())
}

/// Takes an item from Wren, if she has it.
#[command(cheat)]
pub fn take(cx: &mut Cx, id: Name, count: Option<u32>) -> Result<(), Error> {
    cx.catalog().items.find(&id)?;
    cx.state.satchel.remove(&id, count.unwrap_or(1));
    Ok(())
}

/// Gives Wren coins.
#[command(cheat)]
pub fn earn(cx: &mut Cx, coins: u32) {
    cx.state.satchel.gold = cx.state.satchel.gold.saturating_add(coins);
    cx.play("coin");
    events::send(cx, GameEvent::CoinsGained(coins));
}

/// Takes coins from Wren, as far as she has them.
#[command(cheat)]
pub fn pay(cx: &mut Cx, coins: u32) {
    cx.state.satchel.gold = cx.state.satchel.gold.saturating_sub(coins);
    cx.play("coin");
}
