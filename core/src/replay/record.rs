//! The records of a replay as bytes.

use crate::data::Assign;
use crate::{Data, Error, Vec2, json};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// How a recording ended.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub enum Ending {
    /// The game was left.
    #[default]
    Finished,
    /// Content was read again.
    Reloaded,
    /// The game panicked.
    Panic,
    /// This invariant did not hold.
    Broken(String),
    /// The player was in a screen with no way out.
    Trapped,
}

/// One thing that happened to a world. Its first byte tells which. A number is LEB128, a text is
/// its length as a number and then UTF-8, and hashes and floats are little-endian.
///
/// ```text
/// 0          the end, where a file system has filled in zeros
/// 1 text     a command, run at once; it also gets the next number, from 0
/// 2 number   the command of that number, run at once
/// 3 text     a command, queued for the next tick
/// 4 f32 f32  `pointer X Y` of player 1, run at once
/// 5          the map that the world asked for, loaded
/// 6 text     why that map was not loaded
/// 7 text     an answer about saves, as JSON
/// 8 u64      the hash after a tick
/// 9 u64      the hash at the end
/// 10 text    how the recording ended, as JSON
/// 64 + n     the command of number n, for n up to 63
/// 128 + n    n ticks, for n from 1 to 127
/// ```
pub(super) enum Record<'a> {
    New(&'a str),
    Known(usize),
    Pushed(&'a str),
    Pointer(Vec2),
    Level(Result<(), &'a str>),
    Save(&'a str),
    Hash(u64),
    LastHash(u64),
    End(&'a str),
    Ticks(u8),
}

const SHORT_COMMAND: u8 = 64;
pub(super) const TICKS: u8 = 128;

/// Why bytes are no record.
pub(super) enum Fault {
    /// They end before it does, as when the writer was killed.
    Cut,
    Damaged,
}

pub(super) fn damaged(how: impl fmt::Display) -> Error {
    Error::new(format_args!("the replay is damaged: {how}"))
}

impl<'a> Record<'a> {
    pub(super) fn put(&self, bytes: &mut Vec<u8>) {
        let (tag, text) = match *self {
            Self::Known(number) if number < SHORT_COMMAND.into() => {
                return bytes.push(SHORT_COMMAND + number as u8);
            }
            Self::Known(number) => {
                bytes.push(2);
                return put_number(bytes, number);
            }
            Self::Pointer(Vec2 { x, y }) => {
                return bytes.extend([4].into_iter().chain(x.to_le_bytes()).chain(y.to_le_bytes()));
            }
            Self::Level(Ok(())) => return bytes.push(5),
            Self::Hash(hash) => return bytes.extend([8].into_iter().chain(hash.to_le_bytes())),
            Self::LastHash(hash) => return bytes.extend([9].into_iter().chain(hash.to_le_bytes())),
            Self::Ticks(count) => return bytes.push(TICKS + count),
            Self::New(text) => (1, text),
            Self::Pushed(text) => (3, text),
            Self::Level(Err(text)) => (6, text),
            Self::Save(text) => (7, text),
            Self::End(text) => (10, text),
        };
        bytes.push(tag);
        put_text(bytes, text);
    }

    pub(super) fn take(bytes: &mut &'a [u8]) -> Result<Self, Fault> {
        let [tag] = take_array(bytes)?;
        Ok(match tag {
            0 if bytes.iter().all(|byte| *byte == 0) => return Err(Fault::Cut),
            1 => Self::New(take_text(bytes)?),
            2 => Self::Known(take_number(bytes)?),
            3 => Self::Pushed(take_text(bytes)?),
            4 => {
                let mut float = || take_array(bytes).map(f32::from_le_bytes);
                Self::Pointer(Vec2::new(float()?, float()?))
            }
            5 => Self::Level(Ok(())),
            6 => Self::Level(Err(take_text(bytes)?)),
            7 => Self::Save(take_text(bytes)?),
            8 => Self::Hash(u64::from_le_bytes(take_array(bytes)?)),
            9 => Self::LastHash(u64::from_le_bytes(take_array(bytes)?)),
            10 => Self::End(take_text(bytes)?),
            SHORT_COMMAND..TICKS => Self::Known((tag - SHORT_COMMAND).into()),
            _ if tag > TICKS => Self::Ticks(tag - TICKS),
            _ => return Err(Fault::Damaged),
        })
    }
}

pub(super) fn from_json<T: Data>(text: &str) -> Result<T, Error> {
    let mut it = T::default();
    Assign::whole(&mut it, &json::parse(text)?).map(|()| it)
}

fn put_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> Result<usize, Fault> {
    let mut number = 0_u64;
    for shift in (0..35).step_by(7) {
        let [byte] = take_array(bytes)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return number.try_into().map_err(|_| Fault::Damaged);
        }
    }
    Err(Fault::Damaged)
}

pub(super) fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_bytes(bytes, text.as_bytes());
}

pub(super) fn put_bytes(bytes: &mut Vec<u8>, more: &[u8]) {
    put_number(bytes, more.len());
    bytes.extend(more);
}

pub(super) fn take_text<'a>(bytes: &mut &'a [u8]) -> Result<&'a str, Fault> {
    str::from_utf8(take_bytes(bytes)?).map_err(|_| Fault::Damaged)
}

pub(super) fn take_bytes<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Fault> {
    let length = take_number(bytes)?;
    bytes.split_off(..length).ok_or(Fault::Cut)
}

fn take_array<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Fault> {
    let (array, rest) = bytes.split_first_chunk().ok_or(Fault::Cut)?;
    *bytes = rest;
    Ok(*array)
}
