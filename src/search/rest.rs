//! What remains of a walk, seen from the root, for the calls that solve each state once.

use super::Searchable;
use super::share::{Mark, Share, Verdict};
use super::walk::{Phase, Walk};
use alloc::vec::Vec;

/// The nodes of a share, from a path on.
pub(crate) struct Rest {
    start: Vec<usize>,
    share: Share,
    pub root: Option<Scope>,
}

/// How much of what lies under a node remains.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// Whether the node is on the way to the start, and so is itself gone.
    on_start: bool,
    mark: Option<Mark>,
}

impl Scope {
    pub const WHOLE: Self = Self { on_start: false, mark: None };

    #[inline]
    pub fn is_whole(self) -> bool {
        !self.on_start && self.mark.is_none()
    }

    fn of(verdict: Verdict, on_start: bool) -> Option<Self> {
        match verdict {
            Verdict::End | Verdict::Theirs => None,
            Verdict::Mixed(mark) => Some(Self { on_start, mark: Some(mark) }),
            Verdict::Ours => Some(Self { on_start, mark: None }),
        }
    }
}

impl Rest {
    /// The scope of child `digit`, one of `fan_out`, of the node at `depth`. `None` if nothing remains there.
    pub fn child(&self, scope: Scope, depth: usize, digit: usize, fan_out: usize) -> Option<Scope> {
        let first = if scope.on_start { self.start[depth] } else { 0 };
        let on_start = scope.on_start && digit == first && depth + 1 < self.start.len();
        let verdict =
            scope.mark.map_or(Verdict::Ours, |mark| self.share.child(mark, depth, digit, fan_out));
        Scope::of(verdict, on_start).filter(|_| digit >= first)
    }

    /// Whether the node itself remains.
    pub fn has_node(&self, scope: Scope) -> bool {
        !scope.on_start && scope.mark.is_none_or(|mark| self.share.owns(mark))
    }
}

impl<T: Searchable> Walk<T> {
    /// Whether the node with this path remains. The tree's `fan_out` must depend on the depth alone.
    #[cfg(feature = "rand")]
    pub(crate) fn holds(&self, path: &[usize]) -> bool {
        let rest = self.rest();
        let child =
            |scope, (depth, &digit)| rest.child(scope, depth, digit, self.tree.fan_out(depth));
        let scope = rest.root.and_then(|root| path.iter().enumerate().try_fold(root, child));
        scope.is_some_and(|scope| rest.has_node(scope))
    }

    /// The tree at its root, and what remains of it.
    pub(crate) fn into_rest(mut self) -> (T, Rest) {
        let rest = self.rest();
        if rest.root.is_some() {
            self.tree.truncate(0);
            self.tree.begin(self.attempt);
        }
        (self.tree, rest)
    }

    fn rest(&self) -> Rest {
        let start = match &self.phase {
            Phase::Waiting(start) => Some(start.clone()),
            Phase::Probing(_) | Phase::Walking => Some(self.position()),
            Phase::Done | Phase::Failed => None,
        };
        let root = start.as_ref().and_then(|start| Scope::of(self.share.root(), !start.is_empty()));
        Rest { start: start.unwrap_or_default(), share: self.share.clone(), root }
    }
}
