//! A model as its user states it.

use super::error::{CoverError, CoverErrorKind, CoverErrorKind::*};
use super::model::{Demand, Lists, Model};
use super::solutions::{CoverSolutions, Labelled};
use crate::limits::{MAX_COVER_ENTRIES, MAX_COVER_ITEMS, MAX_COVER_OPTIONS};
use crate::sizes::{Interval, Sizes};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::{fmt, hash::Hash};
use hashbrown::HashMap;
use once_cell::race::OnceBox;

/// An exact cover problem: items to cover, and options that each cover some of them.
///
/// A solution is a set of options that covers every item as often as it was declared. Each set comes
/// once, and equal options count separately. With no items there is one solution, which is empty.
/// A refused call changes nothing.
///
/// ```
/// use lazycomb::Cover;
///
/// let mut cover = Cover::new();
/// cover.exactly_once("abcd".chars())?;
/// for word in ["ab", "bc", "cd", "da", "abc"] {
///     cover.option(word, word.chars())?;
/// }
/// let solutions: Vec<Vec<&str>> = cover.solutions().map(Vec::from).collect();
/// assert_eq!(solutions, [["ab", "cd"], ["bc", "da"]]);
/// # Ok::<(), lazycomb::CoverError>(())
/// ```
pub struct Cover<Item, Label> {
    indices: HashMap<Item, u32>,
    items: Vec<Declared>,
    /// Each option's items, with their colours.
    options: Lists<(u32, Option<u32>)>,
    labels: Vec<Label>,
    /// How many options have been offered, refused ones included.
    offers: u64,
    /// Made by the first `solutions` after a change.
    compiled: OnceBox<Labelled<Label>>,
}

#[derive(Clone)]
struct Declared {
    demand: Demand,
    is_optional: bool,
    /// The latest offer that named the item.
    offer: u64,
}

/// How often an item is to be covered.
#[derive(Clone, Copy)]
pub(super) enum Multiplicity {
    Between(Interval),
    /// At most once, or by options that agree on a colour.
    Optional,
}

impl<Item: Hash + Eq, Label: Clone> Cover<Item, Label> {
    /// A model with no items and no options.
    pub fn new() -> Self {
        Self {
            indices: HashMap::new(),
            items: Vec::new(),
            options: Lists::default(),
            labels: Vec::new(),
            offers: 0,
            compiled: OnceBox::new(),
        }
    }

