//! The look that maps, battles and menus share: the theme, widgets and sprite conventions.

pub mod dialogue;
pub mod items;
pub mod page;
pub mod selection;
pub mod sheets;
pub mod theme;
pub mod widgets;
