//! The calls of every stream, for a search.

use super::walk::{Phase, Walk, fraction_before};
use super::{SearchSource, Searchable};
use crate::numbers::Count;
use crate::solution::AsView;
use crate::stream::{Source, Step};
use alloc::{string::String, vec::Vec};
use core::{fmt, ops::ControlFlow};

impl<T: Searchable> SearchSource for Walk<T> {
    type Tree = T;

    fn into_walk(self) -> Self {
        self
    }
}

impl<T: Searchable> Source for Walk<T> {
    type Item = T::Item;
    type View = T::View;

    #[inline]
    fn view(item: &T::Item) -> &T::View {
        item.as_view()
    }

    #[inline(always)]
    fn next(&mut self) -> Option<T::Item> {
        self.find().then(|| self.tree.item())
    }

    #[inline]
    fn lend(&mut self) -> Option<&T::View> {
        self.find().then(|| self.tree.view())
    }

    #[inline]
    fn next_within(&mut self, fuel: &mut u64) -> Step<T::Item> {
        self.advance(fuel).map(|()| self.tree.item())
    }

    #[inline]
    fn try_visit<B>(
        &mut self,
        mut visitor: impl FnMut(&T::View) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        while let Some(view) = self.lend() {
            visitor(view)?;
            if self.is_in_own_subtree() {
                self.guarded(
                    #[inline(always)]
                    |walk| walk.tree.visit(walk.marks.len(), &mut visitor),
                )?;
            }
        }
        ControlFlow::Continue(())
    }

    fn nth(&mut self, skip: usize) -> Option<T::Item> {
        (0..=skip).all(|_| self.find()).then(|| self.tree.item())
    }

    fn count(self) -> Option<u128> {
        T::tally_rest(&self).or_count(|| self.count_with((), |(), tree| tree.tally()))
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(&self) -> crate::stream::Tally {
        T::parallel_count(self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, matches!(self.phase, Phase::Done | Phase::Failed).then_some(0))
    }

    fn shard(&mut self, index: usize, parts: usize) {
        if parts > 1 {
            self.share.shards.push((index, parts));
            if matches!(self.phase, Phase::Walking) {
                self.mark_path();
            }
        }
    }

    /// Cuts the untried children of the highest node that has some.
    fn split(&mut self) -> Option<Self>
    where
        Self: Clone,
    {
        if !matches!(self.phase, Phase::Walking) {
            return None;
        }
        let path = self.tree.path();
        let (depth, middle) = (0..=path.len()).find_map(|depth| {
            // We keep the child that we are in, or else the next one.
            let kept = path.get(depth).copied().or_else(|| self.tree.child_from(self.next))?;
            let end = self.marks.get(depth).and_then(|&mark| self.share.end_digit(mark, depth));
            let bound = end.unwrap_or_else(|| self.tree.bound(depth));
            (kept + 1 < bound).then(|| (depth, kept + (bound - kept).div_ceil(2)))
        })?;
        let mut later = self.clone();
        later.tree.truncate(depth);
        later.marks.truncate(depth + 1);
        later.next = middle;
        later.share.start = [&path[..depth], &[middle]].concat();
        self.share.end = Some(later.share.start.clone());
        self.mark_path();
        // A part that is soon seen to be barren is dropped, as handing it over would cost more.
        (later.clone().advance(&mut 16) != Step::Done).then_some(later)
    }

    fn fraction_done(&self) -> f64 {
        let (start, end) = self.extent;
        match self.phase {
            Phase::Done => 1.0,
            Phase::Walking if start < end => {
                ((fraction_before(&self.tree, &self.position()) - start) / (end - start))
                    .clamp(0.0, 1.0)
            }
            _ => 0.0,
        }
    }

    fn describe(&self) -> String {
        self.tree.describe()
    }

    fn is_whole(&self) -> bool {
        Walk::is_whole(self)
    }

    fn debug_position(&self, fields: &mut fmt::DebugStruct<'_, '_>) {
        match &self.phase {
            Phase::Waiting(start) => fields.field("at", start),
            Phase::Probing(_) | Phase::Walking => fields.field("at", &self.position()),
            Phase::Done | Phase::Failed => fields.field("at", &format_args!("the end")),
        };
        if let Some(end) = &self.share.end {
            fields.field("before", end);
        }
        if !self.share.shards.is_empty() {
            fields.field("shards", &self.share.shards);
        }
    }

    fn save(&self) -> Vec<Count> {
        self.save_position()
    }

    fn load(&mut self, numbers: Vec<Count>) -> Option<()> {
        self.load_position(&numbers)
    }
}
