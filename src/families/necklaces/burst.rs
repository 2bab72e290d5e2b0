//! The inner loops of `visit`, for necklaces whose elements may repeat freely.

use super::prefixes::{Prefixes, closes};
use crate::counted::burst::Unroll;
use core::ops::ControlFlow;

/// A path of the full length, and the slots that spell it.
pub struct Burst<'a, T> {
    pub pool: &'a [T],
    pub path: &'a mut [usize],
    pub prefixes: &'a mut Prefixes,
    pub slots: &'a mut [T],
}

impl<T: Clone> Burst<'_, T> {
    /// If the last `N` places are at their end, shows all the later necklaces that keep the first `floor`.
    #[inline(always)]
    pub fn show_all<N: Unroll, B>(
        self,
        floor: usize,
        visitor: &mut impl FnMut(&[T]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self { pool, path, prefixes, slots } = self;
        let (len, stem) = (path.len(), path.len() - N::LEVELS);
        if path[stem..].iter().any(|&digit| digit + 1 < pool.len()) {
            return ControlFlow::Continue(());
        }
        while let Some(first) = prefixes.advance(&mut path[..stem], floor, pool.len()) {
            (first..stem).for_each(|place| slots[place].clone_from(&pool[path[place]]));
            let (periods, is_aperiodic) =
                (&mut prefixes.periods[1..][..len], prefixes.is_aperiodic);
            nested_loops::<N, T, B>(
                pool,
                path,
                periods,
                &mut slots[..len],
                first + 1,
                is_aperiodic,
                visitor,
            )?;
        }
        ControlFlow::Continue(())
    }
}

/// Shows every way to fill the last `N` places after a prefix with this `period`.
#[inline(always)]
fn nested_loops<N: Unroll, T: Clone, B>(
    pool: &[T],
    path: &mut [usize],
    periods: &mut [usize],
    slots: &mut [T],
    mut period: usize,
    is_aperiodic: bool,
    visitor: &mut impl FnMut(&[T]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let place = path.len() - N::LEVELS;
    let least = path[place - period];
    if const { N::LEVELS <= 1 } {
        let first = least + usize::from(!closes(period, path.len(), is_aperiodic));
        for (digit, element) in (first..).zip(&pool[first..]) {
            slots[place].clone_from(element);
            if let ControlFlow::Break(value) = visitor(slots) {
                (path[place], periods[place]) =
                    (digit, if digit == least { period } else { place + 1 });
                return ControlFlow::Break(value);
            }
        }
        path[place] = pool.len() - 1;
        return ControlFlow::Continue(());
    }
    for digit in least..pool.len() {
        (path[place], periods[place]) = (digit, period);
        slots[place].clone_from(&pool[digit]);
        nested_loops::<N::Inner, T, B>(pool, path, periods, slots, period, is_aperiodic, visitor)?;
        period = place + 1;
    }
    ControlFlow::Continue(())
}
