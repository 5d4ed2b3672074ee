//! The moving and sorting of the players that are in Rust and have no entities of their own.

use crate::avx2::with_avx2;
use crate::script::{self, FRAMES_A_PICTURE, HALF, PICTURES, SCREEN, bounce};

/// A sprite's corners in the order of [`QUAD`], from 0 to 1.
pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
pub const QUAD: [usize; 6] = [0, 1, 2, 0, 2, 3];

/// A sprite with a look of its own. It turns by a complex product, which spares it a sine.
#[derive(Clone, Copy)]
pub struct Spinner {
    pub center: [f32; 2],
    speed: [f32; 2],
    /// From its centre to the middle of its right side.
    axis: [f32; 2],
    turn: [f32; 2],
    pub tint: [u8; 4],
    first_picture: u32,
}

impl Spinner {
    #[inline(always)]
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let ([x, y], [a, b]) = (self.center, self.axis);
        CORNERS
            .map(|corner| corner.map(|it| 2.0 * it - 1.0))
            .map(|[u, v]| [x + a * u - b * v, y + b * u + a * v])
    }
}

/// Sprites with a look each.
pub struct Spinners {
    all: Vec<Spinner>,
    /// The key and the index of each, from back to front.
    order: Vec<(i32, u32)>,
    spare: Vec<(i32, u32)>,
    frame: u32,
}

impl Spinners {
    /// `None` if the sprites are all alike.
    pub fn load() -> Option<Self> {
        let spinner = |([x, y, dx, dy], look): ([f32; 4], script::Look)| Spinner {
            center: [x, y],
            speed: [dx, dy],
            axis: [look.angle.cos() * HALF, look.angle.sin() * HALF],
            turn: [look.spin.cos(), look.spin.sin()],
            tint: look.tint,
            first_picture: look.first_picture,
        };
        let all: Vec<_> = script::scene().into_iter().zip(script::looks()).map(spinner).collect();
        (!all.is_empty()).then(|| Self {
            order: vec![(0, 0); all.len()],
            spare: Vec::new(),
            all,
            frame: 0,
        })
    }

    pub fn advance(&mut self) {
        with_avx2(
            #[inline(always)]
            || self.move_and_sort(),
        );
    }

    #[inline(always)]
    fn move_and_sort(&mut self) {
        self.frame += 1;
        for ((it, sorted), index) in self.all.iter_mut().zip(&mut self.order).zip(0..) {
            it.speed = [0, 1].map(|axis| bounce(it.center[axis], it.speed[axis], SCREEN[axis]));
            it.center = [0, 1].map(|axis| it.center[axis] + it.speed[axis]);
            let ([a, b], [c, d]) = (it.axis, it.turn);
            it.axis = [a * c - b * d, a * d + b * c];
            *sorted = (key(&it.center), index);
        }
        crate::radix::sort(&mut self.order, &mut self.spare, |(key, _)| *key);
    }

    /// From back to front, each with the corners of its picture in the sheet.
    #[inline(always)]
    pub fn sorted(&self) -> impl ExactSizeIterator<Item = (&Spinner, [[f32; 2]; 4])> + Clone {
        self.order.iter().map(|(_, index)| {
            let it = &self.all[*index as usize];
            let picture = (it.first_picture + self.frame / FRAMES_A_PICTURE) % PICTURES;
            (it, CORNERS.map(|[u, v]| [(picture as f32 + u) / PICTURES as f32, v]))
        })
    }
}

/// From 1024 to 2048 a number's bits count in 8192ths.
#[inline(always)]
fn key([_, y]: &[f32; 2]) -> i32 {
    (y + 1024.0).to_bits() as i32 >> 3
}

/// Sprites that are all alike.
pub struct Flock {
    /// The centres, from back to front.
    pub sorted: Vec<[f32; 2]>,
    spare: Vec<[f32; 2]>,
    centers: Vec<[f32; 2]>,
    speeds: Vec<[f32; 2]>,
}

impl Flock {
    pub fn load() -> Self {
        let (centers, speeds): (Vec<_>, _) =
            script::scene().into_iter().map(|[x, y, dx, dy]| ([x, y], [dx, dy])).unzip();
        Self { sorted: centers.clone(), spare: Vec::new(), centers, speeds }
    }

    pub fn advance(&mut self) {
        with_avx2(
            #[inline(always)]
            || self.move_and_sort(),
        );
    }

    #[inline(always)]
    fn move_and_sort(&mut self) {
        for (at, speed) in self.centers.iter_mut().zip(&mut self.speeds) {
            *speed = [0, 1].map(|axis| bounce(at[axis], speed[axis], SCREEN[axis]));
            *at = [0, 1].map(|axis| at[axis] + speed[axis]);
        }
        self.sorted.copy_from_slice(&self.centers);
        crate::radix::sort(&mut self.sorted, &mut self.spare, key);
    }
}

#[inline(always)]
pub fn corners([x, y]: [f32; 2]) -> [[f32; 2]; 4] {
    CORNERS.map(|[u, v]| [x + (2.0 * u - 1.0) * HALF, y + (2.0 * v - 1.0) * HALF])
}
