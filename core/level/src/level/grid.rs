use super::Transform;
use miniflow_base::{Bounds, Vec2};
use smallvec::SmallVec;

/// The size and arrangement of a map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// How cells are arranged.
    pub orientation: Orientation,
    /// Which corner is drawn first. Always `RightDown` unless the map is orthogonal or oblique.
    pub render_order: RenderOrder,
    /// Columns. An infinite map may have tiles beyond them.
    pub width: u32,
    /// Rows. An infinite map may have tiles beyond them.
    pub height: u32,
    /// A cell's width in pixels, at least 1.
    pub tile_width: u32,
    /// A cell's height in pixels, at least 1.
    pub tile_height: u32,
    /// Whether tiles may be anywhere, at negative columns and rows too.
    pub infinite: bool,
}

/// How cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in a zigzag.
    Staggered(Stagger),
    /// Hexagons in a zigzag.
    Hexagonal(Stagger),
    /// Parallelograms in rows. Tiles are not sheared, only placed so.
    Oblique(Skew),
}

/// How an oblique grid leans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skew {
    /// How many pixels each row is to the right of the one above.
    pub x: i32,
    /// How many pixels each column is below the one to its left.
    pub y: i32,
}

/// Which rows or columns are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stagger {
    /// `X` shifts every other column down, `Y` every other row to the right.
    pub axis: Axis,
    /// Whether the even ones are shifted, rather than the odd ones.
    pub even: bool,
    /// The length in pixels of a hexagon's sides along the axis. 0 for diamonds.
    pub side: u32,
    /// Whether a cell is rounded down to an even size along the axis, as before Tiled 1.10.1.
    /// Since then it is its side and two equal corners.
    pub(super) has_even_size: bool,
}

/// One of the two directions of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// The way along each row, then the way from row to row, in which cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

impl Stagger {
    /// Whether the cell is in a shifted row or column.
    #[inline]
    #[doc(hidden)]
    pub fn shifts(self, x: i32, y: i32) -> bool {
        let index = if self.axis == Axis::X { x } else { y };
        (index & 1 == 0) == self.even
    }
}

impl Grid {
    /// An endless grid of rectangles.
    #[doc(hidden)]
    pub const fn orthogonal(tile_width: u32, tile_height: u32) -> Self {
        Self {
            orientation: Orientation::Orthogonal,
            render_order: RenderOrder::RightDown,
            width: 0,
            height: 0,
            tile_width,
            tile_height,
            infinite: true,
        }
    }

