//! The Z-sort that peers are given, as none has its own. It is the least that will do: one layer,
//! keys of 20 bits, and ties left as they come.

const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;

#[inline(always)]
pub fn sort<T: Copy + Default>(items: &mut [T], spare: &mut Vec<T>, key: impl Fn(&T) -> i32) {
    let digit = |item: &T, pass: u32| (key(item) >> (pass * DIGIT_BITS)) as usize % DIGITS;
    let mut starts = [[0u32; DIGITS]; 2];
    for item in &*items {
        starts[0][digit(item, 0)] += 1;
        starts[1][digit(item, 1)] += 1;
    }
    spare.resize(items.len(), T::default());
    let mut pass = |number: u32, from: &[T], to: &mut [T]| {
        let starts = &mut starts[number as usize];
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for item in from {
            let start = &mut starts[digit(item, number)];
            to[*start as usize] = *item;
            *start += 1;
        }
    };
    pass(0, items, spare);
    pass(1, spare, items);
}
