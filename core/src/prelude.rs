//! What nearly every file of a game needs. `Cx` and `World` come from the game's own crate.

pub use crate::content::{Catalog, Effects, Table, Text, When};
pub use crate::frame::{Blend, Paint};
pub use crate::gui::{Skin, Theme, Ui, Window};
pub use crate::physics::{Body, Contact, Phase, Response, Wall};
pub use crate::replay::Watch;
pub use crate::save::Saves;
pub use crate::sound::Sound;
pub use crate::text::{Align, Anchor, TextStyle};
pub use crate::{Bounds, Color, Data, Entity, Error, Name, Value, Vec2, math};
pub use crate::{Brush, Check, Class, Config, Game, Look, Map, Me, Scene, Seen, Spawn, Touches};
pub use crate::{Bundle, Component, Event, Handles, Owner, Signal, Subscription, TouchesAny};
pub use crate::{Ease, Next, Routine, Sequence, Task, Tween};
pub use miniflow_derive::{command, rule, system};
