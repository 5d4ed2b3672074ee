//! What every player does. A player is a program that shows bouncing sprites in a window.
//!
//! Its folder has the sprite, and `scene.bin`: four `f32` for each sprite, its centre and its
//! pixels a frame. It draws one frame and prints a line. Then it reads numbers: for each it draws so
//! many frames and prints a line, and for 0 that line is its answer.
//!
//! If the folder also has `looks.bin`, with a [`Look`] for each, every sprite has a tint of its own,
//! turns at its own speed, and is at its own step of an animation, from the sheet `balls.png`.

pub const SCREEN: [f32; 2] = [1280.0, 720.0];
/// Half a sprite's side.
pub const HALF: f32 = 8.0;

pub fn scene() -> Vec<[f32; 4]> {
    let bytes = std::fs::read("scene.bin").unwrap();
    let numbers: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    numbers.as_chunks().0.to_vec()
}

/// The pictures side by side in the sheet, and the frames for which each shows.
pub const PICTURES: u32 = 4;
pub const FRAMES_A_PICTURE: u32 = 4;

#[derive(Clone, Copy)]
pub struct Look {
    /// In radians.
    pub angle: f32,
    /// What the angle gains in a frame.
    pub spin: f32,
    pub tint: [u8; 4],
    pub first_picture: u32,
}

/// Empty if the sprites are all alike.
pub fn looks() -> Vec<Look> {
    let bytes = std::fs::read("looks.bin").unwrap_or_default();
    let look = |&[angle, spin, tint, first]: &[[u8; 4]; 4]| Look {
        angle: f32::from_ne_bytes(angle),
        spin: f32::from_ne_bytes(spin),
        tint,
        first_picture: u32::from_ne_bytes(first),
    };
    bytes.as_chunks().0.as_chunks().0.iter().map(look).collect()
}

/// The speed along an axis, turned around at the screen's edge.
#[inline(always)]
pub fn bounce(at: f32, speed: f32, side: f32) -> f32 {
    if ((at < HALF) & (speed < 0.0)) | ((at > side - HALF) & (speed > 0.0)) {
        -speed
    } else {
        speed
    }
}

pub struct Script {
    frames_left: u32,
}

impl Script {
    pub const NEW: Self = Self { frames_left: 1 };

    /// Returns when another frame is wanted. `drawn` has the centres in the order of drawing.
    pub fn frame_shown(&mut self, drawn: impl ExactSizeIterator<Item = [f32; 2]> + Clone) {
        self.frames_left -= 1;
        if self.frames_left == 0 {
            println!("shown");
        }
        while self.frames_left == 0 {
            let Some(Ok(line)) = std::io::stdin().lines().next() else { std::process::exit(0) };
            self.frames_left = line.parse().unwrap();
            if self.frames_left == 0 {
                let across: f64 = drawn.clone().map(|[x, _]| f64::from(x)).sum();
                // Any other order makes this smaller.
                let ranked = drawn.clone().zip(1..).map(|([_, y], n)| f64::from(y) * f64::from(n));
                println!("{} {across} {}", drawn.len(), ranked.sum::<f64>());
            }
        }
    }
}
