//! What a save holds, and the commands by which maps and dialogue change it.

pub mod dungeon;
pub mod hero;
pub mod quests;
pub mod satchel;
pub mod saves;
pub mod trade;

pub use dungeon::Visit;
pub use hero::Hero;
pub use satchel::Satchel;

use crate::Cx;
use miniflow_core::Name;
use miniflow_core::text::TextBuffer;

/// The name of a global such as `:likes.odile`, made without allocating.
pub fn global(family: &str, id: &str) -> Name {
    Name::from(&*TextBuffer::of(format_args!("{family}.{id}")))
}

/// Sets up a new game.
pub fn begin(cx: &mut Cx) {
    let tables = cx.catalog();
    cx.forget_progress();
    cx.state.visit = None;
    cx.state.wants_autosave = false;
    cx.state.hero.heal(u32::MAX, tables);
    cx.state.satchel.gold = tables.rules.starting_gold;
    cx.state.next_event = tables.rules.paces_between_events.0.into();
    if let Some((id, quest)) = tables.quests.iter().next()
        && let Some((stage, _)) = quest.stages.iter().next()
    {
        cx.globals.set(&global("quest", id), stage);
        cx.state.active_quest = id.into();
    }
}
