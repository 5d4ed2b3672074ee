//! Which bodies of a declared pair touch, or are about to.

use super::batch::{Batch, Lists};
use super::broad::{Index, usual_size};
use super::contact::Pair;
use super::gather::Scene;
use super::meeting::Solid;
use super::shape::Plane;
use super::sieve::Sieve;
use super::walls::meet;
use crate::table::Me;
use crate::table::{Place, Table};
use alloc::{boxed::Box, vec::Vec};
use miniflow_base::{Bounds, math::simd, sort::Buckets};

/// Up to this many bodies on the smaller side, testing all pairs is quicker than sorting.
const FEW: usize = 6;

/// Two bodies that touch or may. The plane faces the active one.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Sorts as their entities do.
    pub(super) key: u64,
    pub(super) active: Place,
    pub(super) passive: Place,
    pub(super) plane: Plane,
}

#[inline(always)]
pub(super) fn row_at(tables: &[Table], place: Place) -> Me<'_> {
    tables[place.table()].row(place.row())
}

/// The memory with which touches are found.
#[derive(Default)]
pub(super) struct Finder {
    sides: [Vec<Solid>; 2],
    index: Index,
    sieve: Sieve,
    /// Made when first needed, as each snapshot has a finder of its own.
    lists: Option<Box<Lists>>,
    touches: Vec<Touch>,
    buckets: Buckets<Touch>,
}

impl Finder {
    /// The bodies of a pair that touch, in the order of their entities.
    #[inline]
    pub(super) fn find(&mut self, scene: Scene, pair: &Pair) -> &[Touch] {
        let counts = [scene.count(pair.active), scene.count(pair.passive)];
        self.touches.clear();
        if counts[0] > 0 && counts[1] > 0 {
            self.search(scene, pair, usize::from(counts[0] > counts[1]));
        }
        &self.touches
    }

    /// `fewer` is the side that has fewer rows.
    #[inline(never)]
    fn search(&mut self, scene: Scene, pair: &Pair, fewer: usize) {
        let Self { sides, index, sieve, lists, touches, buckets } = self;
        let (groups, is_mutual) = ([pair.active, pair.passive], pair.active == pair.passive);
        let (lists, mut is_sifted) = (lists.get_or_insert_default(), false);
        scene.gather(groups[fewer], None, &mut sides[fewer]);
        if !is_mutual {
            let [active, passive] = &mut *sides;
            let (few, many) = if fewer == 0 { (active, passive) } else { (passive, active) };
            is_sifted = few.len() > FEW && scene.gather_sifted(groups[1 - fewer], few, sieve, many);
            if !is_sifted {
                let Some(area) = few.iter().map(Solid::bounds).reduce(Bounds::union) else {
                    return;
                };
                scene.gather(groups[1 - fewer], Some(area), many);
            }
        }
        let (sides, response) = ([&*sides[0], &sides[usize::from(!is_mutual)]], pair.response);
        let mut batch = Batch { scene, response, sides, is_mutual, lists, count: 0, touches };
        if is_mutual {
            near_each_other(&mut batch, index)
        } else {
            near_others(&mut batch, index, sieve, is_sifted)
        }
        batch.flush();
        buckets.sort(touches, |touch| touch.key);
        touches.dedup_by_key(|touch| touch.key);
    }
}

#[inline(never)]
fn build(index: &mut Index, scene: Scene, solids: &[Solid], search_size: Option<f32>) {
    simd::run(
        scene.use_vector,
        #[inline(always)]
        || index.build(solids, Solid::bounds, search_size),
    );
}

/// The places of the solids whose boxes meet that of one.
#[inline(always)]
fn near<'a>(one: &Solid, all: &'a [Solid]) -> impl Iterator<Item = usize> + use<'a> {
    let area = one.bounds();
    (0..all.len()).filter(move |place| meet(area, all[*place].bounds()))
}

/// Each pair is in the order of the list, so that a result cannot depend on how it was found.
fn near_each_other(batch: &mut Batch, index: &mut Index) {
    let solids = batch.sides[0];
    if solids.len() > FEW * 3 {
        build(index, batch.scene, solids, None);
        let report = |a: usize, b: usize| {
            if a != b {
                batch.push(a.min(b), a.max(b));
            }
        };
        return index.pairs_within(|it| solids[it].bounds(), report);
    }
    for (a, solid) in solids.iter().enumerate() {
        near(solid, &solids[a + 1..]).for_each(|beyond| batch.push(a, a + 1 + beyond));
    }
}

fn near_others(batch: &mut Batch, index: &mut Index, sieve: &mut Sieve, is_sifted: bool) {
    let (scene, swaps) = (batch.scene, batch.sides[0].len() > batch.sides[1].len());
    let (few, many) = (batch.sides[usize::from(swaps)], batch.sides[usize::from(!swaps)]);
    let mut report = |of_many: usize, of_few: usize| {
        let (active, passive) = if swaps { (of_many, of_few) } else { (of_few, of_many) };
        batch.push(active, passive);
    };
    if few.len() > FEW && many.len() > FEW * 4 {
        let search_size = usual_size(many.len(), |it| many[it].bounds());
        build(index, scene, few, Some(search_size));
        let ids = match is_sifted {
            true => sieve.pass_all(many.len()),
            false => sieve.sift((few, Solid::bounds), many.iter().map(Solid::bounds), search_size),
        };
        return index.pairs_with(ids, |id| many[id].bounds(), report);
    }
    for (of_few, solid) in few.iter().enumerate() {
        near(solid, many).for_each(|of_many| report(of_many, of_few));
    }
}
