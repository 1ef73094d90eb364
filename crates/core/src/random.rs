//! Seeded random draws.
//!
//! Only ChaCha's fixed stream of bits comes from a library. Every draw is worked out here, so a
//! seed gives the same results in every release.

use core::f64::consts::TAU;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Draws a seed for another generator.
    pub fn next_seed(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Draws one of `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // Scales 64 random bits to the range, by keeping the upper half of the product.
        let product = u128::from(self.0.next_u64()) * bound as u128;
        (product >> u64::BITS) as usize
    }

    /// Draws uniformly from `[0, 1)`.
    pub fn uniform(&mut self) -> f64 {
        let bits = self.0.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS);
        bits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
    }

    /// Returns `true` with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Draws a standard normal value, by the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * (1.0 - self.uniform()).ln()).sqrt();
        let angle = TAU * self.uniform();
        radius * angle.cos()
    }

    /// Draws one of the items, if there are any.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let index = self.below(items.len());
        items.get(index).copied()
    }

    /// The Fisher–Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.below(last + 1);
            items.swap(last, other);
        }
    }
}
