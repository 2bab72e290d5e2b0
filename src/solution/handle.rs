//! A buffer with at most two owners: a stream, and the last item that it gave out.
//!
//! This is the crate's only `unsafe`. An `Arc` would do the same job for two atomic
//! read-modify-writes per item, which on some CPUs cost as much as the allocation they save.
//! With two owners at most, one state word is enough, and it rarely needs more than a store:
//!
//! | state | meaning | dropping a handle |
//! | --- | --- | --- |
//! | `ALONE` | one handle is left, and may edit | frees the buffer |
//! | a thread's token | two handles, paired on that thread | on that thread, stores `ALONE` |
//! | `PAIRED` | two handles, tied to no thread | swaps in `ALONE`; the later of the two frees |
//! | `STRAY` | one handle went on some other thread | frees the buffer, through `strays` |
//!
//! Two drops on the pairing thread cannot overlap, so a plain store is enough there. A drop on
//! another thread can overlap one of them; `strays` explains how that is settled.
#![allow(unsafe_code)]

use ::alloc::alloc::{Layout, handle_alloc_error};
use ::alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem;
use core::ops::{ControlFlow, Deref, DerefMut, Range};
use core::ptr::NonNull;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

#[cfg(not(all(test, lazycomb_loom)))]
use {
    ::alloc::alloc::{alloc, dealloc},
    core::sync::atomic::AtomicU32,
};
#[cfg(all(test, lazycomb_loom))]
use {
    loom::alloc::{alloc, dealloc},
    tests::AtomicU32,
};

const ALONE: u32 = 0;
const PAIRED: u32 = 1;

/// Stands in front of the slots, in the same allocation. With its handle, it is as large as a `Vec`.
struct Header {
    state: AtomicU32,
    /// How many slots follow. All are initialised.
    room: u32,
}

/// One owner of a buffer, showing a window of its slots.
pub struct Handle<T> {
    header: NonNull<Header>,
    /// The first slot shown in the high half, and their number in the low half. One word, so that
    /// copying a handle that was just framed does not wait for two stores to land.
    window: u64,
    owns: PhantomData<T>,
}

// SAFETY: as for `Arc`: either handle may read the slots or drop them, on any thread.
unsafe impl<T: Send + Sync> Send for Handle<T> {}
// SAFETY: `&Handle` only reads the slots.
unsafe impl<T: Sync> Sync for Handle<T> {}

impl<T> Handle<T> {
    /// A new buffer of `room` slots, all shown.
    #[inline]
    pub fn from_fn(room: usize, mut fill: impl FnMut(usize) -> T) -> Self {
        let room = u32::try_from(room).expect("a solution has fewer than 2^32 elements");
        let layout = Self::layout(room);
        // SAFETY: the layout holds a header, so its size is not zero.
        let memory = NonNull::new(unsafe { alloc(layout) });
        let header = memory.unwrap_or_else(|| handle_alloc_error(layout)).cast();
        let mut partial = Unowned::<T> { header, room, filled: 0, owns: PhantomData };
        // SAFETY: the allocation is fresh, and laid out for a header and `room` slots.
        unsafe {
            header.write(Header { state: AtomicU32::new(ALONE), room });
            for slot in 0..room as usize {
                Self::first_slot(header).add(slot).write(fill(slot));
                partial.filled = slot + 1;
            }
        }
        mem::forget(partial);
        Self { header, window: room.into(), owns: PhantomData }
    }

