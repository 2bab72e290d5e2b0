//! Times one shape through each interface, and prints the ratios to its peer.

use crate::read::Read;
use crate::timer::{Timer, show};
use itertools::Itertools;
use lazycomb::{CountedSource, Source, Stream};
use rayon::prelude::*;
use std::hint::black_box;

const COLUMNS: [&str; 10] = [
    "`for`",
    "`for`, reading",
    "`fold`",
    "`collect`",
    "`nth`",
    "`visit`",
    "`visit`, reading",
    "rayon",
    "`rev`",
    "`filter_prefix`",
];

/// Seconds for each column. `None` where there is no such call, or it is filtered out.
type Times = [Option<f64>; COLUMNS.len()];

pub struct Grid {
    timer: Timer,
    pub element: &'static str,
    rows: Vec<Row>,
}

struct Row {
    /// The shape and the element, as criterion's filter sees them.
    group: String,
    items: usize,
    ours: Times,
    theirs: Times,
}

pub fn pass<T: ?Sized>(checked: &T) -> bool {
    black_box(checked);
    black_box(true)
}

#[inline(always)]
fn each<T>(items: impl Iterator<Item = T>, mut sink: impl FnMut(&T)) {
    for item in items {
        sink(&item);
    }
}

/// The sum of what `way` reads.
fn reading(way: impl FnOnce(&mut u64)) -> u64 {
    let mut sum = 0;
    way(&mut sum);
    sum
}

impl Grid {
    pub fn new() -> Self {
        Self { timer: Timer::new(), element: "", rows: Vec::new() }
    }

    /// The row of a counted family. False if it is filtered out.
    pub fn row<S, P>(
        &mut self,
        shape: &str,
        ours: &dyn Fn() -> Stream<S>,
        theirs: &dyn Fn() -> P,
    ) -> bool
    where
        S: CountedSource<View: Read, Item: Send> + Send,
        P: Iterator<Item: Read>,
    {
        let is_wanted = self.against(shape, theirs);
        self.counted(ours);
        is_wanted
    }

    /// Starts a row with a peer that is an iterator. False if it is filtered out.
    pub fn against<P: Iterator<Item: Read>>(
        &mut self,
        shape: &str,
        theirs: &dyn Fn() -> P,
    ) -> bool {
        self.start(shape, theirs().count());
        let times = self.iterator("peer", theirs, |item| item);
        self.set_peer(times)
    }

    /// The same with a peer that is a recursion, which has no `nth`.
    pub fn against_recursion<T: Read>(&mut self, shape: &str, theirs: impl Fn(&mut dyn FnMut(T))) {
        let collect = || {
            let mut items = Vec::new();
            theirs(&mut |item| items.push(item));
            items
        };
        self.start(shape, collect().len());
        let plain = self.time("peer", || theirs(&mut |item| _ = black_box(&item)));
        let read =
            self.time("peer reading", || reading(|sum| theirs(&mut |item| *sum += item.read())));
        let kept = self.time("peer collect", collect);
        self.set_peer([plain, read, plain, kept, None]);
    }

    /// Fills the row for a plain iterator.
    pub fn plain<I: Iterator<Item: Read>>(&mut self, ours: &dyn Fn() -> I) {
        let times = self.iterator("ours", ours, |item| item);
        self.last().ours[..times.len()].copy_from_slice(&times);
    }

    /// Fills the row for any stream.
    pub fn stream<S: Source<View: Read, Item: Send> + Clone + Send>(
        &mut self,
        ours: &dyn Fn() -> Stream<S>,
    ) {
        let hide = |view: &S::View| _ = black_box(view);
        let times = self.iterator("ours", ours, S::view);
        let lent = [
            self.time("visit", || ours().visit(hide)),
            self.time("visit reading", || reading(|sum| ours().visit(|view| *sum += view.read()))),
            // Waking the pool takes microseconds, whatever the iterator.
            (self.last().items > 1000)
                .then(|| {
                    self.time("rayon", || {
                        ours().into_par_iter().for_each(|item| hide(S::view(&item)))
                    })
                })
                .flatten(),
        ];
        self.last().ours[..8].copy_from_slice(&[&times[..], &lent].concat());
    }

    /// Fills the row for a counted family.
    pub fn counted<S: CountedSource<View: Read, Item: Send> + Send>(
        &mut self,
        ours: &dyn Fn() -> Stream<S>,
    ) {
        self.stream(ours);
        self.last().ours[8] =
            self.time("rev", || each(ours().rev(), |item| _ = black_box(S::view(item))));
    }

    /// Closes the row with a search that prunes nothing, against the peer's `filter`.
    pub fn pruned<S: Source, P: Iterator>(
        &mut self,
        ours: &dyn Fn() -> Stream<S>,
        theirs: &dyn Fn() -> P,
    ) {
        self.last().ours[9] =
            self.time("filter_prefix", || ours().for_each(|item| _ = black_box(S::view(&item))));
        self.last().theirs[9] = self
            .time("peer filter", || theirs().filter(pass).for_each(|item| _ = black_box(&item)));
    }

    pub fn print(&self) {
        println!("\n| shape | peer's `for` | {} |", COLUMNS.join(" | "));
        println!("|{}", " --- |".repeat(COLUMNS.len() + 2));
        for Row { group, items, ours, theirs } in &self.rows {
            let Some(peer) = theirs[0] else { continue };
            let ratios = ours.iter().zip(theirs).map(|(ours, theirs)| {
                ours.zip(*theirs)
                    .map_or(String::new(), |(ours, theirs)| format!("{:.1}", theirs / ours))
            });
            println!("| {group} | {} | {} |", show(peer / *items as f64), ratios.format(" | "));
        }
    }

    fn start(&mut self, shape: &str, items: usize) {
        let group = format!("{shape}, of {}", self.element);
        self.rows.push(Row { group, items, ours: Times::default(), theirs: Times::default() });
    }

    /// The calls that a peer lacks are set against its `for`.
    fn set_peer(&mut self, [plain, read, fold, kept, nth]: [Option<f64>; 5]) -> bool {
        self.last().theirs = [plain, read, fold, kept, nth, plain, read, plain, plain, None];
        plain.is_some()
    }

    /// The first five columns.
    fn iterator<I: Iterator, V: Read + ?Sized>(
        &mut self,
        whose: &str,
        items: &dyn Fn() -> I,
        view: impl Fn(&I::Item) -> &V,
    ) -> [Option<f64>; 5] {
        let (hide, len) = (|item: &I::Item| _ = black_box(view(item)), self.last().items);
        assert_eq!(items().count(), len, "{}", self.last().group);
        [
            self.time(whose, || each(items(), hide)),
            self.time(&format!("{whose} reading"), || {
                reading(|sum| each(items(), |item| *sum += view(item).read()))
            }),
            self.time(&format!("{whose} fold"), || items().for_each(|item| hide(&item))),
            self.time(&format!("{whose} collect"), || items().collect_vec()),
            self.time(&format!("{whose} nth"), || items().nth(len / 2)),
        ]
    }

    fn last(&mut self) -> &mut Row {
        self.rows.last_mut().expect("a row is started")
    }

    fn time<R>(&mut self, name: &str, job: impl FnMut() -> R) -> Option<f64> {
        let group = format!("grid/{}", self.last().group);
        self.timer.time(&group, name, job)
    }
}
