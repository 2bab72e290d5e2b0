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

/// A slot whose accesses loom checks for races. `D` decides whether it has a destructor.
struct Slot<D>(UnsafeCell<u8>, D);

// SAFETY: loom fails the test if two accesses to the cell are not ordered.
unsafe impl<D> Sync for Slot<D> {}

struct Destructor;

impl Drop for Destructor {
    fn drop(&mut self) {}
}

type Owner<D> = fn(Handle<Slot<D>>);

fn read<D>(item: Handle<Slot<D>>) {
    // SAFETY: the pointer is valid for the call.
    assert_eq!(item.as_slice()[0].0.with(|cell| unsafe { *cell }), 1);
}

fn step<D>(mut stream: Handle<Slot<D>>) {
    if let Some(slots) = stream.edit() {
        // SAFETY: the pointer is valid for the call.
        slots[0].0.with_mut(|cell| unsafe { *cell = 2 });
        drop(stream.share());
    }
}

/// Runs the stream and its item on the pairing thread and on others, in every combination.
fn check<D: Send + 'static>(extra: fn() -> D) {
    let roles: [(Owner<D>, Owner<D>); 2] = [(read, step), (step, read)];
    for (away, other) in roles {
        for other_stays_home in [true, false] {
            loom::model(move || {
                // Loom would not order a first use of the static between threads.
                drop(STRAYS.lock());
                let mut first = Handle::from_fn(1, |_| Slot(UnsafeCell::new(1), extra()));
                let second = first.share();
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
    assert!(!core::mem::needs_drop::<Slot<()>>());
    check(|| ());
}

#[test]
fn handles_of_slots_with_a_destructor() {
    check(|| Destructor);
}
