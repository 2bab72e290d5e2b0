//! Every interleaving of the two handles, under loom, which also fails on a leak or a double free.

use super::{Handle, strays::STRAYS};
use core::sync::atomic::Ordering;
use loom::cell::UnsafeCell;
use loom::thread;

/// Loom lets a store and a concurrent swap each come last, though the memory model puts all writes
/// to one word in a single order. A swap whose result is ignored is a store that loom does order.
pub struct AtomicU32(loom::sync::atomic::AtomicU32);

impl AtomicU32 {
    pub fn new(value: u32) -> Self {
        Self(loom::sync::atomic::AtomicU32::new(value))
    }

    pub fn load(&self, order: Ordering) -> u32 {
        self.0.load(order)
    }

    pub fn store(&self, value: u32, order: Ordering) {
        self.0.swap(value, order);
    }

    pub fn swap(&self, value: u32, order: Ordering) -> u32 {
        self.0.swap(value, order)
    }
}

/// A slot whose accesses loom checks for races.
trait Slot: Send + Sync + 'static {
    fn new() -> Self;

    fn cell(&self) -> &UnsafeCell<u8>;
}

struct Plain(UnsafeCell<u8>);

// SAFETY: loom fails the test if two accesses to the cell are not ordered.
unsafe impl Sync for Plain {}

impl Slot for Plain {
    fn new() -> Self {
        Self(UnsafeCell::new(1))
    }

    fn cell(&self) -> &UnsafeCell<u8> {
        &self.0
    }
}

/// Its destructor writes the cell, so that a free that races a read is caught.
struct Destructed(Plain);

impl Slot for Destructed {
    fn new() -> Self {
        Self(Plain::new())
    }

    fn cell(&self) -> &UnsafeCell<u8> {
        self.0.cell()
    }
}

impl Drop for Destructed {
    fn drop(&mut self) {
        write(self);
    }
}

fn write(slot: &impl Slot) {
    // SAFETY: the pointer is valid for the call.
    slot.cell().with_mut(|cell| unsafe { *cell = 2 });
}

fn read(item: Handle<impl Slot>) {
    // SAFETY: the pointer is valid for the call.
    assert_eq!(item.as_slice()[0].cell().with(|cell| unsafe { *cell }), 1);
}

fn step(mut stream: Handle<impl Slot>) {
    if let Some(slots) = stream.edit() {
        write(&slots[0]);
        drop(stream.try_share());
    }
}

fn take(item: Handle<impl Slot>) {
    item.into_vec().map_or_else(read, |slots| write(&slots[0]));
}

fn lend(mut stream: Handle<impl Slot>) {
    if let Some(mut editor) = stream.editor() {
        _ = editor.lend(0..1, |item| _ = thread::spawn(|| read(item)));
        editor.iter_mut().for_each(|slot| write(slot));
    }
}

type Owner<S> = fn(Handle<S>);

/// Runs the stream and its item on the pairing thread and on others, in every combination.
fn check<S: Slot>(share: fn(&mut Handle<S>) -> Option<Handle<S>>) {
    let roles: [(Owner<S>, Owner<S>); 5] =
        [(drop, lend), (read, step), (step, read), (take, read), (read, take)];
    for (away, other) in roles {
        for other_stays_home in [true, false] {
            loom::model(move || {
                // Loom would not order a first use of the static between threads.
                drop(STRAYS.lock());
                let mut first = Handle::from_fn(1, |_| S::new());
                let second = share(&mut first).unwrap();
                let away = thread::spawn(move || away(second));
                if other_stays_home {
                    other(first);
                } else {
                    thread::spawn(move || other(first)).join().unwrap();
                }
                away.join().unwrap();
                STRAYS.lock().unwrap().sweep();
            });
        }
    }
}

#[test]
fn handles_paired_on_a_thread() {
    assert!(!core::mem::needs_drop::<Plain>());
    check::<Plain>(Handle::try_share);
}

#[test]
fn handles_of_slots_with_a_destructor() {
    check::<Destructed>(Handle::try_share);
}

#[test]
fn handles_of_static_slots_with_a_destructor() {
    check::<Destructed>(Handle::try_share_static);
}
