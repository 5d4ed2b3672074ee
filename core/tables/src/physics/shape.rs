//! Distances and sweeps. Each is asked of a point, against the obstacle grown by the body's shape.

use miniflow_base::{
    Bounds, Vec2,
    math::{self, Segment, max, min, select},
};

/// How far a body may sink into a wall, in pixels, and still count as only touching it. It covers
/// rounding, so it grows far from the origin. Without it, bodies snag on the joints of tiles.
#[inline]
pub(super) fn skin(position: Vec2) -> f32 {
    0.01 + max(position.x.abs(), position.y.abs()) * 5e-7
}

/// A box with rounded corners. A collider has either no radius or no box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hull {
    half: Vec2,
    pub(super) radius: f32,
}

impl Hull {
    #[inline]
    pub(super) fn rect(half: Vec2) -> Self {
        Self { half, radius: 0.0 }
    }

    #[inline]
    pub(super) fn circle(radius: f32) -> Self {
        Self { half: Vec2::ZERO, radius }
    }

    /// The box that reaches so far, or the circle in it.
    #[inline(always)]
    pub(super) fn within(extent: Vec2, is_round: bool) -> Self {
        let half = Vec2::new(select(is_round, 0.0, extent.x), select(is_round, 0.0, extent.y));
        Self { half, radius: select(is_round, extent.x, 0.0) }
    }

    /// From the centre to the corner of the box around it.
    #[inline]
    pub(super) fn extent(self) -> Vec2 {
        self.half + Vec2::splat(self.radius)
    }

    #[inline]
    pub(super) fn bounds(self, center: Vec2) -> Bounds {
        Bounds::new(center - self.extent(), center + self.extent())
    }

    /// The box around all that it covers on a move.
    #[inline]
    pub(super) fn swept(self, from: Vec2, travel: Vec2) -> Bounds {
        let (to, extent) = (from + travel, self.extent());
        Bounds::new(from.min(to) - extent, from.max(to) + extent)
    }

    /// How far it reaches along a direction of length 1.
    #[inline]
    pub(super) fn reach(self, direction: Vec2) -> f32 {
        self.half.dot(direction.abs()) + self.radius
    }

    #[inline]
    pub(super) fn at_least(self, extent: f32) -> Self {
        if self.radius > 0.0 {
            Self::circle(max(self.radius, extent))
        } else {
            Self::rect(self.half.max(Vec2::splat(extent)))
        }
    }
}

/// The line that parts a body from an obstacle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    /// Toward the body, with length 1.
    pub(super) normal: Vec2,
    /// How far the body is from it. Negative where they overlap.
    pub(super) gap: f32,
}

/// Where a moving body meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// The gap is the one at the start of the move.
    pub(super) plane: Plane,
    /// The share of the move at which the body gets through the skin, which puts hits in order.
    /// It is negative if the body starts beyond the skin.
    pub(super) time: f32,
}

/// The space between two parallel lines.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    axis: Vec2,
    low: f32,
    high: f32,
}

impl Slab {
    #[inline]
    fn plane(self) -> Plane {
        let before = self.low > -self.high;
        Plane { normal: self.axis * select(before, -1.0, 1.0), gap: max(self.low, -self.high) }
    }
}

/// The first point of a ray from zero that is deeper than `skin` in all the slabs.
#[inline]
fn enter_slabs<const N: usize>(slabs: [Slab; N], travel: Vec2, skin: f32) -> Option<Hit> {
    let (mut hit, mut exit) = (Hit { plane: Plane::default(), time: f32::MIN }, f32::MAX);
    for Slab { axis, low, high } in slabs {
        let speed = axis.dot(travel);
        let (near, far, normal) =
            if speed < 0.0 { (-high, -low, axis) } else { (low, high, -axis) };
        if speed == 0.0 {
            if near + skin >= 0.0 || far - skin <= 0.0 {
                return None;
            }
            continue;
        }
        let time = (near + skin) / speed.abs();
        exit = min(exit, (far - skin) / speed.abs());
        if time > hit.time {
            hit = Hit { plane: Plane { normal, gap: near }, time };
        }
    }
    (hit.time < exit && exit > 0.0).then_some(hit)
}

