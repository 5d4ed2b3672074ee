//! The loops that generated code asks for. Each is compiled once for each class or system,
//! with the hook inlined.

use super::Simulation;
use crate::math::simd;
use crate::scene::SceneStorage;
use crate::schema::{Around, visit};
use crate::table::Table;
use crate::{Class, Cx, Entity, Game, Me};
use core::ops::Range;

/// `lazy_think` runs once in this many ticks.
const LAZY_TICKS: u32 = 10;

/// The hook's call for each row. It is a function of its own so that the compiler is told that
/// `table` and `data` overlap nothing, which lets it vectorise.
#[inline(always)]
fn each_row<C: Class>(
    table: &Table,
    data: &mut [C],
    rows: Range<usize>,
    cx: &mut Cx<C::Game>,
    hook: impl Fn(&mut C, Me, &mut Cx<C::Game>),
) {
    table.assert_rows(rows.end);
    assert!(rows.end <= data.len());
    for row in rows {
        let (this, others) = Around::split(data, 0, row);
        hook(this, table.row(row), &mut cx.lending([C::lend(others), Default::default()]));
    }
}

/// `Class::interact` in the form of the other hooks.
pub fn interact<C: Class>(this: &mut C, me: Me, cx: &mut Cx<C::Game>) {
    if let Some(by) = cx.body(cx.shared.user) {
        this.interact(me, by, cx);
    }
}

impl<G: Game> Simulation<G> {
    /// Runs `work` with a class's data out of its place, so that hooks can have `&mut self`.
    #[inline(always)]
    pub(super) fn with_data<C: Class<Game = G>>(&mut self, work: impl FnOnce(&mut Self, &mut [C])) {
        let mut data = C::of_mut(&mut self.scene.storage.classes).lend();
        work(self, &mut data);
        C::of_mut(&mut self.scene.storage.classes).take_back(data);
    }

    /// As `with_data`, for a loop that a probe is told of.
    #[inline(always)]
    pub(super) fn in_zone<C: Class<Game = G>>(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&mut Self, &mut [C]),
    ) {
        self.shared.zones.begin_class(name, G::CLASSES[C::TABLE].name);
        self.with_data(work);
        self.shared.zones.end();
    }

    /// Runs a hook on some settled rows.
    pub fn each<C: Class<Game = G>>(
        &mut self,
        rows: Range<usize>,
        hook: impl Fn(&mut C, Me, &mut Cx<G>),
    ) {
        self.each_in_zone("other hooks", rows, hook);
    }

    #[inline(always)]
    fn each_in_zone<C: Class<Game = G>>(
        &mut self,
        name: &'static str,
        rows: Range<usize>,
        hook: impl Fn(&mut C, Me, &mut Cx<G>),
    ) {
        self.in_zone(name, |sim, data| {
            let mut cx = sim.cx();
            each_row(&cx.tables[C::TABLE], data, rows, &mut cx, hook);
        });
    }

    /// Runs a class's `think` on its rows in play, with AVX2 where there is that.
    pub fn think<C: Class<Game = G>>(&mut self) {
        let rows = self.scene.tables[C::TABLE].active;
        if rows == 0 {
            return;
        }
        self.begin_hook(G::CLASSES[C::TABLE].name, "think");
        self.in_zone("think", |sim, data: &mut [C]| {
            let Cx {
                state,
                input,
                rng,
                globals,
                camera,
                time,
                tables,
                inbox,
                catalog,
                storage,
                shared,
                ..
            } = sim.cx();
            simd::run_on(
                shared.vector,
                &tables[C::TABLE],
                data,
                state,
                #[inline(always)]
                move |table, data, state| {
                    let mut cx = Cx {
                        state,
                        input,
                        rng,
                        globals,
                        camera,
                        time,
                        tables,
                        inbox,
                        catalog,
                        storage,
                        shared,
                        lent: Default::default(),
                    };
                    each_row(table, data, 0..rows, &mut cx, C::think);
                },
            );
        });
        self.end_loop();
    }

    /// Runs a class's `lazy_think` on the entities whose turn it is.
    pub fn lazy_think<C: Class<Game = G>>(&mut self) {
        let rows = self.scene.tables[C::TABLE].active;
        if rows == 0 {
            return;
        }
        // A handle's index never changes, where a row does.
        let turn = (self.scene.time.awake_ticks() % u64::from(LAZY_TICKS)) as u32;
        self.begin_hook(G::CLASSES[C::TABLE].name, "lazy_think");
        self.each_in_zone("lazy_think", 0..rows, |this: &mut C, me, cx| {
            if me.entity().index() % LAZY_TICKS == turn {
                this.lazy_think(me, cx);
            }
        });
        self.end_loop();
    }

    #[inline]
    pub(super) fn end_loop(&mut self) {
        self.end_cause();
        self.settle();
    }

    /// Runs something once, as a loop of its own.
    pub fn rule(&mut self, name: &'static str, rule: impl FnOnce(&mut Cx<G>)) {
        self.begin_named("the rule", name);
        rule(&mut self.cx());
        self.end_loop();
    }

    /// The same for a hook of [`Game`].
    pub(super) fn game_hook(&mut self, name: &'static str, hook: impl FnOnce(&mut Cx<G>)) {
        self.begin_hook("Game", name);
        hook(&mut self.cx());
        self.end_loop();
    }

    /// Runs a system on each entity in play that has all these components, both when the loop
    /// starts and when its turn comes.
    #[inline]
    pub fn system(&mut self, name: &str, components: &[usize], system: impl Fn(Me, &mut Cx<G>)) {
        self.begin_named("the system", name);
        let storage = &self.scene.storage;
        let owners = |id: &usize| {
            visit!(Component T = *id, |storage: &'v SceneStorage<G>| -> &'v [Entity] {
                T::of(&storage.components).owners()
            })
        };
        let matches = |storage: &SceneStorage<G>, entity| {
            components.iter().all(|id| storage.signatures.has::<G>(entity, *id))
        };
        let fewest = components.iter().filter_map(owners).min_by_key(|owners| owners.len());
        let mut entity_queue = core::mem::take(&mut self.entity_queue);
        entity_queue.extend(fewest.unwrap_or_default().iter().filter(|it| matches(storage, **it)));
        let mut cx = self.cx();
        for entity in entity_queue.drain(..) {
            if let Some(me) =
                cx.body(entity).filter(|me| me.is_in_play() && matches(cx.storage, entity))
            {
                system(me, &mut cx);
            }
        }
        drop(cx);
        self.entity_queue = entity_queue;
        self.end_loop();
    }
}
