//! Menus and displays over the world.
//!
//! A game describes a window in every tick in which it should show, and reads what the player did
//! in the same place. The engine lays it out, keeps its focus and scrolling, and gives it the
//! input before the game sees any. All of that is state of the scene.
//!
//! ```
//! use miniflow_core::prelude::*;
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Inn { gold: u32, rested: bool }
//!
//!     impl Game for Inn {
//!         fn after_update(cx: &mut Cx) {
//!             cx.window(Window::modal("inn"), |ui, cx| {
//!                 ui.heading("The Sleeping Fox");
//!                 ui.label(format_args!("You have {} gold.", cx.state.gold));
//!                 ui.button("Take a room").enabled(cx.state.gold >= 10);
//!                 if ui.button("Sleep in the hay").clicked() {
//!                     cx.state.rested = true;
//!                 }
//!             });
//!         }
//!     }
//! }
//!
//! let mut world = World::default();
//! world.tick();
//! assert_eq!(world.gui().focused().unwrap().text, "Sleep in the hay");
//! world.push("+interact".parse()?);
//! world.tick();
//! assert!(world.state().rested);
//! # Ok::<(), Error>(())
//! ```

mod controls;
mod focus;
mod inspect;
mod item;
mod layout;
mod node;
mod output;
mod paint;
mod route;
mod settings;
mod theme;
mod ui;
mod window;

pub use inspect::{Element, Gui};
pub use item::Item;
pub use node::{Gesture, Kind};
pub(crate) use output::Output;
pub use output::{Pressed, Released};
pub(crate) use route::SharedGui;
pub use theme::{Skin, Sounds, Theme};
pub use ui::Ui;
pub use window::Window;
pub(crate) use window::Windows;
