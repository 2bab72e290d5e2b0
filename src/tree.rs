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

/// The methods of [`Tree`] that give its shape, for a search that goes through the tree in its field `tree`.
macro_rules! shape_of_inner_tree {
    () => {
        #[inline]
        fn path(&self) -> &[usize] {
            self.tree.path()
        }

        fn bound(&self, depth: usize) -> usize {
            self.tree.bound(depth)
        }

        fn fan_out(&self, depth: usize) -> usize {
            self.tree.fan_out(depth)
        }

        #[inline(always)]
        fn child_from(&self, from: usize) -> Option<usize> {
            self.tree.child_from(from)
        }
    };
}

pub(crate) use shape_of_inner_tree;
