//! The product of several factors: an odometer, whose ranks are mixed-radix numbers.

use super::Counted;
use super::factor::{Factor, RankedWheel, Wheel};
use super::form::Form;
use super::form::Pick;
use super::order::{Counting, Order};
use super::recognise::{Among, Rank, Recognise};
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::Count;
use crate::numbers::dice::Dice;
use crate::stream::Stream;
use alloc::{format, string::String, vec::Vec};
use core::cmp::Ordering;

/// Every way to take one item from each of a tuple of [`Factor`]s, the last turning fastest;
/// `iproduct!` in itertools.
///
/// It is a counted family whose items are tuples, of 1 to 12 members. Streams and ranges are never
/// stored, so a factor may be vast. An empty factor gives no solutions.
pub type Product<F> = Stream<Counted<ProductOrder<F>, ProductForm<F>>>;

/// # `Product`
impl<F: Factors> Product<F> {
    /// The product of what remains of each factor.
    ///
    /// ```
    /// use lazycomb::{Combinations, Product};
    ///
    /// let grid = Product::new((["sgd", "adam"], [0.1, 0.01], Combinations::new(0..12, 3)));
    /// assert_eq!(grid.total(), Some(880));
    /// let (optimiser, rate, layers) = grid.unrank(441).unwrap();
    /// assert_eq!((optimiser, rate, &layers[..]), ("adam", 0.1, &[0, 1, 3][..]));
    /// ```
    #[inline]
    pub fn new(factors: F) -> Self {
        Counted::stream(ProductOrder(factors.into_wheels()), ProductForm(None))
    }
}

/// A tuple of 1 to 12 [`Factor`]s. Only this crate implements it.
pub trait Factors {
    /// The tuple of their items.
    type Item;

    #[doc(hidden)]
    type Wheels: Wheels<Item = Self::Item>;

    #[doc(hidden)]
    fn into_wheels(self) -> Self::Wheels;
}

/// A tuple of wheels. All that is not in the inner loop sees them as a list.
pub trait Wheels: Clone {
    type Item;

    fn list(&self) -> impl DoubleEndedIterator<Item = &dyn AnyWheel>;

    fn list_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn AnyWheel>;

    fn turn<const BACK: bool>(&mut self) -> bool;

    fn item(&mut self) -> Self::Item;

    /// The item of these ranks, which it takes from the end.
    fn unrank(&self, ranks: Vec<Count>) -> Self::Item;

    fn pick(&self, dice: &mut impl Dice) -> Vec<Pick>;

    fn item_of(&self, picks: Vec<Pick>) -> Self::Item;

    /// Compares with the solution of these ranks, which it takes from the end.
    fn compare(&self, picks: &[Pick], from_back: bool, ranks: Vec<Count>) -> Ordering;
}

pub trait RankedWheels: Wheels {
    /// The rank of the member at `place` in its own wheel.
    fn rank(&self, item: &Self::Item, place: usize, among: &Among) -> Rank;
}

/// [`Order`], for trait objects.
pub trait AnyWheel {
    fn name(&self) -> String;
    fn size(&self, cap: Option<Count>) -> Count;
    fn costs(&self) -> (Counting, usize);
    fn move_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64;
    fn move_to(&mut self, rank: Count, from_back: bool) -> bool;
}

impl<O: Order> AnyWheel for O {
    fn name(&self) -> String {
        self.describe()
    }

    fn size(&self, cap: Option<Count>) -> Count {
        cap.map_or_else(|| self.total(), |cap| self.total_at_most(cap))
    }

    fn costs(&self) -> (Counting, usize) {
        (self.counting(), self.stride())
    }

    fn move_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64 {
        self.seek_cost(from_back, rank, enough)
    }

    fn move_to(&mut self, rank: Count, from_back: bool) -> bool {
        self.seek_from(from_back, rank)
    }
}

