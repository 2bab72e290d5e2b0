//! The form whose items are [`Solution`]s.

use super::burst::{Stop, show_all};
use super::order::{Digits, just};
use super::pen::{ItemPen, Pen};
use super::pen_form::PenForm;
use super::recognise::{Among, Rank, Recognise};
use crate::numbers::dice::Dice;
use crate::solution::{Buffer, Editor, Solution};
use core::mem::needs_drop;
use core::ops::{Deref, Range};

/// What the digits of a sequence stand for.
pub trait Pool: Clone {
    type Element: Clone;

    fn elements(&self) -> &[Self::Element];

    /// It takes the elements, not `self`, so that a pen can keep them in registers.
    fn element<'a>(elements: &'a [Self::Element], digit: &'a usize) -> &'a Self::Element;
}

/// Digits are positions in a list.
impl<T: Clone, P: Deref<Target = [T]> + Clone> Pool for P {
    type Element = T;

    #[inline]
    fn elements(&self) -> &[T] {
        self
    }

    #[inline]
    fn element<'a>(elements: &'a [T], digit: &'a usize) -> &'a T {
        &elements[*digit]
    }
}

/// Digits stand for themselves.
#[derive(Clone)]
pub struct Numbers;

impl Pool for Numbers {
    type Element = usize;

    #[inline]
    fn elements(&self) -> &[usize] {
        &[]
    }

    #[inline]
    fn element<'a>(_elements: &'a [usize], digit: &'a usize) -> &'a usize {
        digit
    }
}

/// Items are [`Solution`]s. If `MIRRORED`, the first digit is their last element, and the buffer
/// grows leftwards.
#[derive(Clone)]
pub struct Slices<P: Pool, const MIRRORED: bool = false> {
    pub(crate) pool: P,
    buffer: Buffer<Solution<P::Element>>,
}

impl<P: Pool, const MIRRORED: bool> Slices<P, MIRRORED> {
    #[inline]
    pub(crate) fn new(pool: P) -> Self {
        Self { pool, buffer: Buffer::default() }
    }
}

/// Where a place lies among `room` slots. A place that does not fit lies outside them.
#[inline]
fn slot_of<const MIRRORED: bool>(place: usize, room: usize) -> usize {
    if MIRRORED { room.wrapping_sub(place + 1) } else { place }
}

/// The slots of a solution of `len` elements.
#[inline]
fn window<const MIRRORED: bool>(len: usize, room: usize) -> Range<usize> {
    if MIRRORED { room - len..room } else { 0..len }
}

pub struct SlicePen<'a, P: Pool, const MIRRORED: bool> {
    elements: &'a [P::Element],
    slots: Editor<'a, P::Element>,
}

impl<P: Pool, const MIRRORED: bool> Pen for SlicePen<'_, P, MIRRORED> {
    const SWAPS: bool = needs_drop::<P::Element>();

    #[inline]
    fn set(&mut self, place: usize, digit: usize) {
        let slot = slot_of::<MIRRORED>(place, self.slots.len());
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.clone_from(P::element(self.elements, &digit));
        }
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        let room = self.slots.len();
        self.slots.swap(slot_of::<MIRRORED>(a, room), slot_of::<MIRRORED>(b, room));
    }
}

impl<P: Pool, const MIRRORED: bool> ItemPen for SlicePen<'_, P, MIRRORED> {
    type View = [P::Element];

    #[inline]
    fn fits(&self, len: usize) -> bool {
        len <= self.slots.len()
    }

    #[inline]
    fn set_len(&mut self, len: usize) {
        // After an item was kept, there are no slots to show.
        if self.fits(len) {
            self.slots.show(window::<MIRRORED>(len, self.slots.len()));
        }
    }

    #[inline]
    fn view(&self, len: usize) -> &[P::Element] {
        &self.slots[window::<MIRRORED>(len, self.slots.len())]
    }
}

impl<P: Pool, const MIRRORED: bool> PenForm for Slices<P, MIRRORED> {
    type Element = P::Element;
    type Item = Solution<P::Element>;
    type View = [P::Element];
    type Pen<'a>
        = SlicePen<'a, P, MIRRORED>
    where
        P: 'a;

    fn make(&self, digits: &[usize]) -> Self::Item {
        let digit = |slot| &digits[slot_of::<MIRRORED>(slot, digits.len())];
        Solution::from_fn(digits.len(), |slot| {
            P::element(self.pool.elements(), digit(slot)).clone()
        })
    }

