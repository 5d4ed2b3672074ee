use miniflow_base::Vec2;

/// How the virtual screen grows to fit a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole factor that fits, so that all pixels are the same size.
    #[default]
    Whole,
    /// As far as it fits.
    Fit,
}

/// How a picture's pixels are enlarged and turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// As sharp squares, for pixel art.
    #[default]
    Nearest,
    /// Blended with their neighbours, for all other art.
    Smooth,
}

/// The virtual screen: the picture that a game draws, whatever the size of its window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// In virtual pixels.
    pub width: u32,
    /// In virtual pixels.
    pub height: u32,
    /// How it grows.
    pub scaling: Scaling,
    /// How pictures are sampled.
    pub filter: Filter,
    /// Whether the world is drawn on the art's own grid of pixels, and then enlarged. Otherwise
    /// motion, rotation, curves and light use the window's pixels.
    pub low_resolution: bool,
}

impl Default for Screen {
    /// 320 × 180, which fills every common 16:9 display by a whole factor.
    fn default() -> Self {
        Self::new(320, 180)
    }
}

impl Screen {
    /// A screen that grows by whole factors.
    pub const fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            scaling: Scaling::Whole,
            filter: Filter::Nearest,
            low_resolution: false,
        }
    }

    /// Width and height.
    pub const fn size(self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// Where it lies in a window of so many real pixels. It shrinks to fit a smaller window.
    #[doc(hidden)]
    pub fn letterbox(self, window: [u32; 2]) -> Letterbox {
        let screen = [self.width.max(1) as f32, self.height.max(1) as f32];
        let window = window.map(|side| side.max(1));
        let fit = (window[0] as f32 / screen[0]).min(window[1] as f32 / screen[1]);
        let whole = self.scaling == Scaling::Whole && fit >= 1.0;
        let scale = if whole { libm::floorf(fit) } else { fit };
        let size = [0, 1].map(|i| ((screen[i] * scale + 0.5) as u32).clamp(1, window[i]));
        Letterbox { corner: [0, 1].map(|i| (window[i] - size[i]) / 2), size, scale }
    }
}

/// The part of a window that the virtual screen covers. The rest is black.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    /// Its top left corner, in real pixels.
    pub corner: [u32; 2],
    /// Its size, in real pixels.
    pub size: [u32; 2],
    /// Real pixels to one virtual pixel.
    pub scale: f32,
}

impl Letterbox {
    /// The virtual point under a real one. Points on the bars lie outside the screen.
    pub fn to_virtual(self, point: Vec2) -> Vec2 {
        (point - Vec2::new(self.corner[0] as f32, self.corner[1] as f32)) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_centred_and_fits_any_window() {
        let whole = Screen::default();
        let fit = Screen { scaling: Scaling::Fit, ..whole };
        for (screen, window, corner, size, scale) in [
            (whole, [1920, 1080], [0, 0], [1920, 1080], 6.0),
            (whole, [1000, 700], [20, 80], [960, 540], 3.0),
            (whole, [160, 400], [0, 155], [160, 90], 0.5),
            (whole, [0, 0], [0, 0], [1, 1], 1.0 / 320.0),
            (fit, [800, 600], [0, 75], [800, 450], 2.5),
        ] {
            let letterbox = screen.letterbox(window);
            assert_eq!(letterbox, Letterbox { corner, size, scale });
            let point = Vec2::new(40.0, 20.0);
            let real = point * scale + Vec2::from(corner.map(|it| it as f32));
            assert_eq!(letterbox.to_virtual(real), point);
        }
    }
}
