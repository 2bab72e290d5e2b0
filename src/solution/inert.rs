//! Which elements cannot change through a shared reference, and so may stay in a buffer between items.

use alloc::{borrow::Cow, boxed::Box, rc::Rc, string::String, sync::Arc, vec::Vec};
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// Whether a clone of a `T` stays as good as new, whatever is done through `&T`.
///
/// A bound would break generic callers, so this asks std: `Fuse` polls an iterator again after `None`
/// only if it is a `FusedIterator`. Should that ever change, the answer is no, which is only slower.
#[inline(always)]
pub fn is_inert<T>() -> bool {
    is_fused::<T, IfCopy>() || is_fused::<T, IfKnown>()
}

#[inline(always)]
fn is_fused<T, Test>() -> bool {
    let mut probe = Probe::<T, Test> { was_polled: false, of: PhantomData }.fuse();
    probe.next();
    probe.next().is_some()
}

/// Yields `None` once, and then goes on.
struct Probe<T, Test> {
    was_polled: bool,
    of: PhantomData<(T, Test)>,
}

impl<T, Test> Iterator for Probe<T, Test> {
    type Item = ();

    #[inline(always)]
    fn next(&mut self) -> Option<()> {
        core::mem::replace(&mut self.was_polled, true).then_some(())
    }
}

enum IfCopy {}
enum IfKnown {}

impl<T: Copy> FusedIterator for Probe<T, IfCopy> {}
impl<T: KnownInert> FusedIterator for Probe<T, IfKnown> {}

/// Inert types that are not `Copy`. What a shared pointer points at is shared by fresh clones too.
trait KnownInert {}

impl KnownInert for String {}
impl KnownInert for Box<str> {}
impl KnownInert for Cow<'_, str> {}
impl<T: Copy> KnownInert for Vec<T> {}
impl<T: Copy> KnownInert for Box<[T]> {}
impl<T: ?Sized> KnownInert for Rc<T> {}
impl<T: ?Sized> KnownInert for Arc<T> {}
impl<A: Copy, B: KnownInert> KnownInert for (A, B) {}

#[cfg(test)]
#[test]
fn tells_inert_types_from_others() {
    use core::cell::{Cell, RefCell};

    assert!(is_inert::<u8>() && is_inert::<&Cell<u8>>() && is_inert::<(char, &str)>());
    assert!(is_inert::<String>() && is_inert::<Vec<u8>>() && is_inert::<Rc<Cell<u8>>>());
    assert!(is_inert::<(usize, Arc<str>)>());
    assert!(!is_inert::<Cell<u8>>() && !is_inert::<RefCell<u8>>() && !is_inert::<Box<Cell<u8>>>());
    assert!(!is_inert::<Vec<Cell<u8>>>() && !is_inert::<(u8, Cell<u8>)>());
}
