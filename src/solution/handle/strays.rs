//! Thread tokens, and the buffers whose first handle to go went on a thread other than the token's.
//!
//! Such a handle cannot tell whether its partner is in the middle of its plain store, believing
//! itself the first to go. So it marks the buffer `STRAY` and lists it here. Nearly always the
//! partner sees the mark, and frees the buffer. If it overwrote the mark instead, a listed
//! buffer reads `ALONE`, and a later sweep frees it.

use super::{ALONE, Free, Header, PAIRED};
use alloc::collections::BTreeMap;
use core::cell::Cell;
use core::ptr::NonNull;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::PoisonError;

const STRAY: u32 = PAIRED + 1;
/// A thread's token before it claims one. No buffer has this state.
const UNCLAIMED: u32 = u32::MAX;

#[cfg(not(all(test, lazycomb_loom)))]
std::thread_local!(static TOKEN: Cell<u32> = const { Cell::new(UNCLAIMED) });
#[cfg(not(all(test, lazycomb_loom)))]
static STRAYS: std::sync::Mutex<Strays> = std::sync::Mutex::new(Strays::new());

#[cfg(all(test, lazycomb_loom))]
loom::thread_local!(static TOKEN: Cell<u32> = Cell::new(UNCLAIMED));
#[cfg(all(test, lazycomb_loom))]
loom::lazy_static!(pub(super) static ref STRAYS: loom::sync::Mutex<Strays> = loom::sync::Mutex::new(Strays::new()););

/// This thread's token, which no other ever has; or `PAIRED` if they have run out.
#[inline]
pub fn claim_token() -> u32 {
    #[cold]
    fn claim() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(STRAY + 1);
        let token = NEXT.fetch_update(Relaxed, Relaxed, |token| token.checked_add(1));
        token.inspect(|&token| TOKEN.with(|own| own.set(token))).unwrap_or(PAIRED)
    }
    match TOKEN.with(Cell::get) {
        UNCLAIMED => claim(),
        token => token,
    }
}

#[inline]
pub fn is_own_token(state: u32) -> bool {
    state == TOKEN.with(Cell::get)
}

/// Gives up a handle, and tells whether it was the last.
///
/// # Safety
/// The caller owns a handle on `header`, which `free` may free at any later time, on any thread.
#[cold]
pub(super) unsafe fn leave(header: NonNull<Header>, free: Free) -> bool {
    let mut strays = STRAYS.lock().unwrap_or_else(PoisonError::into_inner);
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
    strays.buffers.insert(header, free);
    false
}

pub(super) struct Strays {
    buffers: BTreeMap<NonNull<Header>, Free>,
    /// Sweeping only when the list has doubled keeps the cost per stray constant.
    sweep_at: usize,
}

// SAFETY: the list reads only atomics, and frees only buffers that may be freed on any thread.
unsafe impl Send for Strays {}

impl Strays {
    const fn new() -> Self {
        Self { buffers: BTreeMap::new(), sweep_at: 0 }
    }

    pub(super) fn sweep(&mut self) {
        self.buffers.retain(|&header, free| {
            // SAFETY: a listed buffer is freed only as it leaves the list.
            let is_abandoned = unsafe { header.as_ref() }.state.load(Acquire) == ALONE;
            if is_abandoned {
                // SAFETY: one handle went when it was listed, and the other has stored `ALONE`.
                unsafe { free(header) };
            }
            !is_abandoned
        });
        self.sweep_at = 2 * self.buffers.len();
    }
}
