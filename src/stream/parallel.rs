//! Streams as rayon's parallel iterators.
//!
//! rayon's own bridge splits before it starts and never after, which leaves uneven trees
//! unbalanced. Here each worker goes through its piece in slices of work. Between slices, if it has
//! nothing on offer to idle threads, it offers the later part of what it has left. A split clones the
//! stream and may have to seek, so a worker first spends several times as long on the work itself.

use super::{Source, Step, Stream, guarded, narrow_count};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use rayon::iter::plumbing::{Folder, Reducer, UnindexedConsumer};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use std::time::Instant;

/// The most nodes or solutions between two looks at the other threads.
const LONGEST_SLICE: u64 = 4096;

/// The parallel iterator of a [`Stream`]. `collect` and `find_first` keep the stream's order.
///
/// ```
/// use lazycomb::Permutations;
/// use rayon::prelude::*;
///
/// let first = Permutations::new(0..100).into_par_iter().find_first(|p| p[95] == 99);
/// assert_eq!(first.unwrap()[95..], [99, 95, 96, 97, 98]);
/// ```
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct ParStream<S>(S);

impl<S: Source<Item: Send> + Clone + Send> IntoParallelIterator for Stream<S> {
    type Iter = ParStream<S>;
    type Item = S::Item;

    fn into_par_iter(self) -> ParStream<S> {
        ParStream(self.0)
    }
}

impl<S: Source<Item: Send> + Clone + Send> ParallelIterator for ParStream<S> {
    type Item = S::Item;

    fn drive_unindexed<C: UnindexedConsumer<S::Item>>(self, consumer: C) -> C::Result {
        let own = consumer.split_off_left();
        let consumers = Consumers { own, beyond: consumer.split_off_left() };
        // The scope moves the work into the pool, where a thread can see its own queue.
        let result = rayon::scope(|_| drive_copy(self.0, consumers, None)).0;
        consumer.to_reducer().reduce(result, consumer.into_folder().complete())
    }

    fn count(self) -> usize {
        narrow_count(self.0.parallel_count().or_count(|| Some(self.map(|_| 1).sum())))
    }
}

impl<S: Source> core::fmt::Debug for ParStream<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ParStream").field("of", &self.0.describe()).finish_non_exhaustive()
    }
}

/// One side of a split, and through `parent` all the splits above it.
///
/// rayon's `find_first` tells pieces apart for only 64 splits. This chain has no such limit, so
/// that an answer always stops the work after it, which may be endless.
#[derive(Clone, Copy)]
struct Side<'a> {
    is_later: bool,
    later_is_needless: &'a AtomicBool,
    has_panicked: &'a AtomicBool,
    parent: Option<&'a Side<'a>>,
}

fn sides<'a>(side: Option<&'a Side<'a>>) -> impl Iterator<Item = &'a Side<'a>> {
    core::iter::successors(side, |side| side.parent)
}

/// Runs `work`, and stops all other work if it panics, since a panic reaches the caller only after that.
fn with_alarm<R>(side: Option<&Side<'_>>, work: impl FnOnce() -> R) -> R {
    let alarm = |_: &mut ()| sides(side).for_each(|side| side.has_panicked.store(true, Relaxed));
    guarded(&mut (), alarm, |()| work())
}

/// The consumer of a piece, and one that stands after all the pieces and is never fed.
struct Consumers<C> {
    own: C,
    /// It is full only if the whole call has its answer, which a failed `try_fold` is not.
    beyond: C,
}

impl<C> Consumers<C> {
    fn split_off_left<T>(&self) -> Self
    where
        C: UnindexedConsumer<T>,
    {
        Self { own: self.own.split_off_left(), beyond: self.beyond.split_off_left() }
    }
}

/// When the next split is worth its cost. It always is on a target without a clock.
#[derive(Clone, Copy)]
struct Due(Option<Instant>);

impl Due {
    /// Does `overhead`, and puts off the next split until that is a small share of the time.
    fn after<R>(overhead: impl FnOnce() -> R) -> (R, Self) {
        let start = (!cfg!(target_os = "unknown")).then(Instant::now);
        let result = overhead();
        (result, Self(start.map(|start| start + start.elapsed() * 8)))
    }

    fn has_come(self) -> bool {
        self.0.is_none_or(|due| Instant::now() >= due)
    }
}

