//! Data that is attached to entities at run time.

use crate::data::Kind;
use crate::schema::{ComponentEntry, Schema, visit};
use crate::{Class, Cx, Data, Entity, Error, Game, Me, Value, Vec2};
use alloc::vec::Vec;

/// Data that any entity can gain and lose, whatever its class. A [`system`](crate::system) runs
/// on each entity that has all the components that it takes.
///
/// Attaching and detaching take effect at once. While a system runs on an entity, the components
/// that it takes are reached through its parameters and not through `cx`.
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
///
///     #[derive(Clone, Default, Data)]
///     struct Poison(i32);
///     impl Component for Poison {}
///
///     #[system]
///     fn sicken(health: &mut Health, poison: &Poison) {
///         health.points -= poison.0;
///     }
/// }
///
/// let mut world = World::default();
/// let rat = world.with(|cx| cx.spawn_with((Health { points: 9 }, Poison(2)), Vec2::ZERO).entity());
/// world.tick();
/// assert_eq!(world.component::<Health>(rat).unwrap().points, 7);
/// ```
pub trait Component: ComponentEntry {}

/// A component, or a tuple of up to eight bundles. A function that returns one is a factory.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a component or a tuple of components")]
pub trait Bundle<G: Game> {
    #[doc(hidden)]
    fn attach_to(self, me: Me, cx: &mut Cx<G>);
    #[doc(hidden)]
    fn includes(id: usize) -> bool;
    /// Lists each component's kind and value.
    #[doc(hidden)]
    fn describe(&self, list: &mut Vec<(Kind, Value)>);
}

impl<T: Component> Bundle<T::Game> for T {
    #[inline(always)]
    fn attach_to(self, me: Me, cx: &mut Cx<T::Game>) {
        let entity = me.entity();
        // Writing it each time would make each attachment wait for the one before.
        let (seen, bit) = (&me.table.rest.components_seen, 1 << (T::ID % 64));
        if seen.get() & bit == 0 {
            core::hint::cold_path();
            seen.set(seen.get() | bit);
        }
        T::of_mut(&mut cx.storage.components).insert(entity, self);
        cx.storage.signatures.set::<T::Game>(entity, T::ID, true);
    }

    #[inline]
    fn includes(id: usize) -> bool {
        id == T::ID
    }

    fn describe(&self, list: &mut Vec<(Kind, Value)>) {
        list.push((T::kind(), self.to_value()));
    }
}

macro_rules! bundles {
    () => {
        impl<G: Game> Bundle<G> for () {
            #[inline]
            fn attach_to(self, _: Me, _: &mut Cx<G>) {}

            #[inline]
            fn includes(_: usize) -> bool {
                false
            }

            fn describe(&self, _: &mut Vec<(Kind, Value)>) {}
        }
    };
    ($first:ident $($rest:ident)*) => {
        impl<G: Game, $first: Bundle<G>, $($rest: Bundle<G>),*> Bundle<G> for ($first, $($rest,)*) {
            #[inline]
            #[allow(non_snake_case)]
            fn attach_to(self, me: Me, cx: &mut Cx<G>) {
                let ($first, $($rest,)*) = self;
                $first.attach_to(me, cx);
                $($rest.attach_to(me, cx);)*
            }

            #[inline]
            fn includes(id: usize) -> bool {
                $first::includes(id) $(|| $rest::includes(id))*
            }

            #[allow(non_snake_case)]
            fn describe(&self, list: &mut Vec<(Kind, Value)>) {
                let ($first, $($rest,)*) = self;
                $first.describe(list);
                $($rest.describe(list);)*
            }
        }

        bundles!($($rest)*);
    };
}

bundles!(B1 B2 B3 B4 B5 B6 B7 B8);

/// Whether a table's class declares a component in [`Class::components`].
#[inline]
pub(crate) fn class_has<G: Game>(table: usize, id: usize) -> bool {
    fn includes<G: Game, B: Bundle<G>>(_: fn() -> B, id: usize) -> bool {
        B::includes(id)
    }
    visit!(Class C = table, |id: usize| -> bool { includes::<G, _>(<C as Class>::components, id) })
        .unwrap_or(false)
}

