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
//! | `STRAY` | one handle went on some other thread | frees the buffer, through [`strays`] |
//!
//! Two drops on the pairing thread cannot overlap, so a plain store is enough there. A drop on
//! another thread can overlap one of them; `strays` explains how that is settled.
#![allow(unsafe_code)]

use ::alloc::alloc::{Layout, handle_alloc_error};
use core::marker::PhantomData;
use core::mem;
use core::ops::Range;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

#[cfg(all(test, lazycomb_loom))]
use loom::{
    alloc::{alloc, dealloc},
    sync::atomic::AtomicUsize,
};
#[cfg(not(all(test, lazycomb_loom)))]
use {
    ::alloc::alloc::{alloc, dealloc},
    core::sync::atomic::AtomicUsize,
};

const ALONE: usize = 0;
const PAIRED: usize = 1;
#[cfg(feature = "std")]
const STRAY: usize = 2;

/// Stands in front of the slots, in the same allocation.
struct Header {
    state: AtomicUsize,
    /// How many slots follow. All are initialised.
    room: usize,
}

/// One owner of a buffer, showing a window of its slots.
pub struct Handle<T> {
    header: NonNull<Header>,
    window: NonNull<[T]>,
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
        let layout = Self::layout(room);
        // SAFETY: the layout holds a header, so its size is not zero.
        let header =
            NonNull::new(unsafe { alloc(layout) }).unwrap_or_else(|| handle_alloc_error(layout));
        let mut partial = Partial::<T> {
            header: header.cast(),
            room,
            filled: 0,
            owns: PhantomData,
        };
        let header = partial.header;
        // SAFETY: the allocation is fresh, and laid out for a header and `room` slots.
        unsafe {
            header.write(Header {
                state: AtomicUsize::new(ALONE),
                room,
            });
            while partial.filled < room {
                Self::first_slot(header)
                    .add(partial.filled)
                    .write(fill(partial.filled));
                partial.filled += 1;
            }
        }
        mem::forget(partial);
        let window = NonNull::slice_from_raw_parts(Self::first_slot(header), room);
        Self {
            header,
            window,
            owns: PhantomData,
        }
    }

    /// The slots that are shown.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: the window lies within the slots, which change only through `&mut` of a sole handle.
        unsafe { self.window.as_ref() }
    }

    /// The number of slots, shown or not.
    #[inline]
    pub fn room(&self) -> usize {
        self.header().room
    }

    /// Moves the window.
    #[inline]
    pub fn show(&mut self, slots: Range<usize>) {
        assert!(slots.start <= slots.end && slots.end <= self.room());
        // SAFETY: the range was just checked.
        let start = unsafe { Self::first_slot(self.header).add(slots.start) };
        self.window = NonNull::slice_from_raw_parts(start, slots.end - slots.start);
    }

    /// All the slots, if the other handle is gone.
    #[inline]
    pub fn edit(&mut self) -> Option<&mut [T]> {
        let mut slots = NonNull::slice_from_raw_parts(Self::first_slot(self.header), self.room());
        // SAFETY: no other handle exists, and the acquiring load orders its reads before our writes.
        self.is_alone().then(|| unsafe { slots.as_mut() })
    }

    /// A second handle on the same window. Panics if one exists already.
    #[inline]
    pub fn share(&mut self) -> Self {
        assert!(self.is_alone());
        // Relaxed, since whatever carries a handle to another thread carries this store too.
        self.header().state.store(Self::pairing(), Relaxed);
        Self {
            header: self.header,
            window: self.window,
            owns: PhantomData,
        }
    }

    #[inline]
    fn is_alone(&self) -> bool {
        self.header().state.load(Acquire) == ALONE
    }

    /// The state that pairs two handles made on this thread.
    #[inline]
    fn pairing() -> usize {
        // A stray may be freed late, which only elements without a destructor can bear.
        #[cfg(feature = "std")]
        if !mem::needs_drop::<T>() {
            return strays::thread_token();
        }
        PAIRED
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: the header lives as long as any handle.
        unsafe { self.header.as_ref() }
    }

    #[inline]
    fn layout(room: usize) -> Layout {
        let whole =
            Layout::array::<T>(room).and_then(|slots| Layout::new::<Header>().extend(slots));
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
    unsafe fn release(header: NonNull<Header>, state: usize) {
        // SAFETY: our handle keeps the header alive until the swap, or `leave`, gives it up.
        let (room, word) = unsafe { ((*header.as_ptr()).room, &(*header.as_ptr()).state) };
        let is_last = match state {
            ALONE => true,
            #[cfg(feature = "std")]
            // SAFETY: the state is a token or `STRAY`, so the slots have no destructor.
            STRAY.. => unsafe { strays::leave(header, Self::layout(room)) },
            _ => word.swap(ALONE, AcqRel) == ALONE,
        };
        if is_last {
            drop(Partial::<T> {
                header,
                room,
                filled: room,
                owns: PhantomData,
            });
        }
    }
}