    /// The zigzag of a staggered or hexagonal map.
    #[inline]
    #[doc(hidden)]
    pub fn stagger(&self) -> Option<Stagger> {
        match self.orientation {
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) => Some(stagger),
            _ => None,
        }
    }

    /// The size of the box around a cell. Zigzag grids round it down as Tiled does.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        let Some(stagger) = self.stagger() else { return self.tile_size() + self.skew().abs() };
        let round = |size: u32, axis| match stagger.axis == axis && !stagger.has_even_size {
            true => (size as i32 - (size as i32 - stagger.side as i32) % 2) as f32,
            false => (size & !1) as f32,
        };
        Vec2::new(round(self.tile_width, Axis::X), round(self.tile_height, Axis::Y))
    }

    #[inline]
    fn tile_size(&self) -> Vec2 {
        Vec2::new(self.tile_width as f32, self.tile_height as f32)
    }

    /// How far a row is to the right of the one before, and a column below. Zero unless oblique.
    #[inline]
    #[doc(hidden)]
    pub fn skew(&self) -> Vec2 {
        match self.orientation {
            Orientation::Oblique(Skew { x, y }) => Vec2::new(x as f32, y as f32),
            _ => Vec2::ZERO,
        }
    }

    /// On an oblique grid, the pixel where the lines before this column and row cross.
    #[inline]
    fn crossing(&self, column: f32, row: f32) -> Vec2 {
        Vec2::new(column, row) * self.tile_size() + Vec2::new(row, column) * self.skew()
    }

    /// On an oblique grid, the columns and rows from the first cell's corner to a pixel.
    #[doc(hidden)]
    pub fn unskew(&self, pixel: Vec2) -> Vec2 {
        let [x, y, width, height, skew_x, skew_y] = [
            pixel.x,
            pixel.y,
            self.tile_size().x,
            self.tile_size().y,
            self.skew().x,
            self.skew().y,
        ]
        .map(f64::from);
        let area = width * height - skew_x * skew_y;
        Vec2::new(
            ((x * height - y * skew_x) / area) as f32,
            ((y * width - x * skew_y) / area) as f32,
        )
    }

    /// Where the bottom left corner of a cell's tile is.
    #[inline]
    pub(super) fn tile_anchor(&self, x: i32, y: i32) -> Vec2 {
        if let Orientation::Oblique(_) = self.orientation {
            return self.crossing(x as f32, y as f32 + 1.0);
        }
        let Bounds { min, max } = self.cell_bounds(x, y);
        Vec2::new(min.x, max.y)
    }

    /// How far apart columns and rows are. On an isometric map a column is also a step down and
    /// a row a step to the left.
    #[inline]
    #[doc(hidden)]
    pub fn step(&self) -> Vec2 {
        let size = self.cell_size();
        match self.stagger() {
            Some(Stagger { axis: Axis::X, side, .. }) => {
                Vec2::new(self.corner_size().x + side as f32, size.y)
            }
            Some(Stagger { side, .. }) => Vec2::new(size.x, self.corner_size().y + side as f32),
            None if self.orientation == Orientation::Isometric => size * 0.5,
            None => self.tile_size(),
        }
    }

    /// The width and height of the corners that a cell leaves free in its box.
    #[inline]
    fn corner_size(&self) -> Vec2 {
        let side = match self.stagger() {
            Some(Stagger { axis: Axis::X, side, .. }) => Vec2::new(side as f32, 0.0),
            Some(Stagger { side, .. }) => Vec2::new(0.0, side as f32),
            None if self.orientation == Orientation::Isometric => return self.cell_size() * 0.5,
            None => return Vec2::ZERO,
        };
        let half = (self.cell_size() - side) * 0.5;
        Vec2::new(libm::truncf(half.x), libm::truncf(half.y))
    }

    /// The box around a cell. A tile stands on its bottom left corner, or on an oblique cell's own.
    #[inline]
    pub fn cell_bounds(&self, x: i32, y: i32) -> Bounds {
        let (size, step) = (self.cell_size(), self.step());
        let mut corner = Vec2::new(x as f32, y as f32);
        if self.orientation == Orientation::Isometric {
            corner = Vec2::new(corner.x - corner.y + self.height as f32 - 1.0, corner.x + corner.y);
        }
        corner = match self.orientation {
            Orientation::Oblique(_) => {
                self.crossing(corner.x, corner.y) + self.skew().min(Vec2::ZERO)
            }
            _ => corner * step,
        };
        match self.stagger().filter(|stagger| stagger.shifts(x, y)) {
            Some(Stagger { axis: Axis::X, .. }) => corner.y += size.y * 0.5,
            Some(_) => corner.x += size.x * 0.5,
            None => {}
        }
        Bounds::new(corner, corner + size)
    }

    /// The corners of a cell, clockwise: four, or six for a hexagon.
    #[doc(hidden)]
    pub fn cell_outline(&self, x: i32, y: i32) -> SmallVec<[Vec2; 8]> {
        if let Orientation::Oblique(_) = self.orientation {
            let corner = |(right, down)| self.crossing(x as f32 + right, y as f32 + down);
            return [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .into_iter()
                .map(corner)
                .collect();
        }
        let (Bounds { min, max }, corner_size) = (self.cell_bounds(x, y), self.corner_size());
        let (near, far) = (min + corner_size, max - corner_size);
        let mut corners = SmallVec::from_buf([
            Vec2::new(near.x, min.y),
            Vec2::new(far.x, min.y),
            Vec2::new(max.x, near.y),
            Vec2::new(max.x, far.y),
            Vec2::new(far.x, max.y),
            Vec2::new(near.x, max.y),
            Vec2::new(min.x, far.y),
            Vec2::new(min.x, near.y),
        ]);
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        corners
    }

    /// The column and row of the cell that holds a pixel. It may be outside the map.
    pub fn cell_at(&self, pixel: Vec2) -> (i32, i32) {
        let floor = |x: f32, y: f32| (libm::floorf(x) as i32, libm::floorf(y) as i32);
        let Vec2 { x, y } = match self.orientation {
            Orientation::Oblique(_) => self.unskew(pixel),
            _ => pixel / self.step(),
        };
        if self.orientation == Orientation::Isometric {
            let x = x - self.height as f32;
            return floor((y + x) * 0.5, (y - x) * 0.5);
        }
        let (column, row) = floor(x, y);
        let Some(stagger) = self.stagger() else { return (column, row) };
        // The pixel is in the line of cells that starts before it, unless it is in one of the
        // corners that this line leaves to the one before.
        let in_line = |column: i32, row: i32| {
            let shift = if stagger.shifts(column, row) { 0.5 } else { 0.0 };
            let shifted = floor(x - shift, y - shift);
            if stagger.axis == Axis::X { (column, shifted.1) } else { (shifted.0, row) }
        };
        let cell = in_line(column, row);
        let (bounds, corner_size) = (self.cell_bounds(cell.0, cell.1), self.corner_size());
        let (depth, aside) = (pixel - bounds.min, pixel - bounds.center());
        match stagger.axis {
            Axis::X if depth.x * corner_size.y < aside.y.abs() * corner_size.x => {
                in_line(column.saturating_sub(1), row)
            }
            Axis::Y if depth.y * corner_size.x < aside.x.abs() * corner_size.y => {
                in_line(column, row.saturating_sub(1))
            }
            _ => cell,
        }
    }

    /// The box around the cells from a first column and row up to, but without, a last.
    #[doc(hidden)]
    pub fn area_bounds(&self, [left, top, right, bottom]: [i32; 4]) -> Bounds {
        if left >= right || top >= bottom {
            return Bounds::default();
        }
        // The second line is there because it may be the shifted one.
        let edges = |first: i32, end: i32| [first, (first + 1).min(end - 1), end - 1];
        let cells = edges(left, right).into_iter().flat_map(|x| edges(top, bottom).map(|y| (x, y)));
        let corners = cells.map(|(x, y)| self.cell_bounds(x, y)).flat_map(|it| [it.min, it.max]);
        Bounds::from_points(corners).unwrap_or_default()
    }

    /// A key that sorts the cells of a layer in the order in which Tiled draws them.
    #[inline]
    #[doc(hidden)]
    pub fn draw_key(&self, x: i32, y: i32) -> (i64, i64) {
        let (column, row) = (i64::from(x), i64::from(y));
        match (self.stagger(), self.render_order) {
            (Some(stagger @ Stagger { axis: Axis::X, .. }), _) => {
                (row * 2 + i64::from(stagger.shifts(x, y)), column)
            }
            _ if self.orientation == Orientation::Isometric => (row + column, column),
            (_, RenderOrder::RightDown) => (row, column),
            (_, RenderOrder::RightUp) => (-row, column),
            (_, RenderOrder::LeftDown) => (row, -column),
            (_, RenderOrder::LeftUp) => (-row, -column),
        }
    }

    /// From the coordinates of objects to pixels. They differ on isometric and oblique maps.
    #[doc(hidden)]
    pub fn projection(&self) -> Transform {
        match self.orientation {
            Orientation::Isometric => Transform::isometric(self.cell_size(), self.height),
            Orientation::Oblique(_) => Transform {
                origin: Vec2::ZERO,
                x_axis: self.crossing(1.0, 0.0) / self.tile_size().x,
                y_axis: self.crossing(0.0, 1.0) / self.tile_size().y,
            },
            _ => Transform::IDENTITY,
        }
    }
}
