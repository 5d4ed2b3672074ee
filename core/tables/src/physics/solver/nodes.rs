//! The bodies that have contacts. They are numbered in the order of their rows, so that reading
//! them from their tables, and writing them back, goes through memory once and forward.

use crate::physics::body::{Kind, Material, Motion};
use crate::physics::integrate;
use crate::physics::narrow::Collision;
use crate::physics::plan::{Moves, StepInput};
use crate::physics::settings::{StepContext, Surface};
use crate::table::{Place, Table};
use alloc::vec::Vec;
use miniflow_base::{Entity, Vec2, sort::reserve_total};

/// What setting up a constraint reads of a body. Node 0 stands for the walls.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Node {
    pub(super) entity: Entity,
    /// 1 over its mass, or 0 if nothing can push it.
    pub(super) inverse_mass: f32,
    /// The part of its velocity that comes from this step's acceleration.
    pub(super) velocity_gain: Vec2,
    pub(super) surface: Surface,
}

impl Node {
    #[inline]
    fn new(material: Material, motion: Motion, context: &StepContext) -> Self {
        let inverse_mass = if motion.kind == Kind::Dynamic { 1.0 / material.mass } else { 0.0 };
        Self { inverse_mass, surface: context.surface(material), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }
}

const WORD: usize = u32::BITS as usize;

/// Which of 32 rows have a node, and the number of the first that has.
#[derive(Clone, Copy, Default)]
struct Word {
    rows: u32,
    first: u32,
}

/// Finds a row's node. At two bits a row it stays in the cache, where a list of numbers would not.
#[derive(Default)]
pub(super) struct Numbering {
    /// All are empty between steps.
    words: Vec<Word>,
    /// The first word of each table.
    starts: Vec<usize>,
}

#[inline(always)]
pub(super) fn order_of(place: Place) -> (usize, usize) {
    (place.table(), place.row())
}

impl Numbering {
    #[inline(always)]
    fn locate(&self, place: Place) -> (usize, u32) {
        (self.starts[place.table()] + place.row() / WORD, 1 << (place.row() % WORD))
    }

    /// Returns whether it is new.
    #[inline(always)]
    fn mark(&mut self, place: Place) -> bool {
        let (word, bit) = self.locate(place);
        let rows = &mut self.words[word].rows;
        core::mem::replace(rows, *rows | bit) & bit == 0
    }

    /// Numbers the bodies of some collisions from 1, and lists the place of each node.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        collisions: &[Collision],
        tables: &[Table],
        places: &mut Vec<Place>,
    ) {
        /// Up to so many, sorting their bodies is quicker than reading the words of a large table.
        const FEW: usize = 32;
        self.starts.clear();
        let mut count = 0;
        for table in tables {
            self.starts.push(count);
            count += table.active.div_ceil(WORD);
        }
        self.words.resize(count, Word::default());
        places.clear();
        reserve_total(places, (collisions.len() * 2).min(count * WORD) + 1);
        places.push(Place::default());
        let all = collisions.iter().flat_map(|it| [it.active, it.passive]);
        if collisions.len() <= FEW {
            for place in all {
                if self.mark(place) {
                    let before = places[1..].partition_point(|it| order_of(*it) < order_of(place));
                    places.insert(1 + before, place);
                }
            }
            for (node, place) in places.iter().enumerate().skip(1).rev() {
                let word = self.locate(*place).0;
                self.words[word].first = node as u32;
            }
            return;
        }
        all.for_each(|place| _ = self.mark(place));
        for (index, (table, start)) in tables.iter().zip(&self.starts).enumerate() {
            let words = &mut self.words[*start..][..table.active.div_ceil(WORD)];
            for (word, first_row) in words.iter_mut().zip((0..).step_by(WORD)) {
                word.first = places.len() as u32;
                let mut rows = word.rows;
                places.extend((0..rows.count_ones()).map(|_| {
                    let row = first_row + rows.trailing_zeros() as usize;
                    rows &= rows.wrapping_sub(1);
                    Place::new(index, row)
                }));
            }
        }
    }

    #[inline(always)]
    pub(super) fn node(&self, place: Place) -> u32 {
        let (word, bit) = self.locate(place);
        let Word { rows, first } = self.words[word];
        first + (rows & (bit - 1)).count_ones()
    }

    pub(super) fn clear(&mut self, places: &[Place]) {
        if places.len() > self.words.len() / 8 {
            return self.words.fill(Word::default());
        }
        for place in places {
            let word = self.locate(*place).0;
            self.words[word].rows = 0;
        }
    }
}

/// Splits sorted places by their tables. Gives where each part starts, and the part.
pub(super) fn by_table(mut places: &[Place]) -> impl Iterator<Item = (usize, &[Place])> {
    let count = places.len();
    core::iter::from_fn(move || {
        let (table, start) = (places.first()?.table(), count - places.len());
        Some((start, places.split_off(..places.partition_point(|it| it.table() == table))?))
    })
}

/// Reads the nodes and the velocities of some rows of one table.
#[inline(never)]
pub(super) fn read(
    (input, moves): (&StepInput, &[Moves]),
    places: &[Place],
    (nodes, velocities): (&mut [Node], &mut [Vec2]),
) {
    let (context, index) = (input.context, places[0].table());
    let (table, moves) = (&input.tables[index], &moves[index]);
    let (body, core) = (&table.rest.body, &table.core);
    let rows = places.iter().map(|place| place.row()).zip(nodes.iter_mut().zip(velocities));
    let motion = body.motion.default_value();
    if body.are_moved_alike() && motion.kind == Kind::Dynamic && input.view.is_none() {
        let shared = Node::new(body.material.default_value(), motion, context);
        let gravity = context.settings.gravity * motion.gravity_scale;
        let (entities, accelerations) = (&core.entity[..], &core.acceleration[..]);
        for (row, (node, velocity)) in rows {
            let velocity_gain = (accelerations[row].get() + gravity) * context.dt;
            *node = Node { entity: entities[row].get(), velocity_gain, ..shared };
            *velocity = moves.velocity[row];
        }
        return;
    }
    for (row, (node, velocity)) in rows {
        let (me, motion) = (table.row(row), body.motion.get(row));
        *node = Node {
            entity: me.entity(),
            velocity_gain: integrate::velocity_gain(me, context),
            ..Node::new(body.material.get(row), motion, context)
        };
        *velocity = match motion.kind {
            // What holds it up may not have been looked for, so it keeps its course.
            Kind::Dynamic if input.view.is_some_and(|view| !view.encloses(me.bounds())) => {
                node.inverse_mass = 0.0;
                moves.velocity[row] - node.velocity_gain
            }
            Kind::Dynamic => moves.velocity[row],
            Kind::Kinematic => moves.travel[row] * context.inverse_dt,
            Kind::Fixed => Vec2::ZERO,
        };
    }
}