    /// The slots that are shown.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        let (start, len) = ((self.window >> 32) as usize, self.window as u32 as usize);
        // SAFETY: the window lies within the slots, which change only through `&mut` of a sole handle.
        unsafe {
            NonNull::slice_from_raw_parts(Self::first_slot(self.header).add(start), len).as_ref()
        }
    }

    /// The number of slots, shown or not.
    #[inline]
    pub fn room(&self) -> usize {
        self.header().room as usize
    }

    /// Moves the window.
    #[inline]
    pub fn show(&mut self, slots: Range<usize>) {
        self.window = window(slots, self.room());
    }

    /// All the slots, if the other handle is gone.
    #[inline]
    pub fn edit(&mut self) -> Option<&mut [T]> {
        let slots = || NonNull::slice_from_raw_parts(Self::first_slot(self.header), self.room());
        // SAFETY: no other handle exists, and the acquiring load orders its reads before our writes.
        self.is_alone().then(|| unsafe { slots().as_mut() })
    }

    /// Moves the slots that are shown into a vector, unless the other handle still exists.
    pub fn into_vec(self) -> Result<Vec<T>, Self> {
        if !self.is_alone() {
            return Err(self);
        }
        let (start, len) = ((self.window >> 32) as usize, self.as_slice().len());
        let mut shown = Vec::with_capacity(len);
        let (header, room) = (self.header, self.header().room);
        mem::forget(self);
        let (first, after) = (Self::first_slot(header), room as usize - start - len);
        // SAFETY: we own all the slots. Those shown move out, and the later ones close the gap.
        unsafe {
            first.add(start).as_ptr().copy_to_nonoverlapping(shown.as_mut_ptr(), len);
            shown.set_len(len);
            first.add(start + len).copy_to(first.add(start), after);
        }
        drop(Unowned::<T> { header, room, filled: start + after, owns: PhantomData });
        Ok(shown)
    }

    /// Like `edit`, for a caller that also lends the buffer between edits.
    #[inline]
    pub fn editor(&mut self) -> Option<Editor<'_, T>> {
        self.is_alone().then(|| Editor { header: self.header, room: self.room(), handle: self })
    }

    /// A second handle on the same window, unless one exists already.
    #[inline]
    pub fn try_share(&mut self) -> Option<Self> {
        self.pair(Self::paired_state())
    }

    /// Like `try_share`, and as cheap for slots with a destructor, since theirs may run at any time.
    #[inline]
    pub fn try_share_static(&mut self) -> Option<Self>
    where
        T: Send + 'static,
    {
        self.pair(strays::claim_token())
    }

    #[inline]
    fn paired_state() -> u32 {
        // A stray may be freed late, on any thread, when what its slots borrow is long gone.
        if mem::needs_drop::<T>() { PAIRED } else { strays::claim_token() }
    }

    #[inline]
    fn pair(&mut self, state: u32) -> Option<Self> {
        let twin = mem::ManuallyDrop::new(Self { ..*self });
        twin.is_alone().then(|| {
            // Relaxed, since whatever carries a handle to another thread carries this store too.
            twin.header().state.store(state, Relaxed);
            mem::ManuallyDrop::into_inner(twin)
        })
    }

    #[inline]
    fn is_alone(&self) -> bool {
        self.header().state.load(Acquire) == ALONE
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: the header lives as long as any handle.
        unsafe { self.header.as_ref() }
    }

    #[inline]
    fn layout(room: u32) -> Layout {
        let whole = Layout::array::<T>(room as usize)
            .and_then(|slots| Layout::new::<Header>().extend(slots));
        whole.expect("a solution fits in memory").0
    }

    #[inline]
    fn first_slot(header: NonNull<Header>) -> NonNull<T> {
        let offset = size_of::<Header>().next_multiple_of(align_of::<T>());
        // SAFETY: every header comes from `from_fn`, whose layout puts the slots at this offset.
        unsafe { header.byte_add(offset).cast() }
    }

    /// The rest of `drop`. It takes the pointer by value so that handles can live in registers.
    ///
    /// # Safety
    /// The caller gives up its handle on `header`, whose state it has just acquired as `state`.
    #[inline(never)]
    unsafe fn release(header: NonNull<Header>, state: u32) {
        // SAFETY: our handle keeps the buffer alive until we give it up, and then only the last frees.
        unsafe {
            let is_last = match state {
                ALONE => true,
                PAIRED => header.as_ref().state.swap(ALONE, AcqRel) == ALONE,
                _ => strays::leave(header, Self::free),
            };
            if is_last {
                Self::free(header);
            }
        }
    }

    /// # Safety
    /// No handle on `header` is left.
    #[inline]
    unsafe fn free(header: NonNull<Header>) {
        // SAFETY: the buffer has not been freed yet.
        let room = unsafe { header.as_ref() }.room;
        drop(Unowned::<T> { header, room, filled: room as usize, owns: PhantomData });
    }
}