/// The variables of a table's class: its own, then those of the components that it declares.
pub(crate) fn declared_variables<G: Game>(
    table: usize,
) -> impl Iterator<Item = &'static str> + Clone {
    let of_component =
        |id| visit!(Component T = id, | | -> &'static [&'static str] { T::VARIABLES });
    let declared = (0..G::COMPONENTS.len()).filter(move |id| class_has::<G>(table, *id));
    G::CLASSES[table].variables.iter().chain(declared.filter_map(of_component).flatten()).copied()
}

/// A value for some of the entities: a sparse set.
///
/// `owners` and `values` are dense and in one order; `places` gives the position in them for a
/// handle's index, and is trusted only if the owner there is that handle. A value is `None` while
/// a system has it.
#[doc(hidden)]
#[derive(Clone, Default, PartialEq, Data)]
pub struct Store<T> {
    places: Vec<u32>,
    owners: Vec<Entity>,
    values: Vec<Option<T>>,
}

impl<T> Store<T> {
    #[inline]
    fn place(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index() as usize)? as usize;
        (*self.owners.get(place)? == entity).then_some(place)
    }

    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        self.values[self.place(entity)?].as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.place(entity).and_then(|place| self.values[place].as_mut())
    }

    /// The entity must be alive.
    #[inline(always)]
    pub(crate) fn insert(&mut self, entity: Entity, value: T) {
        if let Some(place) = self.place(entity) {
            self.values[place] = Some(value);
            return;
        }
        let index = entity.index() as usize;
        if index >= self.places.len() {
            grow(&mut self.places, index + 1, u32::MAX);
        }
        self.places[index] = self.owners.len() as u32;
        self.owners.push(entity);
        self.values.push(Some(value));
    }

    #[inline]
    pub(crate) fn remove(&mut self, entity: Entity) -> Option<T> {
        let place = self.place(entity)?;
        self.owners.swap_remove(place);
        if let Some(moved) = self.owners.get(place) {
            self.places[moved.index() as usize] = place as u32;
        }
        self.values.swap_remove(place)
    }

    pub(crate) fn owners(&self) -> &[Entity] {
        &self.owners
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut T)> {
        self.owners
            .iter()
            .zip(&mut self.values)
            .filter_map(|(owner, it)| Some((*owner, it.as_mut()?)))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.owners.iter().zip(&self.values).filter_map(|(owner, it)| Some((*owner, it.as_ref()?)))
    }
}

/// Out of line, so that attaching stays short enough to inline.
#[cold]
#[inline(never)]
fn grow(words: &mut Vec<u32>, length: usize, value: u32) {
    words.resize(length, value);
}

/// Which components each entity has: for each handle's index, one bit for each of the game's
/// component types, in as few words as hold them. It ends at the last entity that ever had one.
#[derive(Clone, Default, Data)]
pub(crate) struct Signatures(Vec<u32>);

const WORD_BITS: usize = u32::BITS as usize;

impl Signatures {
    const fn words<G: Schema>() -> usize {
        G::COMPONENTS.len().div_ceil(WORD_BITS)
    }

    #[inline]
    pub(crate) fn set<G: Schema>(&mut self, entity: Entity, id: usize, on: bool) {
        let start = entity.index() as usize * Self::words::<G>();
        if start >= self.0.len() {
            grow(&mut self.0, start + Self::words::<G>(), 0);
        }
        let (word, bit) = (&mut self.0[start + id / WORD_BITS], 1 << (id % WORD_BITS));
        *word = if on { *word | bit } else { *word & !bit };
    }

