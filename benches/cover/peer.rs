//! The `dlx` crate, with the simplest of its solvers that can take the instance.

use crate::instances::Instance;
use dlx::choose::{Choose, knuth_tiebreak, mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder::Seq, Solve, Solver, c, m, mc, x};
use std::hint::black_box;

/// Builds the model, lists every solution, and counts them.
pub fn list(instance: &Instance) -> usize {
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
        ),
        (true, true) => drain(
            c::make_problem(required, optional, &colored(), Seq),
            mrv_chooser(prefer_any(), no_tiebreak()),
        ),
        (false, false) => {
            let options = x::ONodes::new(required + optional, required, &plain(), Seq);
            let problem = m::Problem::new(m::INodes::new(bounds, optional), options);
            drain(problem, mrv_chooser(prefer_any(), knuth_tiebreak()))
        }
        (false, true) => {
            let options = c::ONodes::new(required + optional, required, &colored(), Seq);
            let problem = mc::Problem::new(m::INodes::new(bounds, optional), options);
            drain(problem, mrv_chooser(prefer_any(), knuth_tiebreak()))
        }
    }
}

fn drain<P: Solve>(mut problem: P, mut chooser: impl Choose<P>) -> usize {
    let (mut solver, mut count) = (Solver::new(&mut problem), 0);
    while solver.next_solution(&mut chooser) {
        black_box(solver.fmt_solution());
        count += 1;
    }
    count
}
