//! Windows through the public API, with no renderer. With no font every character is 5 wide at
//! the theme's size, and a line is 10 high.

mod controls;
mod focus;
mod input;
mod layout;
mod screen;
mod settings;
mod state;