macro_rules! tuples {
    () => {};
    // The members come last first, so that each shorter tuple is a tail of the list.
    ($last:ident $last_index:tt $($earlier:ident $index:tt)*) => {
        tuples!(@forwards [$last_index $($index)*] [$last $last_index] $($earlier $index)*);
        tuples!($($earlier $index)*);
    };
    (@forwards $backwards:tt [$($done:tt)*] $member:ident $index:tt $($rest:tt)*) => {
        tuples!(@forwards $backwards [$member $index $($done)*] $($rest)*);
    };
    (@forwards [$($backwards:tt)*] [$($member:ident $index:tt)*]) => {
        impl<$($member: Factor),*> Factors for ($($member,)*) {
            type Item = ($(<$member::Wheel as Wheel>::Item,)*);
            type Wheels = ($($member::Wheel,)*);

            #[inline]
            fn into_wheels(self) -> Self::Wheels {
                ($(self.$index.into_wheel(),)*)
            }
        }

        impl<$($member: Wheel),*> Wheels for ($($member,)*) {
            type Item = ($($member::Item,)*);

            fn list(&self) -> impl DoubleEndedIterator<Item = &dyn AnyWheel> {
                [$(&self.$index as &dyn AnyWheel),*].into_iter()
            }

            fn list_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn AnyWheel> {
                [$(&mut self.$index as &mut dyn AnyWheel),*].into_iter()
            }

            #[inline(always)]
            fn turn<const BACK: bool>(&mut self) -> bool {
                $(self.$backwards.turn::<BACK>())||*
            }

            #[inline(always)]
            fn item(&mut self) -> Self::Item {
                ($(self.$index.item(),)*)
            }

            fn unrank(&self, mut ranks: Vec<Count>) -> Self::Item {
                self.item_of([$(self.$index.pick_at(ranks.pop().unwrap_or_default())),*].into())
            }

            fn pick(&self, dice: &mut impl Dice) -> Vec<Pick> {
                [$(self.$index.pick(dice)),*].into()
            }

            fn item_of(&self, picks: Vec<Pick>) -> Self::Item {
                let mut picks = picks.into_iter();
                ($(self.$index.item_of(picks.next().expect("each wheel has a pick")),)*)
            }

            fn compare(&self, picks: &[Pick], from_back: bool, mut ranks: Vec<Count>) -> Ordering {
                Ordering::Equal $(.then_with(|| {
                    self.$index.compare(&picks[$index], from_back, ranks.pop().unwrap_or_default())
                }))*
            }
        }

        impl<$($member: RankedWheel),*> RankedWheels for ($($member,)*) {
            fn rank(&self, item: &Self::Item, place: usize, among: &Among) -> Rank {
                [$(&(|| self.$index.rank(&item.$index, among)) as &dyn Fn() -> Rank),*][place]()
            }
        }
    };
}

tuples!(L 11 K 10 J 9 I 8 H 7 G 6 F 5 E 4 D 3 C 2 B 1 A 0);

pub struct ProductOrder<F: Factors>(F::Wheels);

impl<F: Factors> Clone for ProductOrder<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Takes the wheel's digit off the low end of `rank`, counting the wheel no further than that.
fn take_digit(rank: &mut Count, wheel: &dyn AnyWheel) -> Option<Count> {
    let size = Some(wheel.size(Some(rank.clone() + &Count::ONE))).filter(|size| !size.is_zero())?;
    let digit;
    (*rank, digit) = core::mem::take(rank).divided(&size);
    Some(digit)
}

impl<F: Factors> ProductOrder<F> {
    /// The rank in each wheel, the last first.
    fn digits_of(&self, mut rank: Count) -> Option<Vec<Count>> {
        let digits = self.0.list().rev().map(|wheel| take_digit(&mut rank, wheel));
        digits.collect::<Option<_>>().filter(|_| rank.is_zero())
    }
}

impl<F: Factors> Order for ProductOrder<F> {
    fn describe(&self) -> String {
        format!("product({})", self.0.list().map(AnyWheel::name).collect::<Vec<_>>().join(", "))
    }

    fn total(&self) -> Count {
        // An empty factor spares counting the others.
        let total = self.0.list().fold(self.total_at_most(Count::ONE), |total, wheel| {
            if total.is_zero() { total } else { total.product(&wheel.size(None)) }
        });
        total.within(MAX_RANK_BITS).unwrap_or_else(|| refuse_rank())
    }

    fn total_at_most(&self, cap: Count) -> Count {
        self.0.list().fold(Count::ONE, |total, wheel| {
            let needed = if total < cap { cap.clone() } else { Count::ONE };
            total.product(&wheel.size(Some(needed))).min(cap.clone())
        })
    }

    fn counting(&self) -> Counting {
        self.0.list().fold(Counting::Formula, |worst, wheel| worst.max(wheel.costs().0))
    }

