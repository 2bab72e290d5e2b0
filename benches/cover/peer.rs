//! The `dlx` crate, with the simplest of its solvers that can take the instance.
#![allow(dead_code, reason = "each benchmark uses some of it")]

use crate::instances::Instance;
use dlx::choose::{Choose, knuth_tiebreak, mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder::Seq, Solve, Solver, c, m, mc, x};

/// Builds the model, and gives each solution to `take`.
pub fn list(instance: &Instance, take: impl FnMut(&[i32])) {
    let (required, optional) = (instance.required.len() as u32, instance.optional as u32);
    let options = || instance.options.iter().map(|option| option.iter());
    let plain = || options().map(|o| o.map(|entry| entry.0 as u32).collect()).collect::<Vec<_>>();
    let colored =
        || options().map(|o| o.map(|e| (e.0 as u32, e.1 as i32)).collect()).collect::<Vec<_>>();
    let bounds = instance.required.iter().map(|&(least, most)| (least as i32, most as i32));
    let has_colors = options().flatten().any(|entry| entry.1 != 0);
    match (bounds.clone().all(|bounds| bounds == (1, 1)), has_colors) {
        (true, false) => drain(
            x::make_problem(required, optional, &plain(), Seq),
            mrv_chooser(prefer_any(), no_tiebreak()),
            take,
        ),
        (true, true) => drain(
            c::make_problem(required, optional, &colored(), Seq),
            mrv_chooser(prefer_any(), no_tiebreak()),
            take,
        ),
        (false, false) => {
            let options = x::ONodes::new(required + optional, required, &plain(), Seq);
            let problem = m::Problem::new(m::INodes::new(bounds, optional), options);
            drain(problem, mrv_chooser(prefer_any(), knuth_tiebreak()), take)
        }
        (false, true) => {
            let options = c::ONodes::new(required + optional, required, &colored(), Seq);
            let problem = mc::Problem::new(m::INodes::new(bounds, optional), options);
            drain(problem, mrv_chooser(prefer_any(), knuth_tiebreak()), take)
        }
    }
}

fn drain<P: Solve>(mut problem: P, mut chooser: impl Choose<P>, mut take: impl FnMut(&[i32])) {
    let mut solver = Solver::new(&mut problem);
    while solver.next_solution(&mut chooser) {
        take(solver.fmt_solution());
    }
}

/// Lists every solution, and counts them.
pub fn count(instance: &Instance) -> usize {
    let mut count = 0;
    list(instance, |options| {
        std::hint::black_box(options);
        count += 1;
    });
    count
}
