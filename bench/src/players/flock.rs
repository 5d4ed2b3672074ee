//! The moving and sorting of the players that are in Rust and have no entities of their own.

use crate::script::{self, HALF, SCREEN, bounce};

/// A sprite's corners in the order of [`QUAD`], from 0 to 1.
pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
pub const QUAD: [usize; 6] = [0, 1, 2, 0, 2, 3];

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
        for (at, speed) in self.centers.iter_mut().zip(&mut self.speeds) {
            *speed = [0, 1].map(|axis| bounce(at[axis], speed[axis], SCREEN[axis]));
            *at = [0, 1].map(|axis| at[axis] + speed[axis]);
        }
        self.sorted.copy_from_slice(&self.centers);
        // From 1024 to 2048 a number's bits count in 8192ths.
        let key = |[_, y]: &[f32; 2]| (y + 1024.0).to_bits() as i32 >> 3;
        crate::radix::sort(&mut self.sorted, &mut self.spare, key);
    }
}

#[inline(always)]
pub fn corners([x, y]: [f32; 2]) -> [[f32; 2]; 4] {
    CORNERS.map(|[u, v]| [x + (2.0 * u - 1.0) * HALF, y + (2.0 * v - 1.0) * HALF])
}
