//! Tests the pairs that the broad phase reports, many at once.
//!
//! One test is a long chain of arithmetic, of which a processor overlaps few. With the colliders
//! as a struct of arrays, eight take the time of one.

use super::collide::{self, Proxy, QuickTest};
use super::contact::Response;
use super::narrow::Collision;
use super::settings::StepContext;
use super::shape::Plane;
use alloc::vec::Vec;
use core::array::from_fn;
use miniflow_base::{
    Vec2,
    math::{
        select,
        simd::{self, F32x4},
    },
};

const CAPACITY: usize = 128;
/// Pairs in a vector register. A batch is filled up to whole ones with what the last left.
const LANES: usize = 8;
const FOUND: u32 = 1;
const NEEDS_EXACT_TEST: u32 = 2;

/// The struct of arrays of a batch.
pub(super) struct BatchArrays {
    pairs: [[u32; 2]; CAPACITY],
    /// For each side, the fields of its proxies.
    fields: [[[f32; CAPACITY]; 6]; 2],
    /// The normal's x and y, and the gap.
    planes: [[f32; CAPACITY]; 3],
    results: [u32; CAPACITY],
}

impl Default for BatchArrays {
    fn default() -> Self {
        let fields = [[[0.0; CAPACITY]; 6]; 2];
        Self {
            pairs: [[0; 2]; CAPACITY],
            fields,
            planes: [[0.0; CAPACITY]; 3],
            results: [0; CAPACITY],
        }
    }
}

impl BatchArrays {
    #[inline(always)]
    fn plane(&self, lane: usize) -> Plane {
        let [x, y, gap] = &self.planes;
        Plane { normal: Vec2::new(x[lane], y[lane]), gap: gap[lane] }
    }

    #[inline(always)]
    fn store(&mut self, lane: usize, QuickTest { nearest, is_found, needs_exact_test }: QuickTest) {
        let ([x, y, gaps], Plane { normal, gap }) = (&mut self.planes, nearest);
        (x[lane], y[lane], gaps[lane]) = (normal.x, normal.y, gap);
        let is_found = is_found & normal.is_finite() & gap.is_finite();
        self.results[lane] =
            u32::from(is_found) * FOUND + u32::from(needs_exact_test) * NEEDS_EXACT_TEST;
    }

    #[inline(always)]
    fn test_all(&mut self, count: usize, test: impl Fn(&Proxy, &Proxy) -> QuickTest) {
        for lane in 0..count.next_multiple_of(LANES).min(CAPACITY) {
            let proxy = |side: usize| Proxy::from_fields(|it| self.fields[side][it][lane]);
            let result = test(&proxy(0), &proxy(1));
            self.store(lane, result);
        }
    }

    /// The lanes with this result.
    #[inline(always)]
    fn lanes<'a>(&self, count: usize, result: u32, buffer: &'a mut [u8; CAPACITY]) -> &'a [u8] {
        let mut kept = 0;
        for (lane, own) in self.results[..count].iter().enumerate() {
            buffer[kept % CAPACITY] = lane as u8;
            kept += usize::from(*own == result);
        }
        &buffer[..kept]
    }
}

/// Buffers pairs of proxies, and lists those that touch.
pub(super) struct Batch<'a> {
    pub(super) context: &'a StepContext,
    pub(super) response: Response,
    /// The active and the passive proxies.
    pub(super) sides: [&'a [Proxy]; 2],
    /// Whether both sides are one group, so that either body may be the active one.
    pub(super) is_mutual: bool,
    pub(super) arrays: &'a mut BatchArrays,
    pub(super) count: usize,
    pub(super) collisions: &'a mut Vec<Collision>,
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, active: usize, passive: usize) {
        self.arrays.pairs[self.count % CAPACITY] = [active as u32, passive as u32];
        self.count += 1;
        if self.count == CAPACITY {
            self.flush();
        }
    }

    /// Adds a proxy of this side, and one of the other.
    #[inline(always)]
    pub(super) fn push_across(&mut self, side: usize, own: usize, other: usize) {
        let (active, passive) = if side == 0 { (own, other) } else { (other, own) };
        self.push(active, passive);
    }

    #[inline(never)]
    pub(super) fn flush(&mut self) {
        let count = core::mem::take(&mut self.count).min(CAPACITY);
        if count == 0 {
            return;
        }
        let Self { context, response, sides, is_mutual, .. } = *self;
        let proxies = |[a, b]: [u32; 2]| [&sides[0][a as usize], &sides[1][b as usize]];
        let (arrays, buffer) = (&mut *self.arrays, &mut [0; CAPACITY]);
        for (side, fields) in arrays.fields.iter_mut().enumerate() {
            for (run, pairs) in
                arrays.pairs.as_chunks::<4>().0[..count.div_ceil(4)].iter().enumerate()
            {
                // The pairs beyond the count are old, and their proxies may be gone.
                let proxy = |lane: usize| sides[side].get(pairs[lane][side] as usize);
                let rows = from_fn(|lane| proxy(lane).unwrap_or(&sides[side][0]).fields());
                let [a, b, c, d] = F32x4::transpose(rows.map(|[a, b, c, d, ..]| [a, b, c, d]));
                let [_, _, e, f] = F32x4::transpose(rows.map(|[.., c, d, e, f]| [c, d, e, f]));
                for (list, lanes) in fields.iter_mut().zip([a, b, c, d, e, f]) {
                    list.as_chunks_mut().0[run] = lanes.0;
                }
            }
        }
        let down = -context.up;
        simd::run(
            context.use_vector,
            #[inline(always)]
            || match response {
                Response::Sense => arrays.test_all(
                    count,
                    #[inline(always)]
                    #[expect(clippy::redundant_closure, reason = "a function is not inlined")]
                    |a, b| collide::quick_sensor_test(a, b),
                ),
                Response::Block => arrays.test_all(
                    count,
                    #[inline(always)]
                    move |a, b| collide::quick_blocking_test(a, b, down),
                ),
            },
        );
        for lane in
            arrays.lanes(count, NEEDS_EXACT_TEST, buffer).iter().map(|it| *it as usize % CAPACITY)
        {
            let [active, passive] = proxies(arrays.pairs[lane]);
            let plane = match response {
                Response::Sense => collide::exact_sensor_test(active, passive),
                Response::Block => {
                    collide::exact_blocking_test(active, passive, arrays.plane(lane))
                }
            };
            let (nearest, is_found) = (plane.unwrap_or_default(), plane.is_some());
            arrays.store(lane, QuickTest { nearest, is_found, needs_exact_test: false });
        }
        self.collisions.extend(arrays.lanes(count, FOUND, buffer).iter().map(|lane| {
            let lane = *lane as usize % CAPACITY;
            let ([a, b], Plane { normal, gap }) = (proxies(arrays.pairs[lane]), arrays.plane(lane));
            let (first, second) = (u64::from(a.number), u64::from(b.number));
            let swaps = is_mutual & (first > second);
            Collision {
                key: select(swaps, second << 32 | first, first << 32 | second),
                active: select(swaps, b.place, a.place),
                passive: select(swaps, a.place, b.place),
                plane: Plane { normal: [normal, Vec2::ZERO - normal][usize::from(swaps)], gap },
            }
        }));
    }
}
