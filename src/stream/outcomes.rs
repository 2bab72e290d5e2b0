//! What a bounded search, and a shortcut to a count, can come to.

/// The outcome of a search that was given a budget.
#[must_use = "a paused search is not a finished one"]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<T> {
    /// The next solution.
    Found(T),
    /// The budget ran out. There may be more solutions.
    Paused,
    /// There are no more solutions.
    Done,
}

impl<T> Step<T> {
    /// Maps the solution, if there is one.
    #[inline]
    pub fn map<U>(self, map: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Found(item) => Step::Found(map(item)),
            Self::Paused => Step::Paused,
            Self::Done => Step::Done,
        }
    }

    /// Steps until there is a solution or an end.
    #[inline(always)]
    pub(crate) fn without_pause(mut step: impl FnMut() -> Self) -> Option<T> {
        loop {
            match step() {
                Self::Found(item) => return Some(item),
                Self::Paused => {}
                Self::Done => return None,
            }
        }
    }
}

/// The answer of a shortcut to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    /// There is no shortcut here.
    Unknown,
    Exactly(u128),
    /// More than a `u128` holds.
    TooMany,
}

impl Tally {
    /// The count if it fits, by the `long_way` if there was no shortcut.
    pub fn or_count(self, long_way: impl FnOnce() -> Option<u128>) -> Option<u128> {
        match self {
            Self::Unknown => long_way(),
            Self::Exactly(count) => Some(count),
            Self::TooMany => None,
        }
    }
}

/// From a count that is `None` if it does not fit.
impl From<Option<u128>> for Tally {
    fn from(count: Option<u128>) -> Self {
        count.map_or(Self::TooMany, Self::Exactly)
    }
}
