//! The size and arrangement of a map's cells.

use super::Node;
use crate::level::{Axis, Grid, Orientation, RenderOrder, Skew, Stagger, limits};
use miniflow_base::Error;

pub(super) fn read(map: Node<'_>) -> Result<Grid, Error> {
    let stagger = Stagger {
        axis: map.choice("staggeraxis", &[("y", Axis::Y), ("x", Axis::X)])?,
        even: map.choice("staggerindex", &[("odd", false), ("even", true)])?,
        side: 0,
        has_even_size: true,
    };
    let mut orientation = map.choice(
        "orientation",
        &[
            ("orthogonal", Orientation::Orthogonal),
            ("isometric", Orientation::Isometric),
            ("staggered", Orientation::Staggered(stagger)),
            ("hexagonal", Orientation::Hexagonal(stagger)),
            ("oblique", Orientation::Oblique(Skew { x: 0, y: 0 })),
        ],
    )?;
    if let Orientation::Hexagonal(stagger) = &mut orientation {
        stagger.side = map.count("hexsidelength", limits::IMAGE_SIDE)?;
        stagger.has_even_size = !is_from_1_10_1_on(map);
    } else if let Orientation::Oblique(lean) = &mut orientation {
        *lean = Skew { x: skew(map, "skewx")?, y: skew(map, "skewy")? };
    }
    let render_order = map.choice(
        "renderorder",
        &[
            ("right-down", RenderOrder::RightDown),
            ("right-up", RenderOrder::RightUp),
            ("left-down", RenderOrder::LeftDown),
            ("left-up", RenderOrder::LeftUp),
        ],
    )?;
    let has_rows = matches!(orientation, Orientation::Orthogonal | Orientation::Oblique(_));
    // Zigzag grids round their cells down to even sizes.
    let least = if has_rows || orientation == Orientation::Isometric { 1 } else { 2 };
    let side = |name| map.require(name, |field| field.integer_in(least..=limits::IMAGE_SIDE));
    let cells = |name| map.require(name, |field| field.integer_in(0..=limits::CELLS as u32));
    let grid = Grid {
        orientation,
        render_order: if has_rows { render_order } else { RenderOrder::RightDown },
        width: cells("width")?,
        height: cells("height")?,
        tile_width: side("tilewidth")?,
        tile_height: side("tileheight")?,
        infinite: map.flag("infinite", false)?,
    };
    if let Orientation::Oblique(Skew { x, y }) = orientation
        && i64::from(x) * i64::from(y) >= i64::from(grid.tile_width) * i64::from(grid.tile_height)
    {
        return Err(Error::new("the skew leaves the cells flat or inside out; make it smaller"));
    }
    Ok(grid)
}

fn skew(map: Node<'_>, name: &str) -> Result<i32, Error> {
    let most = limits::IMAGE_SIDE as i32;
    Ok(map.get(name, |field| field.integer_in(-most..=most))?.unwrap_or(0))
}

/// Whether Tiled 1.10.1 or a later one saved the map. Old development builds have a year there.
fn is_from_1_10_1_on(map: Node<'_>) -> bool {
    let version = map.text("tiledversion").unwrap_or_default();
    let mut numbers = version.trim().split(|it: char| !it.is_ascii_digit());
    let version = [(); 3].map(|()| numbers.next().and_then(|it| it.parse().ok()).unwrap_or(0_u32));
    ([1, 10, 1]..[2000, 0, 0]).contains(&version)
}
