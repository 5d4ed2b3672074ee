//! The cells of a grid that lie in a box, as straight lines in the order in which Tiled draws them.

use miniflow_base::Bounds;
use miniflow_level::level::{Axis, Grid, Orientation, RenderOrder, Stagger};

/// The first column and row, then the last of each.
pub(crate) type CellBox = [i32; 4];

/// Cells at one height on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub first: [i32; 2],
    pub step: [i32; 2],
    pub count: i32,
}

/// Far beyond any map, yet sums of two such columns or rows cannot overflow.
const FARTHEST: f32 = (1 << 28) as f32;

/// `corners` in steps of the grid. On an isometric one, those count x - y and x + y.
fn in_steps(grid: &Grid, corners: Bounds) -> CellBox {
    let zero = grid.cell_bounds(0, 0).min;
    let Bounds { min, max } = match grid.orientation {
        Orientation::Oblique(_) => {
            let steps = corners.corners().map(|corner| grid.unskew(corner - zero));
            Bounds::from_points(steps).unwrap_or_default()
        }
        _ => Bounds::new((corners.min - zero) / grid.step(), (corners.max - zero) / grid.step()),
    };
    // A shifted row or column is half a step from where this puts it.
    let slack = if grid.stagger().is_some() { 0.5 } else { 0.0 };
    [
        (min.x - slack).ceil(),
        (min.y - slack).ceil(),
        (max.x + slack).floor(),
        (max.y + slack).floor(),
    ]
    .map(|steps| steps.clamp(-FARTHEST, FARTHEST) as i32)
}

/// The part of `extent` that holds every cell whose box has its top left corner in `corners`.
pub(crate) fn cells_near(grid: &Grid, corners: Bounds, extent: CellBox) -> CellBox {
    let [mut left, mut top, mut right, mut bottom] = in_steps(grid, corners);
    if grid.orientation == Orientation::Isometric {
        [left, top, right, bottom] =
            [left + top, top - right, right + bottom, bottom - left].map(|twice| twice >> 1);
    }
    [left.max(extent[0]), top.max(extent[1]), right.min(extent[2]), bottom.min(extent[3])]
}

/// Visits the cells of `extent` whose boxes have their top left corner in or just by `corners`.
pub(crate) fn for_each_line(
    grid: &Grid,
    corners: Bounds,
    extent: CellBox,
    mut visit: impl FnMut(Line),
) {
    let [left, top, right, bottom] = cells_near(grid, corners, extent);
    if left > right || top > bottom {
        return;
    }
    let mut line = |first, step, count| {
        if count > 0 {
            visit(Line { first, step, count });
        }
    };
    if grid.orientation == Orientation::Isometric {
        let [least, highest, most, lowest] = in_steps(grid, corners);
        for sum in highest.max(left + top)..=lowest.min(right + bottom) {
            let first = ((sum + least + 1) >> 1).max(left).max(sum - bottom);
            let last = ((sum + most) >> 1).min(right).min(sum - top);
            line([first, sum - first], [1, -1], last - first + 1);
        }
    } else if let Some(stagger @ Stagger { axis: Axis::X, .. }) = grid.stagger() {
        for y in top..=bottom {
            for shifted in [false, true] {
                let first = left + i32::from(stagger.shifts(left, y) != shifted);
                line([first, y], [2, 0], (right - first + 2) / 2);
            }
        }
    } else {
        let leftward = matches!(grid.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let upward = matches!(grid.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let (x, step) = if leftward { (right, -1) } else { (left, 1) };
        // No two cells of a row that slopes are at one height.
        let length = if grid.skew().y == 0.0 { right - left + 1 } else { 1 };
        for y in (0..=bottom - top).map(|row| if upward { bottom - row } else { top + row }) {
            for part in 0..(right - left + 1) / length {
                line([x + part * step, y], [step, 0], length);
            }
        }
    }
}
