use crate::gui::{Element, Gesture};
use crate::physics::{Body, Response};
use crate::schema::{ClassEntry, Member};
use crate::{Brush, Bundle, Check, Cx, Look, Me, Seen};

/// A kind of entity. Its fields are each entity's own data, and its hooks are what they do.
///
/// Every hook is optional, and the generator writes a loop only for those that a class has.
/// Writes take effect at once, in row order. Spawning, destroying and disabling take effect when
/// the loop over the class ends.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Swamp;
///     impl Game for Swamp {}
///
///     #[derive(Clone, Default, Data)]
///     struct Slime { pub health: i32 }
///
///     impl Class for Slime {
///         const BODY: Body = Body::circle(6.0).drag(4.0);
///         const LOOK: Look = Look::circle(6.0, Color::hex(0x66cc66));
///
///         fn think(&mut self, me: Me, cx: &mut Cx) {
///             me.set_acceleration(cx.input.direction() * 200.0);
///             if self.health <= 0 {
///                 me.destroy();
///             }
///         }
///     }
/// }
///
/// let mut world = World::default();
/// let slime = world.with(|cx| cx.spawn(Slime { health: 0 }, Vec2::ZERO).entity());
/// world.tick();
/// assert!(world.body(slime).is_none());
/// ```
#[allow(unused_variables)]
pub trait Class: ClassEntry {
    /// How its entities move and collide, until one is told otherwise. By default they move, hit
    /// nothing and do not fall, as do entities without a class.
    const BODY: Body = crate::schema::WEIGHTLESS;
    /// How its entities are drawn, until one is told otherwise.
    const LOOK: Look = Look::NONE;
    /// Whether those of its entities that maps make keep their state, from one visit to the next
    /// and in saves.
    const SAVED: bool = false;

    /// The components that each of its entities has from its spawning to its end, as they start.
    /// Their `pub` fields are variables of the class, in Tiled too.
    fn components() -> impl Bundle<Self::Game> {}

    /// Runs once, before the entity comes into play. A level's properties are already set.
    fn create(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs once, when all that was spawned with the entity has been created. In a new scene that
    /// is the whole scene, so this is the place to find other entities.
    fn start(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs every tick.
    fn think(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs once in ten ticks. Entities take turns, so the cost is spread.
    fn lazy_think(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs when another entity uses this one, through [`Cx::interact`].
    fn interact(&mut self, me: Me, by: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs when a click lands on the entity's picture or collider, and no other clickable entity
    /// is in front of it.
    fn click(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs once for a destroyed entity, just before it is removed. Leaving a scene does not run it.
    fn destroy(&mut self, me: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs when content is checked, for each object of this class in each map. Its properties are
    /// set, and no other hook has run.
    fn check(&self, check: &mut Check<Self::Game>) {}

    /// Draws more than [`LOOK`](Self::LOOK) does: a health bar, a light, sparks.
    fn draw(&self, me: Seen, brush: &mut Brush<Self::Game>) {}

    /// Draws the entity as an [element](crate::gui::Ui::element) of a window.
    /// [`Brush::here`] then has the element's top left corner at (0, 0).
    fn draw_element(&self, element: &Element, brush: &mut Brush<Self::Game>) {}

    /// Runs when the player does something to the entity as an element of a window.
    fn operate(&mut self, me: Me, gesture: Gesture, cx: &mut Cx<Self::Game>) {}
}

/// Declares that this class, the active one, is tested against the passive class `Other`.
/// Pairs that are not declared cost nothing and pass through each other. With a component on
/// either side, write [`TouchesAny`].
///
/// A class may touch itself; then each two entities meet once. A destroyed entity gets no more
/// `enter` or `touch`, so one bullet hits one enemy. [`Cx::contact`] has the normal and depth.
#[allow(unused_variables)]
pub trait Touches<Other: Class<Game = Self::Game>>: Class {
    /// Whether the two only notice each other, or also block.
    const RESPONSE: Response = Response::Sense;

    /// Runs in the first tick of a contact, before `touch`.
    fn enter(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs in every tick of a contact.
    fn touch(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs when a contact ends, also because one of the two was destroyed or disabled.
    fn exit(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}
}

/// As [`Touches`], with a [`Component`](crate::Component) on either side or on both. It stands for
/// every entity that has it, of any class and on any collision layer, so one `impl` covers them all.
///
/// An entity never touches itself. If its component is detached during a contact, `exit` gets a
/// default one. These hooks run after those of [`Touches`].
#[allow(unused_variables)]
pub trait TouchesAny<Other: Member<Game = Self::Game>>: Member {
    /// Whether the two only notice each other, or also block.
    const RESPONSE: Response = Response::Sense;

    /// Runs in the first tick of a contact, before `touch`.
    fn enter(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs in every tick of a contact.
    fn touch(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}

    /// Runs when a contact ends, also because one of the two was destroyed or disabled.
    fn exit(&mut self, me: Me, other: &mut Other, it: Me, cx: &mut Cx<Self::Game>) {}
}
