//! Chests.

use crate::progress::satchel;
use crate::{Cx, Rpg};
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Chest {
    pub item: Name,
    /// How many of the item, if more than one.
    pub count: u32,
    pub gold: u32,
    pub open: bool,
}

impl Class for Chest {
    const BODY: Body = Body::rect(14.0, 14.0).fixed();
    const LOOK: Look = Look::sprite("things/chest:shut");
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        cx.walls().add(Wall::rect(me.bounds()));
        cx.show(me, ("things/chest", if self.open { "open" } else { "shut" }));
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        if core::mem::replace(&mut self.open, true) {
            return;
        }
        cx.show(me, "things/chest:open");
        cx.play("chest");
        cx.globals.add("chests_opened", 1);
        if self.gold > 0 {
            satchel::earn(cx, self.gold);
        }
        if !self.item.is_empty()
            && let Err(error) = satchel::give(cx, self.item.clone(), Some(self.count.max(1)))
        {
            cx.warn(error);
        }
    }

    fn check(&self, check: &mut Check<Rpg>) {
        if !self.item.is_empty() {
            check.report(check.catalog().items.find(&self.item));
        }
    }
}
