//! Moves vectors in and out of the fields of a slab. A lane is a set of columns, for one board.

use fearless_simd::{prelude::*, u8x16};

/// The boards that one sweep reads. Longer sweeps gain little, and crowd the cache.
pub(super) const SWEEP: usize = 256;
/// Lanes in the widest vector.
const WIDEST: usize = 32;
/// Bytes in the part of a vector that one byte shuffle reaches on every CPU.
const BLOCK: usize = 16;

pub(super) type Lanes<S> = <S as Simd>::u16s;

#[inline(always)]
pub(super) fn is_zero<S: Simd>(lanes: Lanes<S>) -> S::mask16s {
    lanes.simd_eq(Lanes::<S>::splat(lanes.token(), 0))
}

#[inline(always)]
pub(super) fn without_lowest_bit<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    lanes & (lanes - Lanes::<S>::splat(lanes.token(), 1))
}

/// A number for each of 16 columns, which all lanes look up at once.
#[derive(Clone, Copy)]
pub(super) struct LaneTable {
    low: [u8; BLOCK],
    high: [u8; BLOCK],
}

/// Each of its shifts starts with other four bits, so a product with one bit gives that bit's slot.
const DE_BRUIJN: u16 = 0x09af;

impl LaneTable {
    pub const ZERO: Self = Self { low: [0; BLOCK], high: [0; BLOCK] };

    /// Sets these bits in the number of `column`.
    #[inline]
    pub fn insert(&mut self, column: usize, bits: u16) {
        let slot = usize::from(DE_BRUIJN << column >> 12);
        self.low[slot] |= bits as u8;
        self.high[slot] |= (bits >> 8) as u8;
    }

    /// The key for lanes that hold one column each.
    #[inline(always)]
    pub fn key<S: Simd>(columns: Lanes<S>) -> S::u8s {
        let slots = (columns * Lanes::<S>::splat(columns.token(), DE_BRUIJN)) >> 12;
        (slots | slots << 8).to_bytes()
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, key: S::u8s) -> Lanes<S> {
        let simd = key.token();
        let low = S::u8s::block_splat(u8x16::from_slice(simd, &self.low));
        let high = S::u8s::block_splat(u8x16::from_slice(simd, &self.high));
        let is_low = S::mask8s::from_vector(Lanes::<S>::splat(simd, 0xff).bitcast());
        Lanes::<S>::from_bytes(
            is_low.select(low.swizzle_dyn_within_blocks(key), high.swizzle_dyn_within_blocks(key)),
        )
    }
}

/// One field of all the boards in a slab.
///
/// It has room for just under one sweep's worth waiting, one more arriving, and a store's overhang.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Field(pub [u16; 2 * SWEEP + WIDEST]);

impl Field {
    pub const BLANK: Self = Self([0; _]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Lanes<S> {
        Lanes::<S>::from_slice(simd, &self.0[at..at + Lanes::<S>::LEN])
    }

    /// Stores the chosen lanes side by side. Up to a vector's worth beyond them is overwritten.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, lanes: Lanes<S>, choice: &Choice<S>) {
        let mut room = &mut self.0[at..at + Lanes::<S>::LEN];
        // Only AVX-512 has an instruction for this. Elsewhere a table beats the general emulation.
        if Lanes::<S>::LEN == WIDEST {
            return lanes.compress(choice.mask).store_slice(room);
        }
        let packed = lanes.swizzle_dyn_within_blocks(choice.shuffle);
        for (block, bits) in
            packed.as_slice().chunks_exact(BLOCK / 2).zip(choice.bits.to_le_bytes())
        {
            room[..BLOCK / 2].copy_from_slice(block);
            room = &mut room[bits.count_ones() as usize..];
        }
    }
}

/// Some of the lanes of a vector.
pub(super) struct Choice<S: Simd> {
    mask: S::mask16s,
    bits: u64,
    shuffle: S::u8s,
}

impl<S: Simd> Choice<S> {
    #[inline(always)]
    pub fn nonzero(lanes: Lanes<S>) -> Self {
        let zero = is_zero::<S>(lanes);
        let bits = zero.to_bitmask() ^ ((1 << Lanes::<S>::LEN) - 1);
        let shuffles = &mut [0; 2 * WIDEST][..S::u8s::LEN];
        for (block, bits) in shuffles.chunks_exact_mut(BLOCK).zip(bits.to_le_bytes()) {
            block.copy_from_slice(&COMPRESSING_SHUFFLES[usize::from(bits)]);
        }
        Self { mask: !zero, bits, shuffle: S::u8s::from_slice(lanes.token(), shuffles) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.bits.count_ones() as usize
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
