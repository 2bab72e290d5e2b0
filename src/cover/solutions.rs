//! The stream of a model's solutions.

use super::count::Memo;
use super::cursor::Cursor;
use super::model::Model;
use crate::search::{Entry, Searchable, Walk};
use crate::solution::{Buffer, Solution};
use crate::stream::{Step, Stream, Tally, checkpoint::digest};
use crate::tree::Tree;
use alloc::{format, string::String, sync::Arc};

/// The search of [`Cover::solutions`](crate::Cover::solutions).
///
/// Its `count` remembers subproblems while that pays, in at most about 100 MB for each thread, so it
/// can count far more solutions than could be listed.
///
/// ```
/// // Dominoes on a strip of 2 by 80 cells.
/// let mut strip = lazycomb::Cover::new();
/// strip.exactly_once(0..160)?;
/// for cell in 0..160 {
///     if cell % 2 == 0 {
///         strip.option((), [cell, cell + 1])?;
///     }
///     if cell < 158 {
///         strip.option((), [cell, cell + 2])?;
///     }
/// }
/// assert_eq!(strip.solutions().partial_count(0, 1), 37_889_062_373_143_906);
/// # Ok::<(), lazycomb::CoverError>(())
/// ```
pub type CoverSolutions<Label> = Stream<Walk<CoverTree<Label>>>;

/// A model that is ready to search.
#[derive(Clone)]
pub(super) struct Labelled<Label> {
    pub model: Arc<Model>,
    pub labels: Arc<[Label]>,
}

impl<Label: Clone> Labelled<Label> {
    pub fn solutions(self) -> CoverSolutions<Label> {
        let (cursor, labels) = (Cursor::new(self.model), self.labels);
        Walk::stream(CoverTree { cursor, labels, memo: Memo::default(), buffer: Buffer::default() })
    }
}

/// # `CoverSolutions`
impl<Label: Clone> CoverSolutions<Label> {
    /// Keeps only the solutions that have the options with these indices, and those given before.
    /// Options that contradict each other leave none. One model can so serve many puzzles.
    ///
    /// ```
    /// let mut cover = lazycomb::Cover::new();
    /// cover.exactly_once("abcd".chars())?;
    /// for word in ["ab", "bc", "cd", "da"] {
    ///     cover.option(word, word.chars())?;
    /// }
    /// assert!(cover.solutions().given([3]).map(Vec::from).eq([["bc", "da"]]));
    /// assert_eq!(cover.solutions().given([0, 1]).count(), 0);
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Panics
    /// If there is no option with such an index, or the stream has been sharded, resumed or begun.
    #[track_caller]
    pub fn given(mut self, indices: impl IntoIterator<Item = usize>) -> Self {
        self.assert_whole("given");
        let CoverTree { cursor, labels, .. } = &mut self.0.tree;
        for index in indices {
            let options = labels.len();
            assert!(index < options, "there is no option {index}: the model has {options}");
            cursor.givens.push(index as u32);
        }
        cursor.givens.sort_unstable();
        cursor.givens.dedup();
        self
    }

    /// A function that gives [`checked_partial_count(index, parts)`](Stream::checked_partial_count), and
    /// keeps the subproblems that it remembers from one call to the next.
    ///
    /// ```
    /// let cover = lazycomb::Cover::from_dlx("2|a\n a\n a\n a\n a")?;
    /// let mut count_part = cover.solutions().partial_counter();
    /// assert_eq!((0..3).map(|index| count_part(index, 3)).sum::<Option<u128>>(), Some(6));
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Panics
    /// The function panics if `index >= parts`.
    pub fn partial_counter(&self) -> impl FnMut(usize, usize) -> Option<u128> + use<Label> {
        let (whole, mut memo) = (self.clone(), Memo::default());
        move |index, parts| {
            let Stream(part) = whole.clone().shard(index, parts);
            part.count_with(&mut memo, |memo, tree| memo.count(&mut tree.cursor).into())
        }
    }
}

#[derive(Clone)]
pub struct CoverTree<Label> {
    pub(super) cursor: Cursor,
    pub(super) labels: Arc<[Label]>,
    memo: Memo,
    buffer: Buffer<Solution<Label>>,
}

impl<Label: Clone> CoverTree<Label> {
    #[inline]
    fn solution(&mut self) -> &mut Solution<Label> {
        let trace = &mut self.cursor.trace;
        self.buffer.invalidate_from(core::mem::replace(&mut trace.intact, usize::MAX));
        let (taken, labels) = (trace.taken.as_slice(), &*self.labels);
        self.buffer.copy(taken.len(), |place| &labels[taken[place] as usize])
    }
}

impl<Label: Clone> Tree for CoverTree<Label> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.cursor.trace.path
    }

    fn bound(&self, depth: usize) -> usize {
        self.cursor.trace.nodes.get(depth).map_or(0, |node| node.children as usize)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        (from < self.bound(self.depth())).then_some(from)
    }

    fn push(&mut self, digit: usize) {
        assert!(self.enter(digit) != Entry::Refused, "only `enter` may try a dead end");
    }

    fn pop(&mut self) -> usize {
        self.cursor.pop()
    }

    fn is_solution(&self) -> bool {
        self.cursor.trace.node().is_solution
    }
}

impl<Label: Clone> Searchable for CoverTree<Label> {
    type Item = Solution<Label>;
    type View = [Label];

    fn enter(&mut self, digit: usize) -> Entry {
        self.cursor.enter(digit)
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.cursor.run(next, floor, fuel)
    }

    #[inline]
    fn view(&mut self) -> &[Label] {
        self.solution()
    }

    #[inline]
    fn item(&mut self) -> Solution<Label> {
        self.solution().share()
    }

    fn describe(&self) -> String {
        let Cursor { model, givens, .. } = &self.cursor;
        let (items, options) = (model.demands.len(), model.rows.len());
        let name = format!("cover({items} items, {options} options, {:08x})", model.fingerprint());
        match digest(givens.iter().map(|&option| option as usize)) {
            _ if givens.is_empty() => name,
            digest => format!("{name}.given({} options, {digest:08x})", givens.len()),
        }
    }

    fn tally(&mut self) -> Tally {
        self.memo.count(&mut self.cursor).into()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        use crate::stream::Source;
        use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        use rayon::prelude::*;

        // A count needs no labels, and these might not cross threads.
        let Cursor { model, givens, .. } = &walk.tree.cursor;
        let labels = alloc::vec![(); model.rows.len()].into();
        let mut unlabelled = Labelled { model: model.clone(), labels }.solutions();
        unlabelled.0.tree.cursor.givens.clone_from(givens);
        if unlabelled.0.load(walk.save()).is_none() {
            return Tally::Unknown;
        }
        // Settled once, and not by every part.
        unlabelled.0.tree.cursor.begin();
        // Each thread keeps one memo for all the parts that it takes.
        let (threads, next) = (rayon::current_num_threads(), AtomicUsize::new(0));
        // Few parts, since each repeats the top of the tree.
        let parts = if threads == 1 { 1 } else { 2 * threads };
        let counts = (0..threads).into_par_iter().map(|_| {
            let mut count_part = unlabelled.partial_counter();
            let indices = core::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mut indices = indices.take_while(|&index| index < parts);
            indices.try_fold(0, |sum, index| count_part(index, parts)?.checked_add(sum))
        });
        counts.try_reduce(|| 0, u128::checked_add).into()
    }

    fn begin(&mut self, _attempt: u64) -> Option<u64> {
        self.cursor.begin();
        None
    }
}