    fn seek<const BACK: bool>(&mut self, mut rank: Count) -> bool {
        self.0.list_mut().rev().all(|wheel| {
            take_digit(&mut rank, wheel).is_some_and(|digit| wheel.move_to(digit, BACK))
        }) && rank.is_zero()
    }

    fn stride(&self) -> usize {
        self.0.list().map(|wheel| wheel.costs().1).sum()
    }

    fn seek_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64 {
        // No wheel's rank is above the product's, nor takes more work than this to divide out.
        let dividing = 32 + (rank.bits() / 64).pow(2);
        let costs = self
            .0
            .list()
            .map(|wheel| wheel.move_cost(from_back, rank, enough).saturating_add(dividing));
        costs.fold(0, u64::saturating_add)
    }
}

/// Holds the tuple that was last lent.
pub struct ProductForm<F: Factors>(Option<F::Item>);

impl<F: Factors> Clone for ProductForm<F> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<F: Factors> Form<ProductOrder<F>> for ProductForm<F> {
    type Item = F::Item;
    type View = F::Item;

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, order: &mut ProductOrder<F>) -> bool {
        // It shares the factors' buffers.
        if core::mem::needs_drop::<F::Item>() && self.0.is_some() {
            self.0 = None;
        }
        order.0.turn::<BACK>()
    }

    fn redraw(&mut self, _order: &mut ProductOrder<F>) {
        self.0 = None;
    }

    #[inline(always)]
    fn view<'a>(&'a mut self, order: &'a mut ProductOrder<F>) -> &'a F::Item {
        self.0.insert(order.0.item())
    }

    #[inline(always)]
    fn item(&mut self, order: &mut ProductOrder<F>) -> F::Item {
        order.0.item()
    }

    fn unrank(&self, order: &ProductOrder<F>, rank: Count) -> Option<F::Item> {
        Some(order.0.unrank(order.digits_of(rank)?))
    }

    fn sample(&self, order: &ProductOrder<F>, dice: &mut impl Dice) -> Option<Pick> {
        (!order.total_at_most(Count::ONE).is_zero()).then(|| Pick::Factors(order.0.pick(dice)))
    }

    fn item_of(&self, order: &ProductOrder<F>, pick: Pick) -> F::Item {
        let Pick::Factors(picks) = pick else { unreachable!("a product picks factors") };
        order.0.item_of(picks)
    }

    fn compare(
        &self,
        order: &ProductOrder<F>,
        pick: &Pick,
        from_back: bool,
        rank: Count,
    ) -> Ordering {
        let Pick::Factors(picks) = pick else { unreachable!("a product picks factors") };
        order.0.compare(picks, from_back, order.digits_of(rank).expect("the rank is in range"))
    }
}

impl<F: Factors<Wheels: RankedWheels>> Recognise<ProductOrder<F>> for ProductForm<F> {
    fn rank(&self, order: &ProductOrder<F>, item: &F::Item, among: &Among) -> Rank {
        let Some(mut start) = order.digits_of(among.from.clone()) else { return Rank::Absent };
        start.reverse();
        let (max_bits, last) = (among.max_bits, start.len() - 1);
        let digit = |place, from| order.0.rank(item, place, &among.starting_at(from));
        let at_start = |place: usize| digit(place, start[place].clone());
        // The digits follow those of the start as far as they can, and then one is greater.
        let shared =
            (0..last).take_while(|&place| at_start(place) == Rank::Is(start[place].clone()));
        let Some((turn, greater)) = (0..=shared.count()).rev().find_map(|place| {
            let greater = digit(place, start[place].clone() + &usize::from(place < last).into());
            (greater != Rank::Absent).then_some((place, greater))
        }) else {
            return Rank::Absent;
        };
        let mut digits = Vec::from_iter(start.drain(..turn).map(Rank::Is).chain([greater]));
        digits.extend((turn + 1..=last).map(|place| digit(place, Count::ZERO)));
        if digits.contains(&Rank::Absent) {
            return Rank::Absent;
        }
        let cap = (max_bits < MAX_RANK_BITS).then(|| Count::power_of_two(max_bits as usize));
        let rank = order.0.list().zip(digits).try_fold(Count::ZERO, |rank, (wheel, digit)| {
            let Rank::Is(digit) = digit else { return None };
            let higher = if rank.is_zero() { rank } else { rank.product(&wheel.size(cap.clone())) };
            (higher + &digit).within(max_bits)
        });
        rank.map_or(Rank::TooLarge, Rank::Is)
    }
}
