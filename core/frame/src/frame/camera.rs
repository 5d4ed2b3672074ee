use super::tracking::{Tracker, Tracking};
use super::{Screen, particles::signed_unit};
use miniflow_base::data::Sparse;
use miniflow_base::{Bounds, Data, Entity, Vec2};

/// Beyond this zoom, and below its inverse, a picture shows nothing that can be recognised.
const MAX_ZOOM: f32 = 64.0;

/// Where a frame looks: the point of the world at the middle of the screen, over one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// When the tick's picture first shows.
    pub from: Vec2,
    /// One tick later.
    pub to: Vec2,
    /// Virtual pixels to one pixel of the world.
    pub zoom: f32,
}

impl View {
    /// A view that rests on `center`, without zoom.
    pub const fn still(center: Vec2) -> Self {
        Self { from: center, to: center, zoom: 1.0 }
    }

    /// The middle of the screen after a `share` of the tick.
    pub fn center(self, share: f32) -> Vec2 {
        self.from + (self.to - self.from) * share
    }
}

/// One camera's part of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its box of the virtual screen.
    pub area: Bounds,
    /// Where it looks.
    pub view: View,
    /// What the zoom gains in one tick.
    pub zoom_step: f32,
}

impl Viewport {
    /// All of the world that it may show in the course of the tick.
    pub fn seen(&self) -> Bounds {
        let View { from, to, zoom } = self.view;
        let half = self.area.size() * 0.5 / (zoom - self.zoom_step.abs()).max(zoom * 0.5);
        Bounds::new(from.min(to) - half, from.max(to) + half)
    }
}

/// The simulation's camera. Clicks are resolved against it, never against the drawn [`View`].
#[derive(Clone, Debug, PartialEq, Data)]
pub struct Camera {
    /// The point that it wants in the middle of its area.
    pub position: Vec2,
    /// The entity that `position` keeps to, while that exists.
    pub follow: Entity,
    /// It shows nothing outside this box, and centres a box that is smaller than the screen.
    pub bounds: Option<Bounds>,
    /// Virtual pixels to one pixel of the world, from 1/64 to 64.
    pub zoom: f32,
    /// The size of its area.
    screen: Vec2,
    /// The top left of its area.
    corner: Sparse<Vec2>,
    previous: Vec2,
    shake_pixels: f32,
    shake_ticks: u32,
    shake_left: u32,
    tracker: Sparse<Tracker>,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Screen::default())
    }
}

impl Camera {
    /// A camera under which the world and the screen have the same coordinates.
    #[doc(hidden)]
    pub fn new(screen: Screen) -> Self {
        let position = screen.size() * 0.5;
        Self {
            position,
            follow: Entity::NONE,
            bounds: None,
            zoom: 1.0,
            screen: screen.size(),
            corner: Sparse::default(),
            previous: position,
            shake_pixels: 0.0,
            shake_ticks: 0,
            shake_left: 0,
            tracker: Sparse::default(),
        }
    }

    /// The box of the virtual screen that it fills: all of it, at first.
    pub fn area(&self) -> Bounds {
        Bounds::from_corner(self.corner.0, self.screen)
    }

    /// Sets the box of the virtual screen that it fills. One that is not finite is refused.
    pub fn set_area(&mut self, area: Bounds) {
        if area.size().is_finite() {
            (self.corner, self.screen) = (Sparse(area.min.min(area.max)), area.size().abs());
        }
    }

    /// Cuts to a point, where setting `position` would glide there over one tick.
    pub fn jump_to(&mut self, position: Vec2) {
        (self.position, self.previous) = (position, position);
        self.tracker.0.last_seen = None;
    }

    /// How loosely it [follows](Self::follow).
    pub fn tracking(&self) -> Tracking {
        self.tracker.0.tracking
    }

    /// Gives it an offset, a dead zone, look-ahead and smoothing.
    pub fn set_tracking(&mut self, tracking: Tracking) {
        self.tracker.0.tracking = tracking;
    }

    /// Keeps up with the entity that it follows, which is `at` a point. A loose camera moves in a
    /// tick's `dt` seconds, and an exact one whenever the world has settled, with a `dt` of 0.
    #[doc(hidden)]
    pub fn keep_up(&mut self, at: Vec2, dt: f32) {
        let is_exact = self.tracking() == Tracking::EXACT;
        if is_exact && dt == 0.0 {
            self.position = at;
        } else if !is_exact && dt > 0.0 {
            let last_seen = self.tracker.0.last_seen.replace((self.follow, at));
            let from = last_seen.filter(|(entity, _)| *entity == self.follow).map_or(at, |it| it.1);
            self.position = self.tracked((from, at), dt);
        }
    }

    /// It starts from within its bounds, or it would seem to wait before it leaves their edge.
    fn tracked(&self, way: (Vec2, Vec2), dt: f32) -> Vec2 {
        self.tracking().step(self.center(), self.screen / self.clamped_zoom(), way, dt)
    }

    /// The way that it is drawn going while its entity is drawn going this `way`. If that is a
    /// prediction, `dt` seconds ahead, so is the camera's: it would trail by a tick otherwise.
    #[doc(hidden)]
    pub fn way_after(&self, way: (Vec2, Vec2), dt: Option<f32>) -> (Vec2, Vec2) {
        match dt {
            _ if self.tracking() == Tracking::EXACT => way,
            Some(dt) => (self.position, self.tracked(way, dt)),
            None => (self.previous, self.position),
        }
    }

