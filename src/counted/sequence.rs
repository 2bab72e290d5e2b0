//! The forms whose items are sequences: [`Solution`]s and arrays.

use super::form::{Drawing, Form, Pen, Plain, Readable};
use super::order::Order;
use crate::solution::{Solution, room_to_grow};
use alloc::vec::Vec;
use core::{array, hint::select_unpredictable, mem::needs_drop};

/// What the digits of a sequence stand for.
pub trait Alphabet: Clone {
    type Letter: Clone;

    fn pool(&self) -> &[Self::Letter];

    // These take the pool, not `self`, so that a pen can keep it in registers.
    fn letter(pool: &[Self::Letter], digit: usize) -> Self::Letter;

    fn write(pool: &[Self::Letter], digit: usize, slot: &mut Self::Letter);
}

/// Digits are positions in a pool.
impl<T: Clone> Alphabet for Vec<T> {
    type Letter = T;

    #[inline]
    fn pool(&self) -> &[T] {
        self
    }

    #[inline]
    fn letter(pool: &[T], digit: usize) -> T {
        pool[digit].clone()
    }

    #[inline]
    fn write(pool: &[T], digit: usize, slot: &mut T) {
        slot.clone_from(&pool[digit]);
    }
}

/// Digits stand for themselves.
#[derive(Clone)]
pub struct Numbers;

impl Alphabet for Numbers {
    type Letter = usize;

    #[inline]
    fn pool(&self) -> &[usize] {
        &[]
    }

    #[inline]
    fn letter(_pool: &[usize], digit: usize) -> usize {
        digit
    }

    #[inline]
    fn write(_pool: &[usize], digit: usize, slot: &mut usize) {
        *slot = digit;
    }
}

/// Items are [`Solution`]s. If `MIRRORED`, the first digit is their last element, and the buffer
/// grows leftwards.
#[derive(Clone)]
pub struct Slices<A, const MIRRORED: bool = false>(pub A);

pub struct SlicePen<'a, A: Alphabet, const MIRRORED: bool> {
    pool: &'a [A::Letter],
    slots: &'a mut [A::Letter],
}

/// Where a place lies among `room` slots. A place that does not fit lies outside them.
#[inline]
fn slot_of<const MIRRORED: bool>(place: usize, room: usize) -> usize {
    if MIRRORED { room.wrapping_sub(place + 1) } else { place }
}

impl<A: Alphabet, const MIRRORED: bool> Pen for SlicePen<'_, A, MIRRORED> {
    const SWAPS: bool = needs_drop::<A::Letter>();

    #[inline]
    fn set(&mut self, place: usize, digit: usize) {
        if let Some(slot) = self.slots.get_mut(slot_of::<MIRRORED>(place, self.slots.len())) {
            A::write(self.pool, digit, slot);
        }
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        let room = self.slots.len();
        self.slots.swap(slot_of::<MIRRORED>(a, room), slot_of::<MIRRORED>(b, room));
    }
}

impl<A: Alphabet, const MIRRORED: bool> Drawing for SlicePen<'_, A, MIRRORED> {
    type View = [A::Letter];

    #[inline]
    fn fits(&self, len: usize) -> bool {
        len <= self.slots.len()
    }

    #[inline]
    fn view(&self, len: usize) -> &[A::Letter] {
        if MIRRORED { &self.slots[self.slots.len() - len..] } else { &self.slots[..len] }
    }
}

impl<A: Alphabet, const MIRRORED: bool> Form for Slices<A, MIRRORED> {
    type Item = Solution<A::Letter>;
    type View = [A::Letter];
    type Canvas = Solution<A::Letter>;
    type Pen<'a>
        = SlicePen<'a, A, MIRRORED>
    where
        A: 'a;

    #[inline]
    fn draw(&self, digits: &[usize], longest: usize) -> Self::Canvas {
        let (pool, room) = (self.0.pool(), room_to_grow(digits.len(), longest));
        // Spare slots hold the first letter, which every family with a non-empty solution has.
        let mut canvas = Solution::from_fn(room, |slot| {
            A::letter(pool, digits.get(slot_of::<MIRRORED>(slot, room)).copied().unwrap_or(0))
        });
        Self::frame(&mut canvas, digits.len());
        canvas
    }