impl<T> Drop for Handle<T> {
    #[inline]
    fn drop(&mut self) {
        let state = self.header().state.load(Acquire);
        if state != PAIRED && state == Self::pairing() {
            self.header().state.store(ALONE, Release);
        } else {
            // SAFETY: this handle is never used again.
            unsafe { Self::release(self.header, state) }
        }
    }
}

/// A buffer that no handle owns. Dropping it frees the buffer, also when filling it panics.
struct Partial<T> {
    header: NonNull<Header>,
    room: usize,
    filled: usize,
    owns: PhantomData<T>,
}

impl<T> Drop for Partial<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: nothing else refers to the buffer, and its first `filled` slots are initialised.
        unsafe {
            let slots = Handle::<T>::first_slot(self.header);
            NonNull::slice_from_raw_parts(slots, self.filled).drop_in_place();
            dealloc(self.header.as_ptr().cast(), Handle::<T>::layout(self.room));
        }
    }
}

/// Buffers whose first handle to go went on a thread other than the pairing one.
///
/// Such a handle cannot tell whether its partner is in the middle of its plain store, believing
/// itself the first to go. So it marks the buffer `STRAY` and lists it here. Nearly always the
/// partner sees the mark, and frees the buffer. If it overwrote the mark instead, a listed
/// buffer reads `ALONE`, and a later sweep frees it.
#[cfg(feature = "std")]
mod strays {
    use super::*;
    use ::alloc::collections::BTreeMap;

    #[cfg(all(test, lazycomb_loom))]
    use loom::sync::Mutex;
    #[cfg(not(all(test, lazycomb_loom)))]
    use std::sync::Mutex;

    #[derive(Default)]
    pub(super) struct Strays {
        buffers: BTreeMap<NonNull<Header>, Layout>,
        /// Sweeping only when the list has doubled keeps the cost per stray constant.
        sweep_at: usize,
    }

    // SAFETY: the list reads only atomics, and frees memory that has no destructor.
    unsafe impl Send for Strays {}

    #[cfg(not(all(test, lazycomb_loom)))]
    static STRAYS: Mutex<Strays> = Mutex::new(Strays {
        buffers: BTreeMap::new(),
        sweep_at: 0,
    });
    #[cfg(not(all(test, lazycomb_loom)))]
    std::thread_local!(static TOKEN: u32 = const { 0 });

    #[cfg(all(test, lazycomb_loom))]
    loom::lazy_static!(pub(super) static ref STRAYS: Mutex<Strays> = Mutex::default(););
    #[cfg(all(test, lazycomb_loom))]
    loom::thread_local!(static TOKEN: u32 = 0);

    /// A number that no other live thread has. As an aligned address, it is above every named state.
    #[inline]
    pub(super) fn thread_token() -> usize {
        TOKEN.with(|token| core::ptr::from_ref(token).addr())
    }

    /// Gives up a handle, and tells whether it was the last.
    ///
    /// # Safety
    /// The caller owns a handle on `header`, which has this `layout` and slots with no destructor.
    #[cold]
    pub(super) unsafe fn leave(header: NonNull<Header>, layout: Layout) -> bool {
        let mut strays = STRAYS
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        if strays.buffers.remove(&header).is_some() {
            return true;
        }
        // SAFETY: a partner that sees the mark needs the lock, which we hold, before it frees.
        if unsafe { header.as_ref() }.state.swap(STRAY, AcqRel) == ALONE {
            return true;
        }
        if strays.buffers.len() >= strays.sweep_at {
            strays.sweep();
        }
        strays.buffers.insert(header, layout);
        false
    }

    impl Strays {
        pub(super) fn sweep(&mut self) {
            self.buffers.retain(|header, &mut layout| {
                // SAFETY: a listed buffer is freed only after its removal from the list.
                let abandoned = unsafe { header.as_ref() }.state.load(Acquire) == ALONE;
                if abandoned {
                    // SAFETY: one handle went when it was listed, and the other stored `ALONE`.
                    unsafe { dealloc(header.as_ptr().cast(), layout) };
                }
                !abandoned
            });
            self.sweep_at = 2 * self.buffers.len();
        }
    }
}

#[cfg(all(test, lazycomb_loom))]
mod tests;