    #[inline]
    fn shuffled(&self, dice: &mut impl Dice) -> Option<Self::Item> {
        let elements = self.pool.elements();
        let mut solution = Solution::from(elements);
        dice.shuffle(solution.0.edit()?, elements.len());
        Some(solution)
    }

    #[inline]
    fn draw(&mut self, digits: &[usize], longest: usize) {
        let elements = self.pool.elements();
        let overwrite = |slots: &mut [P::Element]| {
            for (place, digit) in digits.iter().enumerate() {
                let slot = &mut slots[slot_of::<MIRRORED>(place, slots.len())];
                slot.clone_from(P::element(elements, digit));
            }
        };
        // Spare slots hold the first element, which every family with a non-empty solution has.
        let digit = |slot, room| digits.get(slot_of::<MIRRORED>(slot, room)).unwrap_or(&0);
        let fresh = |slot, room| P::element(elements, digit(slot, room)).clone();
        let solution = self.buffer.write(digits.len(), longest, overwrite, fresh);
        if MIRRORED {
            solution.0.show(window::<MIRRORED>(digits.len(), solution.0.room()));
        }
    }

    #[inline(always)]
    fn pen(&mut self) -> Option<Self::Pen<'_>> {
        Some(SlicePen { slots: self.buffer.item()?.0.editor()?, elements: self.pool.elements() })
    }

    #[inline(always)]
    fn pen_on_copy(&mut self) -> Option<Self::Pen<'_>> {
        let solution = self.buffer.item().filter(|_| !needs_drop::<P::Element>())?;
        *solution = solution.clone();
        self.pen()
    }

    #[inline(always)]
    fn drawn(&mut self) -> &Self::View {
        self.buffer.drawn()
    }

    #[inline(always)]
    fn share(&mut self) -> Option<Self::Item> {
        self.buffer.item()?.0.try_share().map(Solution)
    }

    #[inline(always)]
    fn feed_all(
        &mut self,
        order: &mut impl Digits,
        steps: &mut u64,
        take: &mut impl FnMut(Self::Item),
    ) -> Stop {
        let Some(pen) = self.pen().filter(|pen| pen.fits(1)) else { return Stop::Interrupted };
        show_all(
            order,
            pen,
            steps,
            #[inline(always)]
            |pen, len| {
                let window = window::<MIRRORED>(len, pen.slots.len());
                pen.slots.lend(window, |handle| take(Solution(handle)))
            },
        )
    }
}

/// The rank of the first solution whose elements equal those of `view`.
pub(super) fn rank_in<T: PartialEq, const MIRRORED: bool>(
    order: &impl Digits,
    pool: &[T],
    view: &[T],
    among: &Among,
) -> Rank {
    let find = |place, digits: Range<usize>| {
        let element = &view[slot_of::<MIRRORED>(place, view.len())];
        let candidates = pool.get(digits.start..digits.end.min(pool.len()))?;
        Some(digits.start + candidates.iter().position(|candidate| candidate == element)?)
    };
    if order.is_out_of_reach(view.len(), find, among.max_bits) {
        return Rank::TooLarge;
    }
    let first_with = |start: &[usize]| {
        let find = |place, digits| {
            if place < start.len() {
                just(start)(place, digits).and_then(|digit| find(place, digit..digit + 1))
            } else {
                find(place, digits)
            }
        };
        among.rank_of(order, order.identify(view.len(), find))
    };
    let suiting = |place| (0..pool.len()).filter(move |&at| find(place, at..at + 1).is_some());
    among.lowest(view.len(), first_with, suiting, |rank| order.unrank(rank))
}

impl<O: Digits, T, P, const MIRRORED: bool> Recognise<O> for Slices<P, MIRRORED>
where
    T: Clone + PartialEq,
    P: Deref<Target = [T]> + Clone,
{
    fn rank(&self, order: &O, view: &[T], among: &Among) -> Rank {
        rank_in::<T, MIRRORED>(order, &self.pool, view, among)
    }
}

impl<O: Digits> Recognise<O> for Slices<Numbers> {
    fn rank(&self, order: &O, view: &[usize], among: &Among) -> Rank {
        among.only(among.rank_of(order, order.identify(view.len(), just(view))))
    }
}
