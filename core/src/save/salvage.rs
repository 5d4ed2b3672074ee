//! Loading what still fits of a value that an older game wrote.

use crate::data::{Assign, Note};
use crate::source::path;
use crate::{Data, Error, Value};
use alloc::vec::Vec;

/// `base` with `value` laid over it. A field that does not fit stays as it is in `base`, an item
/// that does not is left out, and each is added to `dropped`.
pub(crate) fn salvage<T: Data>(base: &T, mut value: Value, dropped: &mut Vec<Error>) -> T {
    // Leaving an item out can make its tuple too short, and so on outward.
    loop {
        let (mut result, mut assign) = (base.clone(), Assign::noting(false));
        if let Err(error) = result.assign(&value, &mut assign) {
            dropped.push(error);
            return base.clone();
        }
        let (mut mismatches, mut unknown) = (Vec::new(), Vec::new());
        for (place, note) in assign.into_notes() {
            match note {
                Note::Misfit(error) => {
                    mismatches.push(path::follow(&value, &place).0);
                    dropped.push(error);
                }
                Note::Unknown(error) => unknown.push(error),
                Note::Text(_) | Note::When(_) | Note::Effects(_) => {}
            }
        }
        if mismatches.is_empty() {
            dropped.append(&mut unknown);
            return result;
        }
        crate::sort::stable_by(&mut mismatches, Ord::cmp);
        mismatches.dedup();
        // From the back, so that the other indices stay right.
        if mismatches.iter().rev().filter_map(|mismatch| path::remove(&mut value, mismatch)).count()
            == 0
        {
            return base.clone();
        }
    }
}
