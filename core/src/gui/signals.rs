//! What follows from a gesture, beyond the answer to whoever describes the window.

use super::node::{Gesture, Kind};
use super::window::Pane;
use crate::schema::visit;
use crate::{Cx, Game, Me, Name, Signal};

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

        impl Signal for $name {
            type Reply = ();
        }
    )*};
}

signals! {
    /// `click` or `interact` went down on an enabled button or other control.
    Pressed
    /// What pressed a control came up, if the control is still shown.
    Released
}

impl<G: Game> Cx<'_, G> {
    /// Raises the signals, plays the sounds and runs the hooks of a window's gestures.
    pub(super) fn answer_gestures(&mut self, pane: &Pane) {
        let sounds = &pane.theme.sounds;
        if pane.inbox.focus_moved {
            self.play_if_named(&sounds.step);
        }
        for &(id, gesture) in &pane.inbox.gestures {
            let Some(node) = pane.find(Some(id)).map(|place| &pane.nodes[place]) else { continue };
            let name = Some(pane.read(node.name)).filter(|name| !name.is_empty());
            let names = || (pane.window.name.clone(), name.unwrap_or(pane.read(node.text)).into());
            match gesture {
                Gesture::Click if node.disabled => self.play_if_named(&sounds.refuse),
                _ if node.disabled || !node.kind.is_control() => {}
                Gesture::Click => self.play_if_named(&sounds.confirm),
                Gesture::Step(_) if node.kind != Kind::TextField => {
                    self.play_if_named(&sounds.step)
                }
                Gesture::Press => {
                    let (window, element) = names();
                    G::raise_pressed(Pressed { window, element }, self);
                }
                Gesture::Release => {
                    let (window, element) = names();
                    G::raise_released(Released { window, element }, self);
                }
                _ => {}
            }
            if let Some(me) = self.body(node.entity).filter(|_| !node.disabled) {
                self.operate(me, gesture);
            }
        }
    }

    pub(super) fn play_if_named(&mut self, sound: &str) {
        if !sound.is_empty() {
            self.play(sound);
        }
    }

    fn operate(&mut self, me: Me, gesture: Gesture) {
        let cx = self;
        visit!(Class C = me.table.index(), |cx: &'v mut Cx<'c, G>, me: Me<'v>, gesture: Gesture| -> () {
            // The hook gets the data itself, so it is out of its table meanwhile.
            if let Some(mut this) = cx.get_mut::<C>(me).map(core::mem::take) {
                this.operate(me, gesture, cx);
                cx.get_mut::<C>(me).map(|place| *place = this).unwrap_or_default();
            }
        });
    }
}
