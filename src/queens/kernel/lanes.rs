//! Moves vectors in and out of the fields of a slab.

use fearless_simd::{prelude::*, u8x16};

/// Bytes of each field that one sweep reads. Longer sweeps gain little and cost more to set up.
pub(super) const SWEEP: usize = 320;
/// Bytes in the widest vector.
const WIDEST: usize = 64;
/// Bytes in the part of a vector that one byte shuffle reaches on every CPU.
const BLOCK: usize = 16;

/// A vector of 16-bit or 32-bit masks, one for each of several boards.
pub(super) trait Lanes<S: Simd>: SimdInt<S, Element: Into<u32>> {
    const BYTES: usize = Self::ByteVector::LEN;
    const LANE_BYTES: usize = size_of::<Self::Element>();
    const LANE_BITS: u32 = 8 * Self::LANE_BYTES as u32;

    /// Copies `bits`, which must fit, to every lane.
    #[inline(always)]
    fn repeat(simd: S, bits: u32) -> Self {
        let lane = bits & u32::MAX >> (u32::BITS - Self::LANE_BITS);
        Self::splat(simd, lane.try_into().unwrap_or_default())
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & (self - Self::repeat(self.token(), 1))
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.simd_eq(Self::repeat(self.token(), 0))
    }
}

impl<S: Simd, V: SimdInt<S, Element: Into<u32>>> Lanes<S> for V {}

/// One field of all the boards in a slab, kept as bytes to serve lanes of either width.
///
/// It has room for just under one sweep's worth waiting, one more arriving, and a store's overhang.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Field([u8; 2 * SWEEP + WIDEST]);

impl Field {
    pub const BLANK: Self = Self([0; _]);

    #[inline(always)]
    pub fn load<S: Simd, V: Lanes<S>>(&self, simd: S, at: usize) -> V {
        V::from_bytes(V::ByteVector::from_slice(simd, &self.0[at..at + V::BYTES]))
    }

    #[inline(always)]
    pub fn store<S: Simd, V: Lanes<S>>(&mut self, at: usize, lanes: V) {
        lanes.to_bytes().store_slice(&mut self.0[at..at + V::BYTES]);
    }

    /// Stores the `chosen` lanes side by side. Up to a vector's worth beyond them is overwritten.
    #[inline(always)]
    pub fn store_chosen<S: Simd, V: Lanes<S>>(&mut self, at: usize, lanes: V, chosen: V::Mask) {
        if V::LANE_BITS == 32 || V::BYTES == WIDEST {
            return self.store(at, lanes.compress(chosen));
        }
        // Only AVX-512 has an instruction for 16-bit lanes. A table beats the general emulation.
        let simd = lanes.token();
        let (bytes, chosen) = (lanes.to_bytes(), chosen.to_bitmask().to_le_bytes());
        let mut room = &mut self.0[at..at + V::BYTES];
        for (block, chosen) in bytes.as_slice().chunks_exact(BLOCK).zip(chosen) {
            let shuffle = u8x16::from_slice(simd, &COMPRESSING_SHUFFLES[usize::from(chosen)]);
            let packed = u8x16::from_slice(simd, block).swizzle_dyn_within_blocks(shuffle);
            packed.store_slice(&mut room[..BLOCK]);
            room = &mut room[2 * chosen.count_ones() as usize..];
        }
    }
}

/// For each choice among eight 16-bit lanes, the byte shuffle that brings them to the front.
static COMPRESSING_SHUFFLES: [[u8; BLOCK]; 256] = {
    let mut shuffles = [[0; BLOCK]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let (mut from, mut to) = (0, 0);
        while from < BLOCK {
            shuffles[chosen][to] = from as u8;
            to += chosen >> (from / 2) & 1;
            from += 1;
        }
        chosen += 1;
    }
    shuffles
};
