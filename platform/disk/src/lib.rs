//! A game's files on a disk: content folders and packs, saves and settings.
//!
//! Its goals, in order:
//!
//! 1. **Nothing is lost.** A file is replaced whole or not at all, and never one of another kind.
//! 2. **Files are read as people have them**, in any letter case and from any editor.
//!
//! It has no thread or device. It is a part of `miniflow-platform`, which is the crate that games
//! use. Its own API may change in any release.

pub mod files;
pub mod outputs;
pub mod saves;
pub mod settings;
pub mod tiled_project;
pub mod user_folders;
