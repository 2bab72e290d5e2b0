//! Words as sets of small numbers.

/// The places of the ones in a word, ascending.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            (word != 0).then(|| {
                let place = word.trailing_zeros() as usize;
                word &= word - 1;
                place % 64
            })
        },
    )
}
