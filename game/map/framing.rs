//! Keeps Wren above the dialogue box.

use crate::Cx;
use miniflow_core::prelude::*;

/// Pixels from the foot of the screen to her feet that leave her clear of the box, in large text too.
const CLEARANCE: f32 = 78.0;
/// Pixels a second at which the view slides.
const SPEED: f32 = 240.0;

/// Lets the camera go past the map's lower edge during a talk. The box hides most of the gap.
pub fn keep_in_view(wren: Me, cx: &mut Cx) {
    let Some(mut edge) = cx.level().map(|level| level.bounds().max.y) else { return };
    if cx.is_talking() {
        edge = edge.max(wren.position().y + CLEARANCE);
    }
    let step = SPEED * cx.time.delta();
    if let Some(bounds) = &mut cx.camera.bounds {
        bounds.max.y = math::move_toward(bounds.max.y, edge, step);
    }
}