/// Something that a point at zero must stay out of.
pub(super) trait Obstacle: Copy {
    /// The nearest way in, or out.
    fn separation(self) -> Plane;

    /// Where a ray gets through the skin, however far away. Of a negative time, only the sign
    /// counts.
    fn enter(self, travel: Vec2, skin: f32) -> Option<Hit>;

    /// As seen from another point.
    fn seen_from(self, point: Vec2) -> Self;

    /// What stops a move. Grazing the skin does not, but a move that only ends in it is stopped.
    #[inline]
    fn sweep(self, travel: Vec2, skin: f32) -> Option<Hit> {
        let hit = self.enter(travel, skin)?;
        if hit.time < 0.0 {
            let plane = self.separation();
            return Some(Hit { plane, time: min(plane.gap, -f32::MIN_POSITIVE) });
        }
        let crosses = hit.plane.gap + hit.plane.normal.dot(travel) < 0.0;
        let arrives = || hit.time <= 1.0 || self.seen_from(travel).separation().gap < skin;
        (crosses && arrives()).then_some(hit)
    }
}

/// A rounded box: what any box or circle is to any other.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    low: Vec2,
    high: Vec2,
    pub(super) radius: f32,
}

impl RoundedBox {
    /// A box, to a body at `position`.
    #[inline]
    pub(super) fn of_bounds(bounds: Bounds, hull: Hull, position: Vec2) -> Self {
        let (low, high) = (bounds.min - hull.half, bounds.max + hull.half);
        Self { low: low - position, high: high - position, radius: hull.radius }
    }

    /// A body that is `offset` away from another.
    #[inline]
    pub(super) fn of_bodies(offset: Vec2, a: Hull, b: Hull) -> Self {
        let half = a.half + b.half;
        Self { low: offset - half, high: offset + half, radius: a.radius + b.radius }
    }

    /// The nearest point of the box without its radius, and that radius.
    #[inline(always)]
    pub(super) fn core(self) -> (Vec2, f32) {
        (Vec2::ZERO.max(self.low).min(self.high), self.radius)
    }

    #[inline]
    fn slabs(self, margin: f32) -> [Slab; 2] {
        [
            Slab { axis: Vec2::RIGHT, low: self.low.x - margin, high: self.high.x + margin },
            Slab { axis: Vec2::DOWN, low: self.low.y - margin, high: self.high.y + margin },
        ]
    }

    /// The nearer side across, and the nearer side down, without the radius.
    #[inline]
    pub(super) fn sides(self) -> [Plane; 2] {
        let [across, down] = self.slabs(0.0);
        [across.plane(), down.plane()]
    }

    #[inline]
    fn enter_corner(self, corner: Vec2, travel: Vec2, skin: f32) -> Option<Hit> {
        let (radius, length) = (self.radius - skin, travel.length());
        if length == 0.0 {
            let inside = corner.length_squared() < radius * radius;
            return inside.then_some(Hit { plane: Plane::default(), time: -1.0 });
        }
        let direction = travel / length;
        let (along, aside) = (direction.dot(corner), direction.cross(corner));
        let half_chord = math::sqrt(max(radius * radius - aside * aside, 0.0));
        (half_chord > 0.0 && along + half_chord > 0.0).then(|| {
            let normal = (direction * half_chord + direction.perpendicular() * aside) / -radius;
            let plane = Plane { normal, gap: -normal.dot(corner) - self.radius };
            // A corner comes a little late, so that at a joint the next tile's side always wins.
            let delay = if along >= half_chord { skin * 0.05 } else { 0.0 };
            Hit { plane, time: (along - half_chord + delay) / length }
        })
    }
}

impl Obstacle for RoundedBox {
    #[inline(always)]
    fn separation(self) -> Plane {
        /// Pixels. Anything shorter has no direction that can be trusted.
        const TINY: f32 = 1e-6;
        let [across, down] = self.sides();
        let nearest = if (across.gap > TINY) & (down.gap > TINY) {
            let away = across.normal * across.gap + down.normal * down.gap;
            let gap = away.length();
            Plane { normal: away / gap, gap }
        } else {
            let pick = |a, b| select(across.gap > down.gap, a, b);
            let normal = Vec2::new(
                pick(across.normal.x, down.normal.x),
                pick(across.normal.y, down.normal.y),
            );
            Plane { normal, gap: pick(across.gap, down.gap) }
        };
        Plane { gap: nearest.gap - self.radius, ..nearest }
    }