    #[inline]
    fn of<G: Schema>(&self, entity: Entity) -> &[u32] {
        let start = entity.index() as usize * Self::words::<G>();
        self.0.get(start..start + Self::words::<G>()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn has<G: Schema>(&self, entity: Entity, id: usize) -> bool {
        self.of::<G>(entity)
            .get(id / WORD_BITS)
            .is_some_and(|word| word >> (id % WORD_BITS) & 1 == 1)
    }

    /// The components of a live entity.
    pub(crate) fn ids<G: Schema>(&self, entity: Entity) -> impl Iterator<Item = usize> {
        self.of::<G>(entity).iter().enumerate().flat_map(|(index, &word)| {
            let rest = |word: &u32| Some(word & (word - 1)).filter(|rest| *rest != 0);
            let bits = core::iter::successors(Some(word).filter(|word| *word != 0), rest);
            bits.map(move |bits| index * WORD_BITS + bits.trailing_zeros() as usize)
        })
    }

    pub(crate) fn clear<G: Schema>(&mut self, entity: Entity) {
        let start = entity.index() as usize * Self::words::<G>();
        self.0.get_mut(start..start + Self::words::<G>()).unwrap_or_default().fill(0);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Takes a component out for a system, which runs only on entities that have it.
#[doc(hidden)]
#[inline]
pub fn borrow_component<T: Component>(me: Me, cx: &mut Cx<T::Game>) -> T {
    let store = T::of_mut(&mut cx.storage.components);
    store.place(me.entity()).and_then(|place| store.values[place].take()).unwrap_or_default()
}

/// Puts it back, unless the system has detached or replaced it.
#[doc(hidden)]
#[inline]
pub fn return_component<T: Component>(value: T, me: Me, cx: &mut Cx<T::Game>) {
    let store = T::of_mut(&mut cx.storage.components);
    if let Some(place) = store.place(me.entity()) {
        store.values[place].get_or_insert(value);
    }
}

/// Components.
impl<'a, G: Game> Cx<'a, G> {
    /// Spawns an entity with no class, made of these components.
    #[inline]
    pub fn spawn_with(&mut self, components: impl Bundle<G>, position: Vec2) -> Me<'a> {
        let me = self.tables[0].spawn(&mut self.shared.slots, position);
        components.attach_to(me, self);
        me
    }

    /// Gives an entity components, in place of any of the same types that it has.
    /// If the entity is gone, nothing happens.
    #[inline(always)]
    pub fn attach(&mut self, entity: impl Into<Entity>, components: impl Bundle<G>) {
        if let Some(me) = self.body(entity) {
            components.attach_to(me, self);
        }
    }

    /// Takes a component from an entity, and returns it unless a system has it just now.
    /// One that its class [declares](Class::components) stays, with a warning.
    #[inline]
    pub fn detach<T: Component<Game = G>>(&mut self, entity: impl Into<Entity>) -> Option<T> {
        let entity = entity.into();
        if let Some(place) = self.shared.slots.place(entity)
            && class_has::<G>(place.table(), T::ID)
        {
            let (class, component) = (G::CLASSES[place.table()].name, G::COMPONENTS[T::ID]);
            self.warn(Error::new(format_args!("detach: a {class} always has {component}")));
            return None;
        }
        let store = T::of_mut(&mut self.storage.components);
        store.place(entity)?;
        self.storage.scene_data.signatures.set::<G>(entity, T::ID, false);
        store.remove(entity)
    }

    /// Whether an entity has a component.
    #[inline]
    pub fn has<T: Component<Game = G>>(&self, entity: impl Into<Entity>) -> bool {
        T::of(&self.storage.components).place(entity.into()).is_some()
    }

    /// An entity's component.
    #[inline]
    pub fn component<T: Component<Game = G>>(&self, entity: impl Into<Entity>) -> Option<&T> {
        T::of(&self.storage.components).get(entity.into())
    }

    /// An entity's component, to change.
    #[inline]
    pub fn component_mut<T: Component<Game = G>>(
        &mut self,
        entity: impl Into<Entity>,
    ) -> Option<&mut T> {
        T::of_mut(&mut self.storage.components).get_mut(entity.into())
    }

    /// Every entity in play that has a component, with that component.
    pub fn having<T: Component<Game = G>>(&self) -> impl Iterator<Item = (Me<'a>, &T)> {
        let in_play =
            |(entity, value)| Some((self.body(entity).filter(|me| me.is_in_play())?, value));
        T::of(&self.storage.components).iter().filter_map(in_play)
    }
}
