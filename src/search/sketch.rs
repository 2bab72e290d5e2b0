//! The item of a search, brought up to date only when a solution turns up.

use crate::solution::{Solution, room_to_grow};

/// The last solution given out, and how much of it the search's path still starts with.
pub struct Sketch<T> {
    solution: Option<Solution<T>>,
    intact: usize,
}

impl<T> Default for Sketch<T> {
    #[inline]
    fn default() -> Self {
        Self { solution: None, intact: 0 }
    }
}

/// A clone starts blank.
impl<T> Clone for Sketch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Clone> Sketch<T> {
    /// Notes that the path has gone up to `depth`.
    #[inline]
    pub fn retreat(&mut self, depth: usize) {
        self.intact = self.intact.min(depth);
    }

    /// The solution of these `len` letters, edited in place if the caller has dropped the last one.
    #[inline]
    pub fn update<'a>(&mut self, len: usize, letter: impl Fn(usize) -> &'a T) -> &mut Solution<T>
    where
        T: 'a,
    {
        let intact = core::mem::replace(&mut self.intact, len).min(len);
        let room = match self.solution.as_mut().map(|solution| solution.0.edit()) {
            Some(Some(slots)) if len <= slots.len() => {
                (intact..len).for_each(|place| slots[place].clone_from(letter(place)));
                None
            }
            Some(Some(_)) => Some(room_to_grow(len, usize::MAX)),
            // The caller may keep this one, so it gets no spare room.
            _ => Some(len),
        };
        if room.is_some() {
            self.solution = None;
        }
        let fresh =
            || Solution::from_fn(room.unwrap_or(len), |slot| letter(slot.min(len - 1)).clone());
        let solution = self.solution.get_or_insert_with(fresh);
        solution.0.show(0..len);
        solution
    }
}
