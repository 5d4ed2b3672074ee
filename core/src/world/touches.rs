//! The loops over contacts. Each is compiled once for each pair, with its hooks inlined.

use super::Simulation;
use crate::physics::{Contact, Group, Phase};
use crate::scene::SceneStorage;
use crate::schema::{Around, borrow_component, paired_groups, return_component, visit};
use crate::{Class, Component, Cx, Entity, Game, Me, Touches, TouchesAny, table};

/// Runs the hooks that a contact calls for. The two traits have the same ones.
macro_rules! call_hooks {
    ($trait:ident, $this:ident, $me:ident, $other:ident, $it:ident, $contact:ident, $cx:ident) => {
        if $contact.phase == Phase::Exit {
            $trait::exit($this, $me, $other, $it, $cx);
        } else if [$me, $it].iter().all(|side| !side.is_destroyed() && side.is_in_play()) {
            if $contact.phase == Phase::Enter {
                $trait::enter($this, $me, $other, $it, $cx);
            }
            $trait::touch($this, $me, $other, $it, $cx);
        }
    };
}

impl<G: Game> Simulation<G> {
    /// Runs a pair's hooks on its contacts in these phases, which are those that it has hooks for.
    #[inline]
    pub fn touch<A: Touches<B, Game = G>, B: Class<Game = G>>(
        &mut self,
        pair: usize,
        phases: &[Phase],
    ) {
        if phases.is_empty() || self.contacts(pair).is_empty() {
            return;
        }
        self.begin_pair(pair);
        self.in_zone("touch", |sim, actives: &mut [A]| {
            if A::TABLE != B::TABLE {
                return sim.with_data(|sim, passives: &mut [B]| {
                    sim.each_contact(pair, phases, |me, it, contact, cx| {
                        let (this, those) = Around::split(actives, 0, me.row);
                        let (other, others) = Around::split(passives, 0, it.row);
                        let cx = &mut cx.lending([A::lend(those), B::lend(others)]);
                        call_hooks!(Touches, this, me, other, it, contact, cx);
                    });
                });
            }
            sim.each_contact(pair, phases, |me, it, contact, cx| {
                // Each half of the rows holds one of the two.
                let middle = me.row.max(it.row);
                let (low, high) = actives.split_at_mut(middle);
                let (low, high) = ((low, 0), (high, middle));
                let (mine, its) = if me.row < it.row { (low, high) } else { (high, low) };
                let (this, those) = Around::split(mine.0, mine.1, me.row);
                // `A` and `B` are one class, which the generated enum can tell the compiler.
                let mut same = A::lend(Around::whole(its.0, its.1));
                if let Some(passives) = B::lent_mut(&mut same) {
                    let (other, others) = passives.split_at(it.row);
                    let cx = &mut cx.lending([A::lend(those), B::lend(others)]);
                    call_hooks!(Touches, this, me, other, it, contact, cx);
                }
            });
        });
        self.end_loop();
    }

    /// As [`touch`](Self::touch), for a class against a component.
    #[inline]
    pub fn touch_class_component<A: Class<Game = G> + TouchesAny<B>, B: Component<Game = G>>(
        &mut self,
        pair: usize,
        phases: &[Phase],
    ) {
        if phases.is_empty() || self.contacts(pair).is_empty() {
            return;
        }
        self.begin_pair(pair);
        self.in_zone("touch", |sim, actives: &mut [A]| {
            sim.each_contact(pair, phases, |me, it, contact, cx| {
                let (this, those) = Around::split(actives, 0, me.row);
                let cx = &mut cx.lending([A::lend(those), Default::default()]);
                with_component(it, contact, cx, |other: &mut B, cx| {
                    call_hooks!(TouchesAny, this, me, other, it, contact, cx)
                });
            });
        });
        self.end_loop();
    }

