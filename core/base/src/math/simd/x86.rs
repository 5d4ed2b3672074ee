//! The routines of `portable.rs` with SSE2, and the way into AVX2.

use safe_arch::*;

cpufeatures::new!(avx2, "avx2");

pub(super) use avx2::get as has_avx2;

#[target_feature(enable = "avx2")]
pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2")]
pub(super) fn with_avx2_on<A, B: ?Sized, C>(
    a: &A,
    b: &mut B,
    c: &mut C,
    work: impl FnOnce(&A, &mut B, &mut C),
) {
    work(a, b, c);
}

/// That of `libm` is inline assembly, which keeps a loop from vectorising. This intrinsic is an
/// ordinary square root to the compiler.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    get_f32_from_m128_s(sqrt_m128_s(set_m128_s(x)))
}

#[inline(always)]
pub fn bytes_le_mask(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    let limits = set_splat_i32_m128i(limits as i32);
    let signs = |words: [u32; 4]| {
        bitand_m128i(sub_i8_m128i(limits, words.into()), set_splat_i8_m128i(i8::MIN))
    };
    // Packing saturates, so a word with any sign stays other than zero.
    let eight = |words: &[u32; 8]| {
        let halves = words.as_chunks().0;
        pack_i32_to_i16_m128i(signs(halves[0]), signs(halves[1]))
    };
    let all = pack_i16_to_i8_m128i(eight(words[0]), eight(words[1]));
    move_mask_i8_m128i(cmp_eq_mask_i8_m128i(all, zeroed_m128i())) as u32
}

#[inline]
pub fn prefix_sum(numbers: &mut [u32]) {
    let (runs, rest) = numbers.as_chunks_mut::<4>();
    let mut total = zeroed_m128i();
    for run in runs {
        let own = m128i::from(*run);
        let pairs = add_i32_m128i(own, byte_shl_imm_u128_m128i::<4>(own));
        let sums = add_i32_m128i(pairs, byte_shl_imm_u128_m128i::<8>(pairs));
        *run = add_i32_m128i(sums, total).into();
        total = add_i32_m128i(total, shuffle_ai_f32_all_m128i::<0xff>(sums));
    }
    super::accumulate(get_i32_from_m128i_s(total) as u32, rest);
}

#[inline(always)]
pub fn transpose([a, b, c, d]: [[f32; 4]; 4]) -> [[f32; 4]; 4] {
    let [mut a, mut b, mut c, mut d] = [a.into(), b.into(), c.into(), d.into()];
    transpose_four_m128(&mut a, &mut b, &mut c, &mut d);
    [a.into(), b.into(), c.into(), d.into()]
}

macro_rules! lane_by_lane {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        pub fn $name(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
            $intrinsic(a.into(), b.into()).into()
        }
    )*};
}

lane_by_lane! {
    add = add_m128;
    sub = sub_m128;
    mul = mul_m128;
    min = min_m128;
    max = max_m128;
}

#[test]
fn detection_agrees_with_std() {
    assert_eq!(has_avx2(), std::is_x86_feature_detected!("avx2"));
}
