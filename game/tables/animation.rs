//! How a move is acted out.

use miniflow_core::prelude::*;

/// The way in which a move gets from its user to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Motion {
    /// The user stays where it is, and nothing flies.
    #[default]
    Stand,
    /// The user runs up to the target.
    Dash,
    /// The user jumps, and comes down on top of the target.
    Leap,
    /// The user rolls into the target.
    Roll,
    /// The user rises, and dives at the target.
    Swoop,
    /// The missile flies in an arc.
    Throw,
    /// Several of the missile fly straight.
    Stream,
    /// Several of the missile fall from above.
    Rain,
    /// The missile blows across the whole screen.
    Storm,
}

impl Motion {
    pub fn has_missile(self) -> bool {
        matches!(self, Self::Throw | Self::Stream | Self::Rain | Self::Storm)
    }
}

#[derive(Clone, Default, Data)]
pub struct Animation {
    pub motion: Motion,
    /// The tag of the user's sheet while it winds up: `ready` unless given. A foe also holds it
    /// while it waits to make a heavy move.
    pub ready: Option<Name>,
    /// The tag for the move itself: `attack` unless given.
    pub pose: Option<Name>,
    /// A tag of the sprite `effects`, drawn flying right.
    pub missile: Option<Name>,
}

impl Animation {
    pub fn ready(&self) -> &str {
        self.ready.as_deref().unwrap_or("ready")
    }

    pub fn pose(&self) -> &str {
        self.pose.as_deref().unwrap_or("attack")
    }
}
