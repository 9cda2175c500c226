//! The vector instructions of this processor. A *level* is one set of them, such as AVX2.

pub use fearless_simd::{Level, Simd, SimdBase, dispatch, f64x8};
use fearless_simd::{SimdFloat, f64x2};

/// Every level that this processor can run, the fastest first, so that a test can try them all.
pub fn available() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    let mut levels: Vec<Level> = [best].into_iter().chain(lesser.into_iter().flatten()).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Whether a vector's `mul_add` rounds only once at this level.
pub fn has_fused_multiply_add(level: Level) -> bool {
    // The square of this number does not fit in an `f64`, so only a fused operation sees its error.
    const NUMBER: f64 = 1.0 + f64::EPSILON;
    dispatch!(level, simd => f64x2::splat(simd, NUMBER).mul_add(NUMBER, -NUMBER * NUMBER)[0] != 0.0)
}