    /// Shakes the picture by up to so many virtual pixels, dying away over `ticks`, and never past
    /// its bounds. A weaker shake does not cut a stronger one short.
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        if pixels.is_finite() && pixels >= self.shake_amplitude(self.shake_left) {
            (self.shake_pixels, self.shake_ticks, self.shake_left) = (pixels, ticks, ticks);
        }
    }

    /// Lets one tick pass. The world calls it before anything moves the camera.
    #[doc(hidden)]
    pub fn begin_tick(&mut self) {
        self.previous = self.position;
        self.shake_left = self.shake_left.saturating_sub(1);
    }

    /// The point of the world in the middle of its area: `position`, kept within `bounds`.
    pub fn center(&self) -> Vec2 {
        self.clamp_to_bounds(self.position)
    }

    /// The part of the world that is on screen.
    pub fn visible(&self) -> Bounds {
        Bounds::new(self.to_world(self.area().min), self.to_world(self.area().max))
    }

    /// The point of the virtual screen that shows a point of the world.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        (point - self.center()) * self.clamped_zoom() + self.middle()
    }

    /// The point of the world under a point of the virtual screen.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        (point - self.middle()) / self.clamped_zoom() + self.center()
    }

    /// The view for a frame. `followed` is the `from` and `to` of the followed entity's instance:
    /// moving exactly with it is what holds it still on screen.
    #[doc(hidden)]
    pub fn view(&self, followed: Option<(Vec2, Vec2)>) -> View {
        let (from, to) = followed.unwrap_or((self.previous, self.position));
        let shaken = |point, left| {
            self.clamp_to_bounds(self.clamp_to_bounds(point) + self.shake_offset(left))
        };
        View {
            from: shaken(from, self.shake_left),
            to: shaken(to, self.shake_left.saturating_sub(1)),
            zoom: self.clamped_zoom(),
        }
    }

    fn middle(&self) -> Vec2 {
        self.corner.0 + self.screen * 0.5
    }

    fn clamped_zoom(&self) -> f32 {
        if self.zoom > 0.0 { self.zoom.clamp(1.0 / MAX_ZOOM, MAX_ZOOM) } else { 1.0 }
    }

    fn clamp_to_bounds(&self, point: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return point };
        let half = self.screen * 0.5 / self.clamped_zoom();
        let (low, high) = (bounds.min + half, bounds.max - half);
        let axis = |at: f32, low: f32, high: f32| {
            if low <= high { at.clamp(low, high) } else { (low + high) * 0.5 }
        };
        Vec2::new(axis(point.x, low.x, high.x), axis(point.y, low.y, high.y))
    }

    fn shake_amplitude(&self, left: u32) -> f32 {
        self.shake_pixels * left as f32 / self.shake_ticks.max(1) as f32
    }

    fn shake_offset(&self, left: u32) -> Vec2 {
        let direction = Vec2::new(signed_unit(left), signed_unit(!left));
        direction * (self.shake_amplitude(left) / self.clamped_zoom())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_bounds_and_centres_a_small_level() {
        let bounds = Some(Bounds::new(Vec2::ZERO, Vec2::new(1000.0, 100.0)));
        let mut camera = Camera { bounds, position: Vec2::splat(-50.0), ..Camera::default() };
        assert_eq!(camera.center(), Vec2::new(160.0, 50.0));
        camera.zoom = 2.0;
        assert_eq!(camera.visible(), Bounds::new(Vec2::ZERO, Vec2::new(160.0, 90.0)));
        assert_eq!(camera.to_screen(Vec2::splat(10.0)), Vec2::splat(20.0));
        assert_eq!(camera.to_world(Vec2::splat(20.0)), Vec2::splat(10.0));
        for invalid in [0.0, -1.0, f32::NAN] {
            camera.zoom = invalid;
            assert_eq!(camera.view(None).zoom, 1.0);
        }
    }

    #[test]
    fn a_shake_in_a_corner_shows_nothing_beyond_the_bounds() {
        let bounds = Bounds::new(Vec2::ZERO, Vec2::splat(1000.0));
        let mut camera = Camera { bounds: Some(bounds), ..Camera::default() };
        camera.shake(8.0, 20);
        let centers = [(); 20].map(|()| {
            camera.begin_tick();
            camera.view(None).from
        });
        assert!(centers.iter().all(|it| bounds.encloses(Bounds::from_center(*it, camera.screen))));
        assert!(centers.iter().any(|it| *it != camera.center()));
    }

    #[test]
    fn a_shake_is_continuous_dies_away_and_leaves_clicks_alone() {
        let mut camera = Camera::default();
        let rest = camera.view(None);
        camera.shake(4.0, 10);
        camera.shake(1.0, 2);
        for _ in 0..10 {
            let view = camera.view(None);
            assert!(view != rest && (view.from - rest.from).length() < 6.0);
            assert_eq!(camera.to_world(Vec2::ONE), Vec2::ONE);
            camera.begin_tick();
            assert_eq!(camera.view(None).from, view.to);
        }
        assert_eq!(camera.view(None), rest);
    }
}
