//! The RPG.
#![no_std]