    #[inline]
    fn enter(self, travel: Vec2, skin: f32) -> Option<Hit> {
        if self.radius > skin && self.low == self.high {
            return self.enter_corner(self.low, travel, skin);
        }
        let hit = enter_slabs(self.slabs(self.radius), travel, skin)?;
        let point = travel * max(hit.time, 0.0);
        let corner = point.clamp(self.low, self.high);
        let is_side = |speed: f32, at: f32, corner: f32| at == corner && speed == 0.0;
        let Vec2 { x, y } = hit.plane.normal * select(hit.time < 0.0, 0.0, 1.0);
        if self.radius <= skin || is_side(x, point.x, corner.x) || is_side(y, point.y, corner.y) {
            return Some(hit);
        }
        self.enter_corner(corner, travel, skin)
    }

    #[inline]
    fn seen_from(self, point: Vec2) -> Self {
        Self { low: self.low - point, high: self.high - point, ..self }
    }
}

/// What a segment is to a box.
#[derive(Clone, Copy)]
pub(super) struct Hexagon([Slab; 3]);

impl Hexagon {
    pub(super) fn new(edge: Segment, hull: Hull, position: Vec2) -> Self {
        let bounds = Bounds::new(edge.start.min(edge.end), edge.start.max(edge.end));
        let [across, down] = RoundedBox::of_bounds(bounds, hull, position).slabs(0.0);
        let axis = direction(edge).perpendicular();
        let (middle, reach) = (axis.dot(edge.start - position), hull.reach(axis));
        Self([Slab { axis, low: middle - reach, high: middle + reach }, across, down])
    }
}

fn direction(edge: Segment) -> Vec2 {
    let direction = edge.start.direction_to(edge.end);
    if direction == Vec2::ZERO { Vec2::RIGHT } else { direction }
}

impl Obstacle for Hexagon {
    fn separation(self) -> Plane {
        let [a, b, c] = self.0.map(Slab::plane);
        [b, c].into_iter().fold(a, |best, plane| if plane.gap > best.gap { plane } else { best })
    }

    fn enter(self, travel: Vec2, skin: f32) -> Option<Hit> {
        enter_slabs(self.0, travel, skin)
    }

    fn seen_from(self, point: Vec2) -> Self {
        Self(self.0.map(|Slab { axis, low, high }| Slab {
            axis,
            low: low - axis.dot(point),
            high: high - axis.dot(point),
        }))
    }
}

/// What a segment is to a circle: a flat rounded box, turned.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    flat: RoundedBox,
    direction: Vec2,
}

impl Capsule {
    pub(super) fn new(edge: Segment, hull: Hull, position: Vec2) -> Self {
        let direction = direction(edge);
        let (start, end) = (edge.start - position, edge.end - position);
        let low = Vec2::new(direction.dot(start), direction.cross(start));
        let high = Vec2::new(max(direction.dot(end), low.x), low.y);
        Self { flat: RoundedBox { low, high, radius: hull.radius }, direction }
    }

    fn flatten(self, vector: Vec2) -> Vec2 {
        Vec2::new(self.direction.dot(vector), self.direction.cross(vector))
    }

    fn raise(self, Plane { normal, gap }: Plane) -> Plane {
        Plane { normal: self.direction * normal.x + self.direction.perpendicular() * normal.y, gap }
    }
}

impl Obstacle for Capsule {
    fn separation(self) -> Plane {
        self.raise(self.flat.separation())
    }

    fn enter(self, travel: Vec2, skin: f32) -> Option<Hit> {
        let hit = self.flat.enter(self.flatten(travel), skin)?;
        Some(Hit { plane: self.raise(hit.plane), ..hit })
    }

    fn seen_from(self, point: Vec2) -> Self {
        Self { flat: self.flat.seen_from(self.flatten(point)), ..self }
    }
}
