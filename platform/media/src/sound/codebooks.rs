//! Sizes up the codebooks of a Vorbis file. lewton takes memory for whatever they claim.

/// Entries times their dimensions, in all codebooks. Encoders write well under a million.
const MOST_VALUES: u64 = 1 << 22;

/// Fields of bits, the lowest first.
struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |value, bit| {
            let byte = self.bytes.get(usize::try_from(self.position / 8).ok()?)?;
            let value = value | u64::from(byte >> (self.position % 8) & 1) << bit;
            self.position += 1;
            Some(value)
        })
    }
}

/// Whether the codebooks at the start of a setup header are whole, and of a sane size.
pub(super) fn are_sound(setup: &[u8]) -> bool {
    total_values(&mut Bits { bytes: setup, position: 8 * b"\x05vorbis".len() as u64 }).is_some()
}

fn total_values(bits: &mut Bits) -> Option<u64> {
    (0..=bits.take(8)?).try_fold(0, |total, _| {
        let (_, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        let total = Some(total + dimensions.max(1) * entries).filter(|it| *it <= MOST_VALUES)?;
        skip_lengths(bits, entries)?;
        let values = match bits.take(4)? {
            0 => return Some(total),
            _ if dimensions == 0 => return None,
            1 => {
                let fits = |side: &u64| {
                    side.checked_pow(dimensions as u32).is_some_and(|it| it <= entries)
                };
                (1..).take_while(fits).count() as u64
            }
            _ => entries * dimensions,
        };
        bits.position += 64;
        let value_size = bits.take(4)? + 1;
        bits.position += 1 + value_size * values;
        Some(total)
    })
}

/// Passes the lengths of the entries' codewords.
fn skip_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    if bits.take(1)? == 0 {
        let is_sparse = bits.take(1)? == 1;
        return (0..entries).try_for_each(|_| {
            if is_sparse && bits.take(1)? == 0 { Some(()) } else { bits.take(5).map(drop) }
        });
    }
    let (mut left, mut lengths) = (entries, bits.take(5)? + 1..=32);
    while left > 0 {
        lengths.next()?;
        left = left.checked_sub(bits.take(left.ilog2() + 1)?)?;
    }
    Some(())
}
