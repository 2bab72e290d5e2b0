//! Fills the places one by one, and then keeps the row by how unlikely it was, after Huber and Law.
//!
//! Say that each element volunteers for each place that it may take, with the place's weight against that of
//! its later ones as its odds. Then it is equally likely, in every derangement, that each place has its element
//! as its only volunteer. The chance of a lone volunteer is at most (1 + the best odds / 2) / e, and comes
//! close to that if the weights are balanced. So an attempt always picks one, by the odds, and the row stands
//! with the product of those chances over their bounds, in which all but a few factors cancel.

use super::classes::Class;
use crate::families::prelude::*;
use core::iter::repeat_n;

/// Odds of 1. All odds are rounded up.
const EVEN: u128 = 1 << 60;

/// A fraction under e, by more than that rounding can add.
const E: [u128; 2] = [2_718_281_828, 1_000_000_000];

pub struct Volunteers {
    classes: Vec<Class>,
    /// The class of each place. They are spread evenly, and within one the kinds take turns.
    schedule: Vec<usize>,
}

/// What is left of a class. The kinds before the one in turn have one place fewer left than the others.
struct Bag<'a> {
    class: &'a Class,
    /// For each element, its kind's index in the class.
    elements: Vec<usize>,
    /// For each kind.
    left: Vec<usize>,
    turn: usize,
    /// The elements of the kinds before the one in turn.
    before_turn: usize,
    /// The weight of the places left that ban the kind in turn.
    banned: u64,
    /// The weight of a place that is never filled, which keeps the odds finite.
    spare: u64,
}

/// Those of a bag's elements that have the same odds.
struct Group {
    bag: usize,
    kinds: Range<usize>,
    elements: usize,
    odds: u128,
}

impl Volunteers {
    pub fn new(classes: Vec<Class>) -> Self {
        let times = classes.iter().enumerate().flat_map(|(index, class)| {
            let places = class.places() as u64;
            (0..places).map(move |place| (((2 * place + 1) << 32) / places, index))
        });
        let mut times = Vec::from_iter(times);
        times.sort();
        Self { schedule: times.iter().map(|time| time.1).collect(), classes }
    }

    /// For each place, the kind that it bans and the kind that it takes.
    pub fn attempt(&self, dice: &mut impl Dice) -> Option<Vec<[usize; 2]>> {
        let mut bags =
            Vec::from_iter(self.classes.iter().map(|class| Bag::new(class, &self.classes)));
        let all: u64 = self.classes.iter().map(|class| class.places() as u64 * class.weight).sum();
        let (mut later, mut groups) = (all, Vec::new());
        let len = self.schedule.len();
        let (mut row, mut ratios) = (Vec::with_capacity(len), Vec::with_capacity(3 * len));
        for &home in &self.schedule {
            let weight = self.classes[home].weight;
            later -= weight;
            groups.clear();
            for (index, bag) in bags.iter().enumerate() {
                groups.extend(bag.groups(index == home).map(|(kinds, elements, banned)| {
                    let odds =
                        (u128::from(weight) * EVEN).div_ceil((later - banned + bag.spare).into());
                    Group { bag: index, kinds, elements, odds }
                }));
            }
            let odds_of = |group: &Group| group.elements as u128 * group.odds;
            let total = Some(groups.iter().map(odds_of).sum()).filter(|&total| total > 0)?;
            let best = groups.iter().map(|group| group.odds).max()?;
            let weight_of = |index| Count::Small(odds_of(&groups[index]));
            let group = &groups[dice.weighted(&Count::Small(total), 0.., weight_of)];
            let bag = &mut bags[group.bag];
            let allowed = all - bag.class.copies as u64 * bag.class.weight + bag.spare;
            ratios.extend([
                [total, group.odds],
                [u128::from(weight) * E[0], u128::from(allowed) * E[1]],
                [2 * EVEN, 2 * EVEN + best],
            ]);
            let taken = bag.take(&group.kinds, dice);
            row.push([bags[home].end_turn(), taken]);
        }
        dice.holds_with_product(&ratios).then_some(row)
    }
}

impl<'a> Bag<'a> {
    fn new(class: &'a Class, all: &[Class]) -> Self {
        let Class { ref kinds, copies, weight } = *class;
        let others = all.iter().rev().find(|other| other.copies != copies || kinds.len() > 1);
        Self {
            class,
            elements: (0..kinds.len()).flat_map(|kind| repeat_n(kind, copies)).collect(),
            left: vec![copies; kinds.len()],
            turn: 0,
            before_turn: 0,
            banned: copies as u64 * weight,
            spare: others.map_or(weight, |heaviest| heaviest.weight),
        }
    }

    /// The kinds that may take the next place, their elements, and the weight of the places that ban one.
    fn groups(&self, is_home: bool) -> impl Iterator<Item = (Range<usize>, usize, u64)> {
        let at_home = if is_home { self.left[self.turn] } else { 0 };
        let from_turn = self.turn + usize::from(is_home)..self.left.len();
        let groups = [
            (0..self.turn, self.before_turn, self.banned.saturating_sub(self.class.weight)),
            (from_turn, self.elements.len() - self.before_turn - at_home, self.banned),
        ];
        groups.into_iter().filter(|group| !group.0.is_empty())
    }

    /// Takes out any element of these `kinds`, and returns its kind.
    fn take(&mut self, kinds: &Range<usize>, dice: &mut impl Dice) -> usize {
        loop {
            let index = dice.below(self.elements.len());
            if kinds.contains(&self.elements[index]) {
                let kind = self.elements.swap_remove(index);
                self.left[kind] -= 1;
                self.before_turn -= usize::from(kind < self.turn);
                return self.class.kinds[kind];
            }
        }
    }

    /// Returns the kind whose turn it was.
    fn end_turn(&mut self) -> usize {
        let kind = self.class.kinds[self.turn];
        (self.before_turn, self.turn) = (self.before_turn + self.left[self.turn], self.turn + 1);
        if self.turn == self.left.len() {
            (self.before_turn, self.turn, self.banned) = (0, 0, self.banned - self.class.weight);
        }
        kind
    }
}
