//! The form whose items are arrays.

use super::burst::{Stop, show_all};
use super::order::Digits;
use super::pen::{ItemPen, Pen};
use super::recognise::{Among, Rank, Recognise};
use super::slices::rank_in;
use super::{form::WithLast, pen_form::PenForm};
use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::{array, hint::select_unpredictable, mem::needs_drop};

/// Items are arrays of `K` elements of a pool.
#[derive(Clone)]
pub struct Arrays<T, const K: usize> {
    pub(crate) pool: Vec<T>,
    array: Option<[T; K]>,
}

impl<T, const K: usize> Arrays<T, K> {
    /// Whether an array is a few registers' worth of plain values.
    const IS_SMALL: bool = !needs_drop::<T>() && K <= 8 && size_of::<T>() <= 16;

    #[inline]
    pub(crate) fn new(pool: Vec<T>) -> Self {
        Self { pool, array: None }
    }

    /// Copying an array just after a part of it was stored makes the CPU wait, which this avoids.
    #[inline(always)]
    fn with_last(&self, digit: usize) -> Option<[T; K]>
    where
        T: Clone,
    {
        let array = self.array.as_ref()?;
        Some(array::from_fn(|place| {
            if place + 1 < K { &array[place] } else { &self.pool[digit] }.clone()
        }))
    }
}

pub struct ArrayPen<'a, T, const K: usize> {
    pool: &'a [T],
    slots: &'a mut [T; K],
    in_registers: bool,
}

impl<T: Clone, const K: usize> Pen for ArrayPen<'_, T, K> {
    const SWAPS: bool = needs_drop::<T>();

    #[inline(always)]
    fn set(&mut self, place: usize, digit: usize) {
        let element = &self.pool[digit];
        if self.in_registers {
            // Registers cannot be indexed, so every place is written.
            for (index, slot) in self.slots.iter_mut().enumerate() {
                *slot = select_unpredictable(index == place, element.clone(), slot.clone());
            }
        } else {
            self.slots[place].clone_from(element);
        }
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.slots.swap(a, b);
    }
}

impl<T: Clone, const K: usize> ItemPen for ArrayPen<'_, T, K> {
    type View = [T; K];

    /// Exact, which tells the optimiser the places that a burst writes.
    #[inline]
    fn fits(&self, len: usize) -> bool {
        len == K
    }

    #[inline]
    fn view(&self, _len: usize) -> &[T; K] {
        self.slots
    }
}

impl<T: Clone, const K: usize> PenForm for Arrays<T, K> {
    type Element = T;
    type Item = [T; K];
    type View = [T; K];
    type Pen<'a>
        = ArrayPen<'a, T, K>
    where
        T: 'a;

    const WITH_LAST: Option<WithLast<Self, [T; K]>> =
        if Self::IS_SMALL { Some(Self::with_last) } else { None };

    #[inline]
    fn make(&self, digits: &[usize]) -> [T; K] {
        array::from_fn(|place| self.pool[digits[place]].clone())
    }

    #[inline]
    fn draw(&mut self, digits: &[usize], _longest: usize) {
        match self.pen() {
            Some(mut pen) => (0..K).for_each(|place| pen.set(place, digits[place])),
            None => self.array = Some(self.make(digits)),
        }
    }

    #[inline]
    fn pen(&mut self) -> Option<Self::Pen<'_>> {
        Some(ArrayPen { pool: &self.pool, slots: self.array.as_mut()?, in_registers: false })
    }

    #[inline]
    fn drawn(&mut self) -> &[T; K] {
        self.array.as_ref().expect("a solution is drawn")
    }

    #[inline(always)]
    fn share(&mut self) -> Option<[T; K]> {
        self.array.clone()
    }

    #[inline(always)]
    fn feed_all(
        &mut self,
        order: &mut impl Digits,
        steps: &mut u64,
        take: &mut impl FnMut([T; K]),
    ) -> Stop {
        // A local array, which the optimiser can keep in registers.
        let Some(mut slots) = self.array.take() else { return Stop::Interrupted };
        let pen = ArrayPen { pool: &self.pool, slots: &mut slots, in_registers: Self::IS_SMALL };
        show_all(
            order,
            pen,
            steps,
            #[inline(always)]
            |pen, _| {
                take(pen.slots.clone());
                ControlFlow::Continue(())
            },
        )
    }
}

impl<O: Digits, T: Clone + PartialEq, const K: usize> Recognise<O> for Arrays<T, K> {
    fn rank(&self, order: &O, view: &[T; K], among: &Among) -> Rank {
        rank_in::<T, false>(order, &self.pool, view, among)
    }
}
