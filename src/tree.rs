//! The one idea under every stream: a cursor in a tree whose edges are numbered.

/// A cursor in a tree. A node is named by its path: the digit of each edge from the root.
/// Solutions are ordered as their paths are, a node before its children.
pub trait Tree {
    /// The digits from the root to the current node.
    fn path(&self) -> &[usize];

    /// A number above the digit of every edge that leaves the path's node at `depth`.
    fn bound(&self, depth: usize) -> usize;

    /// About how many children the path's node at `depth` has. Shards depend on it.
    fn fan_out(&self, depth: usize) -> usize {
        self.bound(depth)
    }

    /// The least digit, `from` or above, that leads to a child of the current node.
    fn child_from(&self, from: usize) -> Option<usize>;

    /// Moves to a child.
    fn push(&mut self, digit: usize);

    /// Moves to the parent, and returns the digit that led from it.
    fn pop(&mut self) -> usize;

    fn is_solution(&self) -> bool;

    #[inline]
    fn depth(&self) -> usize {
        self.path().len()
    }

    /// Moves up to the node at `depth`.
    #[inline]
    fn truncate(&mut self, depth: usize) {
        while self.depth() > depth {
            self.pop();
        }
    }
}

/// Implements the named methods of [`Tree`] by those of the tree in the field `tree`.
macro_rules! delegate {
    ($($method:ident),+) => { $(delegate!(@$method);)+ };
    (@path) => { delegate!(@path(&) -> &[usize]); };
    (@bound) => { delegate!(@bound(&, depth) -> usize); };
    (@fan_out) => { delegate!(@fan_out(&, depth) -> usize); };
    (@child_from) => { delegate!(@child_from(&, from) -> Option<usize>); };
    (@is_solution) => { delegate!(@is_solution(&) -> bool); };
    (@push) => { delegate!(@push(&mut, digit) -> ()); };
    (@pop) => { delegate!(@pop(&mut) -> usize); };
    (@truncate) => { delegate!(@truncate(&mut, depth) -> ()); };
    (@$method:ident(&$($mut:ident)? $(, $argument:ident)?) -> $output:ty) => {
        #[inline(always)]
        fn $method(&$($mut)? self $(, $argument: usize)?) -> $output {
            self.tree.$method($($argument)?)
        }
    };
}

pub(crate) use delegate;
