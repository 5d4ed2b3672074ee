use crate::table::{Slots, Table, find};
use alloc::vec::Vec;
use miniflow_base::{Data, Entity, Vec2};

/// What happens when the two sides of a declared pair meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Response {
    /// They pass through each other, and the contact is reported.
    #[default]
    Sense,
    /// They stop or push each other, and the contact is reported.
    Block,
}

/// Where a contact is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub enum Phase {
    /// They touch, and did not in the step before.
    #[default]
    Enter,
    /// They still touch.
    Stay,
    /// They have parted, or one of them was disabled or destroyed.
    Exit,
}

/// Two bodies that touch, or have just ceased to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Contact {
    /// The entity of the pair's first class or layer.
    pub active: Entity,
    /// The entity of its second.
    pub passive: Entity,
    /// Where the contact is in its life.
    pub phase: Phase,
    /// From the passive body toward the active one, with length 1.
    pub normal: Vec2,
    /// How far they overlap along the normal, in pixels.
    pub depth: f32,
    /// The solver's warm start. The names of these fields are in saves that hold a contact.
    pub(super) effort: Impulses,
    /// Whether its exit has been reported.
    pub(super) ended: bool,
}

/// The accumulated impulses of a contact, as changes of relative speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Impulses {
    /// The normal impulse.
    pub(super) along: f32,
    /// The tangent impulse.
    pub(super) across: f32,
}

impl Contact {
    #[inline]
    pub(super) fn key(&self) -> u128 {
        key_of(self.active, self.passive)
    }

    /// Whether it has an impulse for the next step to start from.
    #[inline]
    pub(super) fn is_loaded(&self) -> bool {
        (self.effort.along.to_bits() | self.effort.across.to_bits() != 0) & self.is_live()
    }

    #[inline]
    pub(super) fn is_live(&self) -> bool {
        (self.phase != Phase::Exit) & !self.ended
    }

    fn exit(self) -> Self {
        Self { phase: Phase::Exit, depth: 0.0, ..self }
    }
}

/// Sorts as the two entities do, with one comparison.
#[inline]
pub(super) fn key_of(active: Entity, passive: Entity) -> u128 {
    u128::from(active.0) << 64 | u128::from(passive.0)
}

/// Takes contacts from the front of the last step's, up to the live one with this key if there is
/// one. The live ones on the way have `parted`.
#[inline(always)]
fn find_old<'a>(
    before: &mut &'a [Contact],
    key: u128,
    mut parted: impl FnMut(&Contact),
) -> Option<&'a Contact> {
    while let [old, rest @ ..] = *before
        && (!old.is_live() | (old.key() <= key))
    {
        *before = rest;
        if old.is_live() & (old.key() == key) {
            return Some(old);
        } else if old.is_live() {
            parted(old);
        }
    }
    None
}

/// Some colliders.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[doc(hidden)]
pub enum Group {
    /// Those of a table that are on no layer.
    Table(usize),
    Layer(u8),
    /// Those of the entities that have a component, on whichever layer.
    Component(usize),
}

impl Default for Group {
    fn default() -> Self {
        Self::Table(0)
    }
}

/// Two groups that are tested against each other.
#[derive(Clone, Default, Data)]
pub(super) struct Pair {
    pub(super) active: Group,
    pub(super) passive: Group,
    pub(super) response: Response,
    /// Those of the last step in the order of their entities, then the exits of the destroyed.
    pub(super) contacts: Vec<Contact>,
    /// How many of them are at the end because of the last [`Pair::end_contacts_of_destroyed`].
    partings: usize,
}

impl Pair {
    pub(super) fn new(active: Group, passive: Group, response: Response) -> Self {
        /// Room that spares a pair which rarely meets an allocation in the middle of a game.
        const FIRST_CAPACITY: usize = 8;
        let contacts = Vec::with_capacity(FIRST_CAPACITY);
        Self { active, passive, response, contacts, partings: 0 }
    }

    /// Takes a step in which nothing moved. Contacts stay, but for those that have left play.
    pub(super) fn hold(&mut self, tables: &[Table], slots: &Slots) {
        let plays = |entity| find(tables, slots, entity).is_some_and(|me| me.is_in_play());
        self.partings = 0;
        self.contacts.retain(Contact::is_live);
        for contact in &mut self.contacts {
            contact.phase = Phase::Stay;
            if !(plays(contact.active) && plays(contact.passive)) {
                *contact = contact.exit();
            }
        }
    }

    /// Takes the contacts of a step, in the order of their entities, and gives each its phase.
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        now: impl Iterator<Item = Contact>,
        scratch: &mut Vec<Contact>,
    ) {
        scratch.clear();
        miniflow_base::sort::reserve_total(scratch, self.contacts.len());
        scratch.extend_from_slice(&self.contacts);
        self.contacts.clear();
        self.partings = 0;
        let (contacts, mut before) = (&mut self.contacts, scratch.as_slice());
        for mut contact in now {
            if find_old(&mut before, contact.key(), |old| contacts.push(old.exit())).is_some() {
                contact.phase = Phase::Stay;
            }
            contacts.push(contact);
        }
        contacts.extend(before.iter().filter(|old| old.is_live()).map(|old| old.exit()));
    }

    pub(super) fn end_contacts_of_destroyed(&mut self, tables: &[Table], slots: &Slots) {
        let is_gone = |entity| find(tables, slots, entity).is_none_or(|me| me.is_destroyed());
        let count = self.contacts.len();
        for index in 0..count {
            let contact = self.contacts[index];
            if contact.is_live() && (is_gone(contact.active) || is_gone(contact.passive)) {
                self.contacts[index].ended = true;
                self.contacts.push(contact.exit());
            }
        }
        self.partings = self.contacts.len() - count;
    }

    pub(super) fn destroy_exits(&self) -> &[Contact] {
        &self.contacts[self.contacts.len() - self.partings..]
    }
}
