//! A game's part in drawing.

use miniflow_core::{Game, frame::Frame};

/// As pointers, so that the code which draws is not compiled again for each game.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    /// Whether the game has a `pre_render` of its own.
    pub changes_frames: bool,
    pub pre_render: fn(&mut Frame),
    pub post_render: fn(&Frame),
}

impl Hooks {
    pub fn of<G: Game>() -> Self {
        Self {
            changes_frames: G::PRE_RENDERS,
            pre_render: G::pre_render,
            post_render: G::post_render,
        }
    }
}
