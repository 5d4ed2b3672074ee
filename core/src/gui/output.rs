//! What a window outputs: signals, sounds, commands and calls of hooks.

use super::node::{Gesture, Kind};
use super::window::WindowState;
use crate::command::Command;
use crate::{Entity, Error, Name};

macro_rules! signals {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The window's name.
            pub window: Name,
            /// What the element was [named](super::Item::named), or else its text.
            pub element: Name,
        }
    )*};
}

signals! {
    /// `click` or `interact` went down on an enabled button or other control.
    Pressed
    /// What pressed a control came up, if the control is still shown.
    Released
}

/// What a window asks of the world once it has been described.
pub(crate) enum Output<'a> {
    /// One of the theme's sounds. An empty name is silence.
    Sound(&'a str),
    Command(Command),
    Warning(Error),
    Pressed(Pressed),
    Released(Released),
    /// For the `operate` hook of the element's entity, if it has one.
    Gesture(Entity, Gesture),
}

impl WindowState {
    /// Outputs the sounds, signals and hook calls of this tick's gestures.
    pub(super) fn output_gestures(&self, mut output: impl FnMut(Output)) {
        let sounds = &self.theme.sounds;
        if self.inbox.focus_moved {
            output(Output::Sound(&sounds.step));
        }
        for &(id, gesture) in &self.inbox.gestures {
            let Some(node) = self.find(Some(id)).map(|place| &self.nodes[place]) else { continue };
            let name = Some(self.read(node.name)).filter(|name| !name.is_empty());
            let names = || (self.window.name.clone(), name.unwrap_or(self.read(node.text)).into());
            match gesture {
                Gesture::Click if node.disabled => output(Output::Sound(&sounds.refuse)),
                _ if node.disabled || !node.kind.is_control() => {}
                Gesture::Click => output(Output::Sound(&sounds.confirm)),
                Gesture::Step(_) if node.kind != Kind::TextField => {
                    output(Output::Sound(&sounds.step))
                }
                Gesture::Press => {
                    let (window, element) = names();
                    output(Output::Pressed(Pressed { window, element }));
                }
                Gesture::Release => {
                    let (window, element) = names();
                    output(Output::Released(Released { window, element }));
                }
                _ => {}
            }
            if !node.disabled {
                output(Output::Gesture(node.entity, gesture));
            }
        }
    }
}
