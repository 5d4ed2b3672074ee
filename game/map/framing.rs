//! Keeps Wren above the dialogue box, and both her and whom she talks to clear of its choices.

use crate::Cx;
use crate::ui::dialogue;
use miniflow_core::prelude::*;

/// Pixels from the foot of the screen to her feet that leave her clear of the box, in large text too.
const CLEARANCE: f32 = 78.0;
/// Pixels a second at which the view slides.
const SPEED: f32 = 240.0;
/// A person's picture around their feet, with a margin to each side.
const FIGURE: Bounds = Bounds::new(Vec2::new(-12.0, -21.0), Vec2::new(12.0, 0.0));

/// Lets the camera go past the map's lower and right edges during a talk. The box and the choices
/// hide most of the gap.
pub fn keep_in_view(wren: Me, cx: &mut Cx) {
    let Some((map, mut bounds)) = cx.level().map(|it| it.bounds()).zip(cx.camera.bounds) else {
        return;
    };
    let (step, view) = (SPEED * cx.time.delta(), cx.camera.visible());
    let clearance = if cx.is_talking() { wren.position().y + CLEARANCE } else { map.max.y };
    bounds.max.y = math::move_toward(bounds.max.y, map.max.y.max(clearance), step);

    let width = view.size().x;
    let overlap = overlap_with_choices(wren, cx);
    if overlap > 0.0 {
        bounds.min.x = view.min.x + overlap.min(step);
    } else if cx.line().is_none() {
        // It waits for the last line, or it would swing to and fro with each topic.
        let left_at_rest = (cx.camera.position.x - width / 2.0).min(map.max.x - width);
        let left = bounds.min.x - step;
        bounds.min.x = if left > left_at_rest.max(map.min.x) { left } else { map.min.x };
    }
    let is_shifted = bounds.min.x > map.min.x;
    bounds.max.x = if is_shifted { map.max.x.max(bounds.min.x + width) } else { map.max.x };
    cx.camera.bounds = Some(bounds);
}

/// Whole pixels by which the view must go right to uncover both people, without losing either.
fn overlap_with_choices(wren: Me, cx: &Cx) -> f32 {
    let Some(panel) = cx.line().and_then(|_| dialogue::choices_area(cx)) else { return 0.0 };
    let panel = Bounds::new(cx.camera.to_world(panel.min), cx.camera.to_world(panel.max));
    let view = cx.camera.visible();
    let partner = cx.talk_partner().and_then(|it| cx.body(it)).map(Me::position);
    let feet = partner.filter(|it| view.contains(*it)).into_iter().chain([wren.position()]);
    let (mut overlap, mut room) = (0.0, f32::MAX);
    for figure in feet.map(|at| Bounds::new(at + FIGURE.min, at + FIGURE.max)) {
        if figure.max.y > panel.min.y && figure.min.y < panel.max.y {
            overlap = math::max(overlap, figure.max.x - panel.min.x);
        }
        room = room.min(figure.min.x - view.min.x);
    }
    math::floor(room.min(overlap))
}