impl<T> Drop for Handle<T> {
    #[inline]
    fn drop(&mut self) {
        let state = self.header().state.load(Acquire);
        if strays::is_own_token(state) {
            self.header().state.store(ALONE, Release);
        } else {
            // SAFETY: this handle is never used again.
            unsafe { Self::release(self.header, state) }
        }
    }
}

#[inline]
fn window(slots: Range<usize>, room: usize) -> u64 {
    assert!(slots.start <= slots.end && slots.end <= room);
    (slots.start as u64) << 32 | (slots.end - slots.start) as u64
}

/// The slots of a sole handle, which it derefs to without asking again whether it is alone.
pub struct Editor<'a, T> {
    handle: &'a mut Handle<T>,
    /// The handle's, where the optimiser can see that no write to a slot changes it.
    header: NonNull<Header>,
    /// Zero unless the handle is alone.
    room: usize,
}

impl<T> Editor<'_, T> {
    /// Moves the handle's window.
    #[inline]
    pub fn show(&mut self, slots: Range<usize>) {
        self.handle.window = window(slots, self.room);
    }

    /// Gives `take` a second handle on these slots. Breaks if that outlives the call, which leaves the
    /// editor without slots. Panics if it has none.
    #[inline(always)]
    pub fn lend(&mut self, slots: Range<usize>, take: impl FnOnce(Handle<T>)) -> ControlFlow<()> {
        let (header, room) = (self.header, mem::take(&mut self.room));
        assert!(room > 0, "only a sole handle lends");
        let twin = mem::ManuallyDrop::new(Handle {
            header,
            window: window(slots, room),
            owns: PhantomData,
        });
        twin.header().state.store(Handle::<T>::paired_state(), Relaxed);
        take(mem::ManuallyDrop::into_inner(twin));
        // SAFETY: our handle keeps the header alive.
        if unsafe { header.as_ref() }.state.load(Acquire) != ALONE {
            return ControlFlow::Break(());
        }
        self.room = room;
        ControlFlow::Continue(())
    }
}

impl<T> Deref for Editor<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the buffer has at least `room` slots.
        unsafe {
            NonNull::slice_from_raw_parts(Handle::first_slot(self.header), self.room).as_ref()
        }
    }
}

impl<T> DerefMut for Editor<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: `room` is not zero only after an acquiring load saw no other handle.
        unsafe {
            NonNull::slice_from_raw_parts(Handle::first_slot(self.header), self.room).as_mut()
        }
    }
}

/// A buffer that no handle owns. Dropping it frees the buffer, also when filling it panics.
struct Unowned<T> {
    header: NonNull<Header>,
    room: u32,
    filled: usize,
    owns: PhantomData<T>,
}

impl<T> Drop for Unowned<T> {
    #[inline]
    fn drop(&mut self) {
        // The memory goes last, and also if a slot's destructor panics.
        let _memory = scopeguard::guard(self.header, |header| {
            // SAFETY: it was allocated with this layout, and nothing refers to it any more.
            unsafe { dealloc(header.as_ptr().cast(), Handle::<T>::layout(self.room)) }
        });
        let slots =
            NonNull::slice_from_raw_parts(Handle::<T>::first_slot(self.header), self.filled);
        // SAFETY: nothing else refers to the buffer, and its first `filled` slots are initialised.
        unsafe { slots.drop_in_place() };
    }
}

type Free = unsafe fn(NonNull<Header>);

#[cfg(feature = "std")]
mod strays;

/// Without `std` no thread has a token, so no buffer strays.
#[cfg(not(feature = "std"))]
mod strays {
    use super::{Free, Header, NonNull, PAIRED};

    #[inline]
    pub fn claim_token() -> u32 {
        PAIRED
    }

    #[inline]
    pub fn is_own_token(_state: u32) -> bool {
        false
    }

    pub(super) unsafe fn leave(_header: NonNull<Header>, _free: Free) -> bool {
        unreachable!("no state is a token")
    }
}

#[cfg(all(test, lazycomb_loom))]
mod tests;