fn drive<S, C>(
    mut source: S,
    mut consumers: Consumers<C>,
    side: Option<&Side<'_>>,
    mut due: Due,
) -> C::Result
where
    S: Source + Clone + Send,
    C: UnindexedConsumer<S::Item>,
{
    // Deep in the nesting, ever more work is due before a split, which bounds the stack.
    let patience = 1 << (sides(side).count().saturating_sub(48) / 4).min(60);
    let mut earlier = None;
    let mut append = |consumer: &C, result| {
        earlier = Some(match earlier.take() {
            Some(earlier) => consumer.to_reducer().reduce(earlier, result),
            None => result,
        })
    };
    loop {
        let (result, later) = work(&mut source, &consumers, side, patience, &mut due);
        append(&consumers.own, result);
        let Some(later) = later else { break };
        let [later_is_needless, has_panicked] = &[false; 2].map(AtomicBool::new);
        let [first_side, later_side] = &[false, true].map(|is_later| Side {
            is_later,
            later_is_needless,
            has_panicked,
            parent: side,
        });
        let first_consumers = consumers.split_off_left();
        let (first_result, later_outcome) = rayon::join_context(
            move |_| {
                with_alarm(Some(first_side), || {
                    drive(source, first_consumers, Some(first_side), due)
                })
            },
            move |context| {
                // If nobody took the offer, the loop goes on with it, so that the stack stays flat.
                if context.migrated() {
                    (Ok(drive_copy(later, consumers.split_off_left(), Some(later_side))), consumers)
                } else {
                    (Err(later), consumers)
                }
            },
        );
        consumers = later_outcome.1;
        append(&consumers.own, first_result);
        match later_outcome.0 {
            Ok((result, _original)) => break append(&consumers.own, result),
            Err(_) if later_is_needless.load(Relaxed) => break,
            Err(later) => source = later,
        }
    }
    let result = earlier.expect("the loop runs at least once");
    consumers.own.to_reducer().reduce(result, consumers.own.into_folder().complete())
}

/// Drives a piece from another thread, on a copy in this thread's memory so that no cache line is
/// written by two. The original goes back, since freeing it here would hand its memory to the copy.
fn drive_copy<S, C>(source: S, consumers: Consumers<C>, side: Option<&Side<'_>>) -> (C::Result, S)
where
    S: Source + Clone + Send,
    C: UnindexedConsumer<S::Item>,
{
    let result = with_alarm(side, || {
        let (copy, due) = Due::after(|| source.clone());
        drive(copy, consumers, side, due)
    });
    (result, source)
}

/// Feeds the consumer until the source ends, the answer is known, or a later part is split off.
fn work<S, C>(
    source: &mut S,
    consumers: &Consumers<C>,
    side: Option<&Side<'_>>,
    patience: u64,
    due: &mut Due,
) -> (C::Result, Option<S>)
where
    S: Source + Clone,
    C: UnindexedConsumer<S::Item>,
{
    let piece = consumers.own.split_off_left();
    let just_before = piece.split_off_left();
    let mut folder = piece.into_folder();
    let mut spent = 0u64;
    let later = loop {
        if folder.full()
            || sides(side).any(|side| {
                side.has_panicked.load(Relaxed)
                    || side.is_later && side.later_is_needless.load(Relaxed)
            })
        {
            break None;
        }
        // Slices start short, since a single solution may be a lot of work for the consumer.
        let (fuel, mut is_done) = (spent.clamp(1, LONGEST_SLICE), false);
        spent += fuel;
        // One call for the slice, so that the consumer's steps are inlined into the loop.
        folder = folder.consume_iter(Slice { source, fuel, is_done: &mut is_done });
        if is_done || folder.full() {
            break None;
        }
        let may_offer = spent >= patience && rayon::current_num_threads() > 1;
        if may_offer
            && rayon_core::current_thread_has_pending_tasks() == Some(false)
            && due.has_come()
        {
            let later;
            (later, *due) = Due::after(|| source.split());
            if later.is_some() {
                break later;
            }
        }
    };
    // A piece that is full while the one just before it is not has found the answer itself.
    let is_full = folder.full();
    let result = folder.complete();
    if is_full && !just_before.full() && consumers.beyond.full() {
        sides(side)
            .filter(|side| !side.is_later)
            .for_each(|side| side.later_is_needless.store(true, Relaxed));
    }
    (result, later)
}

/// The solutions that a source finds with this much fuel.
struct Slice<'a, S> {
    source: &'a mut S,
    fuel: u64,
    is_done: &'a mut bool,
}

impl<S: Source> Iterator for Slice<'_, S> {
    type Item = S::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Item> {
        if self.fuel == 0 {
            return None;
        }
        match self.source.next_within(&mut self.fuel) {
            Step::Found(item) => return Some(item),
            Step::Paused => {}
            Step::Done => *self.is_done = true,
        }
        None
    }
}
