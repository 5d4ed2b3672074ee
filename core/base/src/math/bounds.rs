use super::Vec2;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, crate::Data)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The box from the top left corner to the bottom right one.
    #[inline]
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The box of this size around a point.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size * 0.5, center + size * 0.5)
    }

    /// The box of this size with its top left corner at a point.
    #[inline]
    pub fn from_corner(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner, corner + size)
    }

    /// The smallest box that holds all the points, if there are any.
    #[inline]
    pub fn from_points(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self::new(point, point)).reduce(Self::union)
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether a point is inside or on the edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.encloses(Self::new(point, point))
    }

    /// Whether all of another box is inside or on the edge.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// Whether two boxes overlap. Boxes that only share an edge do not.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (self.min.y < other.max.y)
            & (other.min.x < self.max.x)
            & (other.min.y < self.max.y)
    }

    /// The part that two boxes share, if they [intersect](Self::intersects).
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.intersects(other).then(|| Self::new(self.min.max(other.min), self.max.min(other.max)))
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The smallest box that holds this one and a point.
    #[inline]
    #[must_use]
    pub fn extend(self, point: Vec2) -> Self {
        self.union(Self::new(point, point))
    }

    /// With each side moved out by `margin`, or in if that is negative.
    #[inline]
    #[must_use]
    pub fn grow(self, margin: f32) -> Self {
        Self::new(self.min - Vec2::splat(margin), self.max + Vec2::splat(margin))
    }

    /// The same box somewhere else.
    #[inline]
    #[must_use]
    pub fn moved(self, by: Vec2) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    /// The point of the box that is nearest to `point`: itself, if it is inside.
    #[inline]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        point.clamp(self.min, self.max)
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}
