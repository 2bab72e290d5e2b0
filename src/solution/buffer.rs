//! The buffer behind every item: edited in place if the caller has dropped the last item, else replaced.

use super::{Solution, is_inert, room_to_grow};
use core::mem::needs_drop;

/// An item that keeps its contents in a [`Solution`].
pub trait Buffered {
    type Slot;

    fn from_slots(slots: Solution<Self::Slot>) -> Self;

    fn slots(&mut self) -> &mut Solution<Self::Slot>;
}

impl<T> Buffered for Solution<T> {
    type Slot = T;

    #[inline]
    fn from_slots(slots: Self) -> Self {
        slots
    }

    #[inline]
    fn slots(&mut self) -> &mut Self {
        self
    }
}

/// A stream's own handle on the last item that it gave out. A clone starts blank.
pub struct Buffer<I> {
    item: Option<I>,
    /// For [`copy`](Self::copy): how many of the first slots are still right.
    intact: usize,
}

impl<I> Default for Buffer<I> {
    #[inline]
    fn default() -> Self {
        Self { item: None, intact: 0 }
    }
}

impl<I> Clone for Buffer<I> {
    #[inline]
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<I: Buffered> Buffer<I> {
    /// The item as it was last written.
    #[inline(always)]
    pub fn item(&mut self) -> Option<&mut I> {
        self.item.as_mut()
    }

    /// Lends the item, which must have been written.
    #[inline(always)]
    pub fn drawn(&self) -> &I {
        self.item.as_ref().expect("a solution is drawn")
    }

    /// Makes the item show its first `len` slots. It calls `overwrite` on the slots that it has if they
    /// are its own and enough. Otherwise it takes new ones, with room to grow towards `longest`, and
    /// fills each with `fresh(slot, room)`.
    #[inline(always)]
    pub fn write(
        &mut self,
        len: usize,
        longest: usize,
        overwrite: impl FnOnce(&mut [I::Slot]),
        fresh: impl FnMut(usize, usize) -> I::Slot,
    ) -> &mut I {
        match self.item.as_mut().and_then(|item| item.slots().0.editor()) {
            Some(mut slots) if len <= slots.len() => {
                overwrite(&mut slots);
                slots.show(0..len);
            }
            _ => self.replace(len, longest, fresh),
        }
        self.item.as_mut().expect("a solution is drawn")
    }

    #[inline(never)]
    fn replace(
        &mut self,
        len: usize,
        longest: usize,
        mut fresh: impl FnMut(usize, usize) -> I::Slot,
    ) {
        let kept = self.item.take().and_then(|mut item| {
            let slots = item.slots();
            slots.0.edit().is_none().then(|| (slots.len(), slots.0.room()))
        });
        // A caller that has kept an item may keep the next one too, so that gets little spare room.
        // Allocators free a mix of sizes slowly, so the room changes only when it must.
        let slack = if needs_drop::<I::Slot>() { 0 } else { 48 / size_of::<I::Slot>().max(8) };
        let room = match kept {
            Some((shown, room)) if room <= shown + slack => {
                room.min(longest).clamp(len, len + slack)
            }
            Some(_) => len,
            None => room_to_grow(len, longest),
        };
        let mut slots = Solution::from_fn(room, |slot| fresh(slot, room));
        slots.0.show(0..len);
        self.item = Some(I::from_slots(slots));
    }
}

impl<T: Clone> Buffer<Solution<T>> {
    /// Notes that the elements from `place` on have changed since the last [`copy`](Self::copy).
    #[inline(always)]
    pub fn invalidate_from(&mut self, place: usize) {
        self.intact = self.intact.min(place);
    }

    /// The solution of `len` clones, of which only those that may have changed are made anew.
    #[inline(always)]
    pub fn copy<'a>(&mut self, len: usize, element: impl Fn(usize) -> &'a T) -> &mut Solution<T>
    where
        T: 'a,
    {
        // An element that is not inert is always rewritten, so its clone may panic at no harm.
        let intact = core::mem::replace(&mut self.intact, len);
        let first = if is_inert::<T>() { intact.min(len) } else { 0 };
        self.write(
            len,
            if len == 0 { 0 } else { usize::MAX },
            |slots| (first..len).for_each(|place| slots[place].clone_from(element(place))),
            |slot, _| element(slot.min(len - 1)).clone(),
        )
    }
}
