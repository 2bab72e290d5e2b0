//! The main jobs, on `u64` elements, each solution handed to `black_box`.

use crate::timer::Timer;
use itertools::{Itertools, iproduct};
use lazycomb::*;
use std::hint::black_box;
use std::ops::Range;

fn pool(n: u64) -> Range<u64> {
    0..black_box(n)
}

#[inline(always)]
fn sink<T>(solution: &[T]) {
    black_box(solution);
}

#[inline(always)]
fn each<T>(solutions: impl Iterator<Item: AsRef<[T]>>) {
    for solution in solutions {
        sink(solution.as_ref());
    }
}

fn loop_and_collect<A, B>(
    timer: &mut Timer,
    [job, peer]: [&str; 2],
    ours: impl Fn() -> A,
    theirs: impl Fn() -> B,
) where
    A: Iterator<Item = Solution<u64>>,
    B: Iterator<Item = Vec<u64>>,
{
    let items = ours().count();
    timer.compare(
        "headline",
        [&format!("`for` over {job}"), peer],
        items,
        || each(ours()),
        || each(theirs()),
    );
    timer.compare(
        "headline",
        [&format!("`for_each` over {job}"), peer],
        items,
        || ours().for_each(|solution| sink(&solution)),
        || theirs().for_each(|solution| sink(&solution)),
    );
    timer.compare(
        "headline",
        [&format!("`collect` {job}"), peer],
        items,
        || ours().collect_vec(),
        || theirs().collect_vec(),
    );
}

pub fn run(timer: &mut Timer) {
    let [two, five, eight, ten] = black_box([2, 5, 8, 10]);
    loop_and_collect(
        timer,
        ["10!", "itertools `permutations`"],
        || Permutations::new(pool(10)),
        || pool(10).permutations(ten),
    );
    loop_and_collect(
        timer,
        ["C(52,5)", "itertools `combinations`"],
        || Combinations::new(pool(52), five),
        || pool(52).combinations(five),
    );
    loop_and_collect(
        timer,
        ["the subsets of 22", "itertools `powerset`"],
        || Subsets::new(pool(22)),
        || pool(22).powerset(),
    );
    loop_and_collect(
        timer,
        ["the same by size", "itertools `powerset`"],
        || Subsets::by_size(pool(22), ..),
        || pool(22).powerset(),
    );
    let product = || (0..eight).map(|_| pool(6)).multi_cartesian_product();
    loop_and_collect(
        timer,
        ["6^8 tuples", "itertools `multi_cartesian_product`"],
        || Tuples::new(pool(6), eight),
        product,
    );

    let hands = 2_598_960;
    let next_permutation = || {
        let mut order = pool(10).collect_vec();
        sink(&order);
        while permutohedron::LexicalPermutation::next_permutation(&mut order[..]) {
            sink(&order);
        }
    };
    timer.compare(
        "headline",
        ["`visit` 10!", "permutohedron"],
        3_628_800,
        || Permutations::new(pool(10)).visit(sink),
        next_permutation,
    );
    let names = ["`visit` C(52,5)", "itertools `combinations`"];
    timer.compare(
        "headline",
        names,
        hands,
        || Combinations::new(pool(52), five).visit(sink),
        || each(pool(52).combinations(five)),
    );
    let names = ["`for` over C(52,5) arrays", "itertools `array_combinations`"];
    timer.compare(
        "headline",
        names,
        hands,
        || each(Combinations::arrays::<5>(pool(52))),
        || each(pool(52).array_combinations::<5>()),
    );
    #[allow(deprecated, reason = "it is still the fastest peer")]
    let tuples =
        || pool(52).tuple_combinations().for_each(|(a, b, c, d, e)| sink(&[a, b, c, d, e]));
    let names = ["`for_each` over C(52,5) arrays", "itertools `tuple_combinations`"];
    timer.compare(
        "headline",
        names,
        hands,
        || Combinations::arrays::<5>(pool(52)).for_each(|hand| sink(&hand)),
        tuples,
    );

    products(timer);
    windows(timer);

    let names = ["`for` over the flips of 22", "itertools `powerset`"];
    timer.compare(
        "others",
        names,
        1 << 22,
        || each(Subsets::flips(11 * two).map(|index| [index])),
        || each(pool(22).powerset()),
    );
    let names = ["`for` over the swaps of 10", "itertools `permutations`"];
    timer.compare(
        "others",
        names,
        3_628_800,
        || each(Permutations::swaps(ten).map(|place| [place])),
        || each(pool(10).permutations(ten)),
    );
    let names =
        ["`for` over set partitions of 10, blocks up to 3", "a successor function and `filter`"];
    let sized = || SetPartitions::new(pool(10)).block_sizes(..=3);
    let filtered = || {
        crate::peers::set_partitions(pool(10).collect())
            .filter(|blocks| blocks.iter().all(|block| block.len() <= 3))
    };
    timer.compare(
        "others",
        names,
        sized().count(),
        || {
            for partition in sized() {
                black_box(&partition);
            }
        },
        || each(filtered()),
    );

    // The peers of these are C++ libraries, timed apart.
    let multiset = || pool(14).map(|i| i / 3);
    visit(timer, "10!", || Permutations::new(pool(10)));
    visit(timer, "C(52,5)", || Combinations::new(pool(52), five));
    visit(timer, "C(24,12)", || Combinations::new(pool(24), 6 * two));
    visit(timer, "C(28,21)", || Combinations::new(pool(28), 2 * ten + 1));
    visit(timer, "multiset permutations 3,3,3,3,2", || Permutations::distinct(multiset()));
    visit(timer, "partitions of 75", || Partitions::new(15 * five));
    visit(timer, "set partitions of 12", || SetPartitions::new(pool(12)));

    unrank(timer, "20!", Permutations::new(pool(20)));
    unrank(timer, "1000!", Permutations::new(pool(1000)));
    unrank(timer, "C(100,10)", Combinations::new(pool(100), ten));
    unrank(timer, "C(1000000,3)", Combinations::new(pool(1_000_000), 3));
    let job = "`total` of the partitions of 1000";
    let time = timer.time("ranks", job, || Partitions::new(100 * ten).total());
    timer.add([job, ""], 1, time, None);
}