    /// As [`touch`](Self::touch), for a component against a class.
    #[inline]
    pub fn touch_component_class<A: Component<Game = G> + TouchesAny<B>, B: Class<Game = G>>(
        &mut self,
        pair: usize,
        phases: &[Phase],
    ) {
        if phases.is_empty() || self.contacts(pair).is_empty() {
            return;
        }
        self.begin_pair(pair);
        self.in_zone("touch", |sim, passives: &mut [B]| {
            sim.each_contact(pair, phases, |me, it, contact, cx| {
                let (other, others) = Around::split(passives, 0, it.row);
                let cx = &mut cx.lending([B::lend(others), Default::default()]);
                with_component(me, contact, cx, |this: &mut A, cx| {
                    call_hooks!(TouchesAny, this, me, other, it, contact, cx)
                });
            });
        });
        self.end_loop();
    }

    /// As [`touch`](Self::touch), for two components.
    #[inline]
    pub fn touch_components<A: Component<Game = G> + TouchesAny<B>, B: Component<Game = G>>(
        &mut self,
        pair: usize,
        phases: &[Phase],
    ) {
        if phases.is_empty() || self.contacts(pair).is_empty() {
            return;
        }
        self.begin_pair(pair);
        self.shared.zones.begin_class("touch", G::COMPONENTS[A::ID]);
        self.each_contact(pair, phases, |me, it, contact, cx| {
            with_component(me, contact, cx, |this: &mut A, cx| {
                with_component(it, contact, cx, |other: &mut B, cx| {
                    call_hooks!(TouchesAny, this, me, other, it, contact, cx)
                });
            });
        });
        self.shared.zones.end();
        self.end_loop();
    }

    /// Tells the physics which entities have each component that is in a pair.
    #[inline]
    pub(super) fn list_paired_components(&self) {
        let (tables, storage) = (&self.scene.tables, &self.scene.storage);
        for (place, group) in paired_groups::<G>().enumerate() {
            if let Group::Component(id) = group
                && !paired_groups::<G>().take(place).any(|earlier| earlier == group)
            {
                let owners = visit!(Component T = id, |storage: &'v SceneStorage<G>| -> &'v [Entity] {
                    T::of(&storage.components).owners()
                });
                let find = |entity: &Entity| table::find(tables, &self.shared.slots, *entity);
                storage.physics.set_members(id, owners.unwrap_or_default().iter().filter_map(find));
            }
        }
    }

    #[inline]
    fn begin_pair(&mut self, pair: usize) {
        if self.shared.is_traced() {
            let name = |group| match group {
                Group::Table(table) => G::CLASSES[table].name,
                Group::Component(id) => G::COMPONENTS[id],
                Group::Layer(_) => "a layer",
            };
            let [active, passive] = [G::PAIRS[pair].active, G::PAIRS[pair].passive].map(name);
            self.begin_named("a contact hook of", &alloc::format!("{active} with {passive}"));
        }
    }

    #[inline]
    fn contacts(&self, pair: usize) -> &[Contact] {
        let physics = &self.scene.storage.physics;
        if self.is_ending_contacts { physics.destroy_exits(pair) } else { physics.contacts(pair) }
    }

    #[inline]
    fn each_contact(
        &mut self,
        pair: usize,
        phases: &[Phase],
        mut work: impl FnMut(Me, Me, Contact, &mut Cx<G>),
    ) {
        for index in 0.. {
            let Some(&contact) = self.contacts(pair).get(index) else { break };
            if !phases.contains(&contact.phase) {
                continue;
            }
            self.shared.contact = Some(contact);
            let mut cx = self.cx();
            if let Some((me, it)) = cx.body(contact.active).zip(cx.body(contact.passive)) {
                work(me, it, contact, &mut cx);
            }
        }
        self.shared.contact = None;
    }
}

/// Lends an entity's component to a hook. If it has been detached, only an exit is still run.
#[inline]
fn with_component<T: Component>(
    me: Me,
    contact: Contact,
    cx: &mut Cx<T::Game>,
    hook: impl FnOnce(&mut T, &mut Cx<T::Game>),
) {
    if contact.phase == Phase::Exit || cx.has::<T>(me) {
        let mut component = borrow_component::<T>(me, cx);
        hook(&mut component, cx);
        return_component(component, me, cx);
    }
}
