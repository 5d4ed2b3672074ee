//! Tests the pairs that the broad phase reports, many at once.
//!
//! One test is a long chain of arithmetic, of which a processor overlaps few. With each number of
//! the colliders in a list of its own, eight take the time of one.

use super::contact::Response;
use super::gather::Scene;
use super::meeting::{self, Glance, Solid};
use super::narrow::{Touch, row_at};
use super::shape::Plane;
use alloc::vec::Vec;
use core::array::from_fn;
use miniflow_base::{
    Vec2,
    math::{
        select,
        simd::{self, Four},
    },
};

const SIZE: usize = 128;
/// Pairs in a vector register. A batch is filled up to whole ones with what the last left.
const LANES: usize = 8;
const FOUND: u32 = 1;
const UNSURE: u32 = 2;

/// The memory of a batch.
pub(super) struct Lists {
    pairs: [[u32; 2]; SIZE],
    /// For each side, the numbers of its solids.
    numbers: [[[f32; SIZE]; 6]; 2],
    /// The normal's x and y, and the gap.
    planes: [[f32; SIZE]; 3],
    verdicts: [u32; SIZE],
}

impl Default for Lists {
    fn default() -> Self {
        let numbers = [[[0.0; SIZE]; 6]; 2];
        Self { pairs: [[0; 2]; SIZE], numbers, planes: [[0.0; SIZE]; 3], verdicts: [0; SIZE] }
    }
}

impl Lists {
    #[inline(always)]
    fn plane(&self, lane: usize) -> Plane {
        let [x, y, gap] = &self.planes;
        Plane { normal: Vec2::new(x[lane], y[lane]), gap: gap[lane] }
    }

    #[inline(always)]
    fn note(&mut self, lane: usize, Glance { nearest, is_found, is_unsure }: Glance) {
        let ([x, y, gaps], Plane { normal, gap }) = (&mut self.planes, nearest);
        (x[lane], y[lane], gaps[lane]) = (normal.x, normal.y, gap);
        let is_found = is_found & normal.is_finite() & gap.is_finite();
        self.verdicts[lane] = u32::from(is_found) * FOUND + u32::from(is_unsure) * UNSURE;
    }

    #[inline(always)]
    fn glance(&mut self, count: usize, glance: impl Fn(&Solid, &Solid) -> Glance) {
        for lane in 0..count.next_multiple_of(LANES).min(SIZE) {
            let solid = |side: usize| Solid::from_numbers(|it| self.numbers[side][it][lane]);
            let glance = glance(&solid(0), &solid(1));
            self.note(lane, glance);
        }
    }

    /// The lanes with this verdict.
    #[inline(always)]
    fn lanes<'a>(&self, count: usize, verdict: u32, room: &'a mut [u8; SIZE]) -> &'a [u8] {
        let mut kept = 0;
        for (lane, own) in self.verdicts[..count].iter().enumerate() {
            room[kept % SIZE] = lane as u8;
            kept += usize::from(*own == verdict);
        }
        &room[..kept]
    }
}

/// Saves up pairs of solids, and lists those that touch.
pub(super) struct Batch<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) response: Response,
    /// The active and the passive solids.
    pub(super) sides: [&'a [Solid]; 2],
    /// Whether both sides are one group, so that either body may be the active one.
    pub(super) is_mutual: bool,
    pub(super) lists: &'a mut Lists,
    pub(super) count: usize,
    pub(super) touches: &'a mut Vec<Touch>,
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, active: usize, passive: usize) {
        self.lists.pairs[self.count % SIZE] = [active as u32, passive as u32];
        self.count += 1;
        if self.count == SIZE {
            self.flush();
        }
    }

    #[inline(never)]
    pub(super) fn flush(&mut self) {
        let count = core::mem::take(&mut self.count).min(SIZE);
        if count == 0 {
            return;
        }
        let Self { scene, response, sides, is_mutual, .. } = *self;
        let solids = |[a, b]: [u32; 2]| [&sides[0][a as usize], &sides[1][b as usize]];
        let (lists, room) = (&mut *self.lists, &mut [0; SIZE]);
        for (side, numbers) in lists.numbers.iter_mut().enumerate() {
            for (run, pairs) in
                lists.pairs.as_chunks::<4>().0[..count.div_ceil(4)].iter().enumerate()
            {
                // The pairs beyond the count are old, and their solids may be gone.
                let solid = |lane: usize| sides[side].get(pairs[lane][side] as usize);
                let rows = from_fn(|lane| solid(lane).unwrap_or(&sides[side][0]).numbers());
                let [a, b, c, d] = Four::transpose(rows.map(|[a, b, c, d, ..]| [a, b, c, d]));
                let [_, _, e, f] = Four::transpose(rows.map(|[.., c, d, e, f]| [c, d, e, f]));
                for (list, four) in numbers.iter_mut().zip([a, b, c, d, e, f]) {
                    list.as_chunks_mut().0[run] = four.0;
                }
            }
        }
        simd::run(
            scene.use_vector,
            #[inline(always)]
            || match response {
                Response::Sense => lists.glance(
                    count,
                    #[inline(always)]
                    #[expect(clippy::redundant_closure, reason = "a function is not inlined")]
                    |a, b| meeting::glance_to_sense(a, b),
                ),
                Response::Block => lists.glance(
                    count,
                    #[inline(always)]
                    move |a, b| meeting::glance_to_block(a, b, scene.down),
                ),
            },
        );
        for lane in lists.lanes(count, UNSURE, room).iter().map(|it| *it as usize % SIZE) {
            let [active, passive] = solids(lists.pairs[lane]);
            let plane = match response {
                Response::Sense => meeting::look_to_sense(active, passive),
                Response::Block => meeting::look_to_block(active, passive, lists.plane(lane)),
            };
            let (nearest, is_found) = (plane.unwrap_or_default(), plane.is_some());
            lists.note(lane, Glance { nearest, is_found, is_unsure: false });
        }
        self.touches.extend(lists.lanes(count, FOUND, room).iter().map(|lane| {
            let lane = *lane as usize % SIZE;
            let ([a, b], Plane { normal, gap }) = (solids(lists.pairs[lane]), lists.plane(lane));
            let number =
                |solid: &Solid| u64::from(row_at(scene.tables, solid.place).entity().index());
            let (first, second) = (number(a), number(b));
            let swaps = is_mutual & (first > second);
            Touch {
                key: select(swaps, second << 32 | first, first << 32 | second),
                active: select(swaps, b.place, a.place),
                passive: select(swaps, a.place, b.place),
                plane: Plane { normal: [normal, Vec2::ZERO - normal][usize::from(swaps)], gap },
            }
        }));
    }
}
