//! Combinations with replacement, as arrays.

use super::combinations::{CombinationOrder, Combinations};
use super::{OfArrays, of_arrays};

/// The stream of [`Combinations::arrays_with_replacement`].
pub type ArrayCombinationsWithReplacement<T, const K: usize> = OfArrays<CombinationOrder<0>, T, K>;

/// # `Combinations`
impl<T: Clone> Combinations<T> {
    /// The combinations of [`with_replacement`](Self::with_replacement), as arrays.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let products: Vec<_> = Combinations::arrays_with_replacement([2, 3]).map(|[a, b]| a * b).collect();
    /// assert_eq!(products, [4, 6, 9]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn arrays_with_replacement<const K: usize>(
        pool: impl IntoIterator<Item = T>,
    ) -> ArrayCombinationsWithReplacement<T, K> {
        let family = Self::with_replacement(pool, K).0;
        of_arrays(family.order.0, family.form.pool)
    }
}
