//! Finding entities by where they are.

use crate::physics::{Body, List, RayHit, Region, may_have_layer, nearest_in};
use crate::schema::Schema;
use crate::table::Table;
use crate::{Bounds, Class, Component, Cx, Entity, Game, Me, PlacedSlice, Vec2};
use smallvec::SmallVec;

/// A search for entities in play by where they are, from [`Cx::query`]. Filters add up.
///
/// Results do not hold on to `cx`, and once a game is warm no search allocates. A class of many
/// entities gets a spatial index when it is searched often enough to gain from one.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Arena;
///     impl Game for Arena {}
///
///     #[derive(Clone, Default, Data)]
///     struct Health { pub points: i32 }
///     impl Component for Health {}
/// }
///
/// fn hurt(cx: &mut Cx, it: Me) {
///     cx.component_mut::<Health>(it).into_iter().for_each(|health| health.points -= 1);
/// }
///
/// fn explode(cx: &mut Cx, at: Vec2) {
///     for it in cx.query().with::<Health>().bodies_within(at, 24.0) {
///         hurt(cx, it);
///     }
/// }
/// ```
#[must_use]
pub struct Query<'q, 'a, G: Schema> {
    cx: &'q Cx<'a, G>,
    /// The tables of the classes that count, or none for all.
    classes: SmallVec<[u16; 8]>,
    components: SmallVec<[u32; 4]>,
    layer: Option<u8>,
    except: SmallVec<[Entity; 2]>,
}

/// The bodies that a [`Query`] found, class by class, as they were when it was asked. Any that is
/// destroyed before its turn is left out.
pub struct Found<'a> {
    tables: &'a [Table],
    /// A table and a row for each.
    places: List<'a>,
    next: usize,
}

impl<'a> Iterator for Found<'a> {
    type Item = Me<'a>;

    #[inline]
    fn next(&mut self) -> Option<Me<'a>> {
        loop {
            let &[table, row] = self.places.as_chunks().0.get(self.next)?;
            self.next += 1;
            let me = self.tables[table as usize].row(row as usize);
            if !me.is_destroyed() {
                return Some(me);
            }
        }
    }
}

/// Queries.
impl<'a, G: Game> Cx<'a, G> {
    /// Starts a search for entities by where they are.
    #[inline]
    pub fn query(&self) -> Query<'_, 'a, G> {
        let (classes, components, except) = Default::default();
        Query { cx: self, classes, components, layer: None, except }
    }
}

impl<'a, G: Game> Query<'_, 'a, G> {
    /// Keeps to a class. Given several, it keeps to any of them.
    #[inline]
    pub fn class<C: Class<Game = G>>(mut self) -> Self {
        self.classes.push(C::TABLE as u16);
        self
    }

    /// Keeps to the entities that have a component.
    #[inline]
    pub fn with<T: Component<Game = G>>(mut self) -> Self {
        self.components.push(T::ID as u32);
        self
    }

    /// Keeps to a collision layer.
    #[inline]
    pub fn layer(self, layer: u8) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Leaves an entity out, such as the one that asks.
    #[inline]
    pub fn except(mut self, entity: impl Into<Entity>) -> Self {
        self.except.push(entity.into());
        self
    }

    /// The bodies that hold a point, inside or on their edge.
    pub fn bodies_at(self, point: Vec2) -> Found<'a> {
        self.bodies_of(Region::Point(point))
    }

    /// The bodies that overlap a box.
    pub fn bodies_in(self, area: Bounds) -> Found<'a> {
        self.bodies_of(Region::Box(area))
    }

    /// The bodies that overlap a circle.
    pub fn bodies_within(self, center: Vec2, radius: f32) -> Found<'a> {
        self.bodies_of(Region::Circle(center, radius))
    }

    /// The bodies that overlap a slice, as it is turned.
    pub fn bodies_in_slice(self, slice: PlacedSlice) -> Found<'a> {
        let axis = Vec2::from_angle(slice.rotation);
        self.bodies_of(Region::TurnedBox(slice.center, slice.size * 0.5, axis))
    }

    /// The entity whose position is nearest to a point, and at most `reach` from it. It need not
    /// have a shape.
    #[inline]
    pub fn nearest(self, point: Vec2, reach: f32) -> Option<Me<'a>> {
        self.nearest_where(point, reach, |_| true)
    }

    /// As [`nearest`](Self::nearest), of those that are `wanted`, such as those in sight.
    #[inline]
    pub fn nearest_where(
        self,
        point: Vec2,
        mut reach: f32,
        mut wanted: impl FnMut(Me<'a>) -> bool,
    ) -> Option<Me<'a>> {
        let mut best = None;
        if !point.is_finite() || reach.is_nan() {
            return None;
        }
        for table in self.tables() {
            let found = nearest_in(table, point, reach, |me| self.accepts(me) && wanted(me));
            if let Some((me, distance)) = found.filter(|it| best.is_none() || it.1 < reach) {
                (best, reach) = (Some(me), distance);
            }
        }
        best
    }

    /// The first wall or body on the way from one point to another. See
    /// [`Space::ray`](crate::physics::Space::ray).
    pub fn ray(self, from: Vec2, to: Vec2) -> Option<RayHit> {
        self.cast(Body::POINT, from, to)
    }

    /// The first wall or body that such a body would meet on the way from one position to another.
    /// See [`Space::cast`](crate::physics::Space::cast).
    pub fn cast(self, body: Body, from: Vec2, to: Vec2) -> Option<RayHit> {
        self.cx.space().cast(body, from, to, |me| self.may_match(me.table) && self.accepts(me))
    }

    fn bodies_of(self, region: Region) -> Found<'a> {
        let tables = self.cx.tables;
        let mut places = List::new(&tables[0]);
        for table in self.tables() {
            for me in region.bodies_of(table).filter(|me| self.accepts(*me)) {
                places.extend([table.index() as u32, me.row as u32]);
            }
        }
        Found { tables, places, next: 0 }
    }

    #[inline]
    fn tables(&self) -> impl Iterator<Item = &'a Table> {
        let tables = match self.classes[..] {
            [only] => &self.cx.tables[only.into()..=only.into()],
            _ => self.cx.tables,
        };
        tables.iter().filter(|table| table.active > 0 && self.may_match(table))
    }

    #[inline]
    fn may_match(&self, table: &Table) -> bool {
        let seen = table.rest.components_seen.get();
        (self.classes.is_empty() || self.classes.contains(&(table.index() as u16)))
            && self.components.iter().all(|id| seen >> (id % 64) & 1 == 1)
            && self.layer.is_none_or(|layer| may_have_layer(table, layer))
    }

    #[inline]
    fn accepts(&self, me: Me) -> bool {
        let has = |id: &u32| self.cx.storage.signatures.has::<G>(me.entity(), *id as usize);
        self.except.iter().all(|entity| *entity != me.entity())
            && self.components.iter().all(has)
            && self.layer.is_none_or(|layer| me.layer() == Some(layer))
    }
}