fn products(timer: &mut Timer) {
    let [three, four, six] = black_box([3, 4, 6]);
    let ours = || {
        for (hand, order) in
            Product::new((Combinations::new(pool(20), three), Permutations::new(pool(6))))
        {
            black_box((&hand[..], &order[..]));
        }
    };
    let theirs = || {
        for (hand, order) in iproduct!(pool(20).combinations(three), pool(6).permutations(six)) {
            black_box((&hand[..], &order[..]));
        }
    };
    timer.compare(
        "products",
        ["`for` over C(20,3) times 6!", "`iproduct!`"],
        1140 * 720,
        ours,
        theirs,
    );
    let all = &pool(100).collect_vec()[..];
    timer.compare(
        "products",
        ["`for` over three slices of 100", "`iproduct!`"],
        1_000_000,
        || each(Product::new((all, all, all)).map(<[_; 3]>::from)),
        || each(iproduct!(all, all, all).map(<[_; 3]>::from)),
    );
    let (job, fours) =
        ("the first item of C(200,4) times itself", || Combinations::new(pool(200), four));
    let time = timer.time("products", job, || Product::new((fours(), fours())).next());
    timer.add([job, ""], 1, time, None);
}

/// The cost of starting a stream: the pairs within each window of a list.
#[allow(deprecated, reason = "it is still the fastest peer")]
fn windows(timer: &mut Timer) {
    let list = pool(1000).map(|i| i * i % 97).collect_vec();
    for len in black_box([3, 8, 25]) {
        let (windows, items) = (|| list.windows(len), 1001 - len);
        let job = |call| format!("`{call}` on the pairs of a window of {len}");
        let theirs = || {
            windows()
                .map(|window| window.iter().tuple_combinations().filter(|(a, b)| a < b).count())
                .sum::<usize>()
        };
        let light = || {
            windows()
                .map(|window| Combinations::of_slice(window).filter(|[a, b]| a < b).count())
                .sum::<usize>()
        };
        let full = || {
            windows()
                .map(|window| Combinations::arrays(window).filter(|[a, b]| a < b).count())
                .sum::<usize>()
        };
        timer.compare(
            "windows",
            [&job("of_slice"), "itertools `tuple_combinations`"],
            items,
            light,
            theirs,
        );
        timer.compare(
            "windows",
            [&job("arrays"), "itertools `tuple_combinations`"],
            items,
            full,
            theirs,
        );
    }
}

fn visit<S: Source>(timer: &mut Timer, name: &str, stream: impl Fn() -> Stream<S>) {
    let job = format!("`visit` {name}");
    let time = timer.time("lent", &job, || stream().visit(|view| _ = black_box(view)));
    timer.add([&job, ""], stream().count(), time, None);
}

fn unrank<S: CountedSource>(timer: &mut Timer, name: &str, family: Stream<S>) {
    let (job, total) = (format!("`unrank` in {name}"), family.big_total());
    // Enough different ranks that the branch predictor cannot learn them.
    let count = if total.bits() > 128 { 16u32 } else { 4096 };
    let ranks = (1..=count)
        .map(|seed| BigUint::from(3u8).modpow(&(10_000 + 77 * seed).into(), &(&total - 1u8)))
        .collect_vec();
    let time = timer.time("ranks", &job, || {
        ranks.iter().for_each(|rank| drop(black_box(family.big_unrank(rank))))
    });
    timer.add([&job, ""], ranks.len(), time, None);
}