    /// Declares items that exactly one option must cover: Knuth's primary items.
    ///
    /// # Errors
    /// If an item is declared twice, or there are too many.
    pub fn exactly_once(
        &mut self,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<(), CoverError> {
        self.between(1, items)
    }

    /// Declares items that one option may cover, or several that give it the same colour: Knuth's
    /// secondary items.
    ///
    /// ```
    /// let mut queens = lazycomb::Cover::new();
    /// queens.exactly_once((0..8).flat_map(|i| [('-', i), ('|', i)]))?;
    /// queens.at_most_once((0..15).flat_map(|i| [('/', i), ('\\', i)]))?;
    /// for (y, x) in (0..64).map(|square| (square / 8, square % 8)) {
    ///     queens.option((y, x), [('-', y), ('|', x), ('/', y + x), ('\\', 7 + y - x)])?;
    /// }
    /// assert_eq!(queens.solutions().count(), 92);
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Errors
    /// If an item is declared twice, or there are too many.
    pub fn at_most_once(
        &mut self,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<(), CoverError> {
        self.declare(Multiplicity::Optional, items)
    }

    /// Declares items that are each covered this many `times`: a number, or any range of them.
    /// An open start, as in `..=3`, is 0.
    ///
    /// ```
    /// let mut cover = lazycomb::Cover::new();
    /// cover.between(2..=3, ["toppings"])?;
    /// for topping in ["olives", "capers", "basil", "onion"] {
    ///     cover.option(topping, ["toppings"])?;
    /// }
    /// assert_eq!(cover.solutions().count(), 6 + 4);
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Errors
    /// If the range is empty, an item is declared twice, or there are too many.
    pub fn between(
        &mut self,
        times: impl Into<Sizes>,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<(), CoverError> {
        self.declare(Multiplicity::Between(times.into().interval), items)
    }

    /// Adds an option that covers these items, and returns its index, from 0. Solutions show its `label`.
    ///
    /// # Errors
    /// If an item is undeclared or repeated, all are `at_most_once`, or the model would be too large.
    pub fn option(
        &mut self,
        label: Label,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<usize, CoverError> {
        self.colored_option(label, items, [])
    }

    /// Like [`option`](Self::option), with further `at_most_once` items that it shares with any options
    /// that give them the same colour.
    ///
    /// ```
    /// let mut cross = lazycomb::Cover::new();
    /// cross.exactly_once(["across", "down"])?;
    /// cross.at_most_once(["middle"])?;
    /// for (slot, word) in [("across", "cat"), ("across", "dog"), ("down", "fox")] {
    ///     cross.colored_option(word, [slot], [("middle", word.as_bytes()[1].into())])?;
    /// }
    /// assert!(cross.solutions().map(Vec::from).eq([["dog", "fox"]]));
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Errors
    /// As for `option`, or if a coloured item is not `at_most_once`.
    pub fn colored_option(
        &mut self,
        label: Label,
        items: impl IntoIterator<Item = Item>,
        colored: impl IntoIterator<Item = (Item, u32)>,
    ) -> Result<usize, CoverError> {
        let plain = items.into_iter().map(|item| (item, None));
        let entries = plain.chain(colored.into_iter().map(|(item, color)| (item, Some(color))));
        let index = self.labels.len();
        if !self.offer(entries, |indices, item| indices.get(&item).copied())? {
            return Err(OnlyOptionalItems.error().in_option(index));
        }
        self.accept(label);
        Ok(index)
    }

    /// The search for all solutions, each as the labels of its options. The order is the same on every
    /// machine. The search owns what it needs, and later changes to the model do not reach it.
    ///
    /// The first call after a change takes time in proportion to the model; later ones are instant.
    pub fn solutions(&self) -> CoverSolutions<Label> {
        let compile = || {
            let demands = self.items.iter().map(|item| item.demand).collect();
            let model = Model::new(demands, &self.options);
            Box::new(Labelled { model: Arc::new(model), labels: self.labels.as_slice().into() })
        };
        self.compiled.get_or_init(compile).clone().solutions()
    }

    pub(super) fn declare(
        &mut self,
        multiplicity: Multiplicity,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<(), CoverError> {
        let (demand, is_optional) = match multiplicity {
            Multiplicity::Between(times) if times.is_empty() => return Err(EmptyRange.error()),
            Multiplicity::Between(times) => (Demand::new(times.min, times.max), false),
            Multiplicity::Optional => (Demand::new(0, 1), true),
        };
        let (items, before) = (items.into_iter(), self.items.len());
        if items.size_hint().0 > MAX_COVER_ITEMS - before {
            return Err(TooManyItems.error());
        }
        self.compiled = OnceBox::new();
        let outcome = items.enumerate().try_for_each(|(place, item)| {
            if self.items.len() == MAX_COVER_ITEMS {
                return Err(TooManyItems.error());
            }
            let is_new = self.indices.try_insert(item, self.items.len() as u32).is_ok();
            is_new
                .then(|| self.items.push(Declared { demand, is_optional, offer: 0 }))
                .ok_or_else(|| DeclaredTwice.at_item(place))
        });
        if outcome.is_err() && self.items.len() > before {
            self.indices.retain(|_, &mut index| (index as usize) < before);
            self.items.truncate(before);
        }
        outcome
    }

    /// Checks the entries of the next option, and holds them for `accept`. False if all are optional.
    pub(super) fn offer<Name>(
        &mut self,
        entries: impl Iterator<Item = (Name, Option<u32>)>,
        find: impl Fn(&HashMap<Item, u32>, Name) -> Option<u32>,
    ) -> Result<bool, CoverError> {
        if self.labels.len() == MAX_COVER_OPTIONS {
            return Err(TooManyOptions.error());
        }
        self.options.discard_unfinished();
        self.offers += 1;
        let (option, mut has_required) = (self.labels.len(), false);
        for (place, (name, color)) in entries.enumerate() {
            let refuse = |kind: CoverErrorKind| kind.at_item(place).in_option(option);
            let index = find(&self.indices, name).ok_or_else(|| refuse(Undeclared))?;
            let item = &mut self.items[index as usize];
            if core::mem::replace(&mut item.offer, self.offers) == self.offers {
                return Err(refuse(Repeated));
            } else if color.is_some() && !item.is_optional {
                return Err(refuse(MisplacedColor));
            } else if self.options.values().len() == MAX_COVER_ENTRIES {
                return Err(TooManyEntries.error());
            }
            has_required |= !item.is_optional;
            self.options.push((index, color));
        }
        if !has_required {
            self.options.discard_unfinished();
        }
        Ok(has_required)
    }

    /// Adds the option last offered. If all its items were optional, it is in no solution.
    pub(super) fn accept(&mut self, label: Label) {
        self.options.finish();
        self.labels.push(label);
        self.compiled = OnceBox::new();
    }
}

impl<Item, Label> Cover<Item, Label> {
    /// The label of each option, by index.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }
}

impl<Item: Hash + Eq, Label: Clone> Default for Cover<Item, Label> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Item: Clone, Label: Clone> Clone for Cover<Item, Label> {
    fn clone(&self) -> Self {
        Self {
            indices: self.indices.clone(),
            items: self.items.clone(),
            options: self.options.clone(),
            labels: self.labels.clone(),
            offers: self.offers,
            compiled: OnceBox::new(),
        }
    }
}

impl<Item, Label> fmt::Debug for Cover<Item, Label> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (items, options) = (self.items.len(), self.labels.len());
        f.debug_struct("Cover").field("items", &items).field("options", &options).finish()
    }
}