    #[inline]
    fn pen<'a>(&'a self, canvas: &'a mut Self::Canvas) -> Option<Self::Pen<'a>> {
        canvas.0.edit().map(|slots| SlicePen { pool: self.0.pool(), slots })
    }

    #[inline]
    fn frame(canvas: &mut Self::Canvas, len: usize) {
        let room = canvas.0.room();
        canvas.0.show(if MIRRORED { room - len..room } else { 0..len });
    }

    #[inline]
    fn view(canvas: &Self::Canvas) -> &Self::View {
        canvas
    }

    #[inline]
    fn item(canvas: &mut Self::Canvas) -> Self::Item {
        canvas.share()
    }
}

impl<O: Order, T: Clone + PartialEq, const MIRRORED: bool> Readable<O>
    for Slices<Vec<T>, MIRRORED>
{
    fn read(&self, order: &O, view: &[T]) -> Option<Vec<usize>> {
        order.identify(view.len(), |place, digit| {
            view[slot_of::<MIRRORED>(place, view.len())] == self.0[digit]
        })
    }
}

impl<O: Order> Readable<O> for Slices<Numbers> {
    fn read(&self, order: &O, view: &[usize]) -> Option<Vec<usize>> {
        super::order::follow(order.clone(), view, 0, |_, _| false)
    }
}

/// Items are arrays of `K` elements of a pool.
#[derive(Clone)]
pub struct Arrays<T, const K: usize>(pub Vec<T>);

impl<T: Clone, const K: usize> Arrays<T, K> {
    #[inline(always)]
    fn variant(&self, canvas: &[T; K], last: usize) -> [T; K] {
        array::from_fn(|place| if place + 1 < K { &canvas[place] } else { &self.0[last] }.clone())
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
        let letter = &self.pool[digit];
        if self.in_registers {
            // Registers cannot be indexed, so every place is written.
            for (index, slot) in self.slots.iter_mut().enumerate() {
                *slot = select_unpredictable(index == place, letter.clone(), slot.clone());
            }
        } else {
            self.slots[place].clone_from(letter);
        }
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.slots.swap(a, b);
    }
}

impl<T: Clone, const K: usize> Drawing for ArrayPen<'_, T, K> {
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

impl<T: Clone, const K: usize> Form for Arrays<T, K> {
    type Item = [T; K];
    type View = [T; K];
    type Canvas = [T; K];
    type Pen<'a>
        = ArrayPen<'a, T, K>
    where
        T: 'a;

    const PLAIN: Option<Plain<Self>> = match needs_drop::<T>() || K > 8 || size_of::<T>() > 16 {
        true => None,
        false => Some(Plain { variant: Self::variant, copy: <[T; K]>::clone }),
    };

    #[inline]
    fn draw(&self, digits: &[usize], _longest: usize) -> [T; K] {
        array::from_fn(|place| self.0[digits[place]].clone())
    }

    #[inline]
    fn pen<'a>(&'a self, slots: &'a mut [T; K]) -> Option<Self::Pen<'a>> {
        Some(ArrayPen { pool: &self.0, slots, in_registers: false })
    }

    #[inline(always)]
    fn register_pen<'a>(&'a self, slots: &'a mut [T; K]) -> Option<Self::Pen<'a>> {
        Some(ArrayPen { pool: &self.0, slots, in_registers: true })
    }

    #[inline]
    fn view(canvas: &[T; K]) -> &[T; K] {
        canvas
    }

    #[inline]
    fn item(canvas: &mut [T; K]) -> [T; K] {
        canvas.clone()
    }
}

impl<O: Order, T: Clone + PartialEq, const K: usize> Readable<O> for Arrays<T, K> {
    fn read(&self, order: &O, view: &[T; K]) -> Option<Vec<usize>> {
        order.identify(K, |place, digit| view[place] == self.0[digit])
    }
}
