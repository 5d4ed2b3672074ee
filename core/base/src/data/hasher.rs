/// Hashes state to 64 bits, the same on every machine. It finds accidents, not forgeries.
#[derive(Clone, Debug)]
pub struct Hasher {
    state: u64,
    /// How many were added, which tells how large the state is.
    #[doc(hidden)]
    pub words: usize,
}

/// 2⁶⁴ over the golden ratio. It is odd, so changing any one word always changes the hash.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Default for Hasher {
    #[inline]
    fn default() -> Self {
        Self { state: MULTIPLIER, words: 0 }
    }
}

impl Hasher {
    /// Adds one word.
    #[inline]
    pub fn write(&mut self, word: u64) {
        self.state = (self.state ^ word).wrapping_mul(MULTIPLIER).rotate_left(29);
        self.words += 1;
    }

    /// Adds some bytes and their number.
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.write(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.write(u64::from_le_bytes(*word)));
        self.write(rest.iter().fold(0, |word, byte| word << 8 | u64::from(*byte)));
    }

    /// The hash of all that was added.
    #[inline]
    pub fn finish(&self) -> u64 {
        let mixed = (self.state ^ self.state >> 32).wrapping_mul(MULTIPLIER);
        mixed ^ mixed >> 29
    }
}
